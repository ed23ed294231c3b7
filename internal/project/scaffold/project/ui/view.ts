import { connectUI, dataOf } from "../mcpapps/ts/index.js";
import type { RollOutput, View } from "../mcpapps/ts/tools.js";

const synapse = connectUI<View<"roll">>();

/** For each face of the die, the cells of a 3 × 3 grid that have a pip. */
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

function pip(cell: number): HTMLElement {
  const dot = document.createElement("span");
  dot.style.gridArea = `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}`;
  return dot;
}

function show(roll: RollOutput) {
  const pips = roll.pips;
  element("die").replaceChildren(...(FACES[pips - 1] ?? []).map(pip));
  element("pips").textContent = `You rolled ${pips}`;
  element("error").textContent = "";
}

function showError(error: Error) {
  element("error").textContent = error.message || "The roll was cancelled.";
}

async function rollAgain() {
  const roll = dataOf(await synapse.callTool("roll"));
  if (!roll) return;
  show(roll);
  synapse.updateModelContext(roll); // the model does not see the view's own calls
}

// The host pushes the result of the call that opened the view.
synapse.onData(show);
synapse.onError(showError);
element("again").onclick = () => rollAgain().catch(showError);
