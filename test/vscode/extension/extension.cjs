// A prompt is a tool's name and its arguments as JSON. The answer is a call of that tool.
const { setTimeout: sleep } = require("node:timers/promises");
const vscode = require("vscode");

const MODEL = {
  id: "stand-in",
  name: "Stand-in",
  family: "stand-in",
  version: "1",
  maxInputTokens: 1e5,
  maxOutputTokens: 1e5,
  capabilities: { toolCalling: true },
  isDefault: true,
  isUserSelectable: true,
};

const findTool = async (name) => {
  for (;;) {
    const tool = vscode.lm.tools.find((tool) => tool.name.startsWith("mcp_") && tool.name.endsWith(`_${name}`));
    if (tool) return tool.name;
    await vscode.commands.executeCommand("workbench.mcp.startServer", "*");
    await sleep(500);
  }
};

exports.activate = () => {
  vscode.lm.registerLanguageModelChatProvider("copilot", {
    provideLanguageModelChatInformation: () => [MODEL],
    provideLanguageModelChatResponse: async () => {},
    provideTokenCount: async () => 1,
  });
  vscode.chat.createChatParticipant("synapsegen.caller", async ({ prompt, toolInvocationToken }, _, response) => {
    const [name, ...json] = prompt.trim().split(" ");
    await vscode.lm.invokeTool(await findTool(name), { input: JSON.parse(json.join(" ")), toolInvocationToken });
    response.markdown("Called.");
  });
  // Not awaited, since it waits for this function to return.
  vscode.lm.selectChatModels().then(() => vscode.window.setStatusBarMessage("Stand-in ready"));
};
