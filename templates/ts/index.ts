export type {
  AnyTools,
  App,
  AppEvents,
  AppOptions,
  CallableTool,
  CallOptions,
  HostEvents,
  PushedData,
  PushedInput,
  ThemeState,
  ToolArguments,
  ToolCallOutcome,
  ToolOutput,
  ToolResultEvent,
  TypedResult,
  UIClient,
  UIOptions,
} from "./api.js";
export { connect } from "./app.js";
export * from "./constants.js";
export { dataOf } from "./data.js";
export type * from "./directions.js";
export { ToolCallError } from "./errors.js";
export type * from "./types.js";
export { connectUI } from "./ui.js";
