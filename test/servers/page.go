// Package servers holds one test server for each Go SDK. They declare the same view and tools.
package servers

// Page shows the pushed greeting, and then calls the tool that only a view may call.
const Page = `<!doctype html><body><script>
const ui = SynapseUI.connectUI();
ui.onData(async ({ greeting }) => {
  const { structuredContent } = await ui.callTool("support");
  document.body.textContent = greeting + " " + structuredContent.support;
});
</script>`
