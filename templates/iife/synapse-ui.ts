import { dataOf } from "../ts/data.js";
import { ToolCallError } from "../ts/errors.js";
import { connectUI } from "../ts/ui.js";

// `connect` is the name that existing Synapse components call.
(window as { SynapseUI: unknown }).SynapseUI = { connectUI, connect: connectUI, dataOf, ToolCallError };
