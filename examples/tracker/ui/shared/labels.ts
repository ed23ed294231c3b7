import type { GetIssueOutput as Issue } from "../../mcpapps/ts/tools.js";

// Add a value to an enum in schema.go, and these fail to compile until it has a label.
export const STATUSES: Record<Issue["status"], string> = { open: "Open", started: "Started", done: "Done" };

export const PRIORITIES: Record<Issue["priority"], string> = { high: "High", medium: "Medium", low: "Low" };

export const AREAS: Record<Issue["area"], string> = {
  editor: "Editor",
  search: "Search",
  sync: "Sync",
  billing: "Billing",
};
