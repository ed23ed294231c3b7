// What a user does in each example's view. Each ends in a click whose answer must come from the server.
import assert from "node:assert/strict";
import { root, run } from "./project.js";

run("go", ["generate"], { cwd: root("test/servers/inventory") });

const press = (view, name) => view.getByRole("button", { name }).first().click();
const shows = (view, text) => view.getByText(text).first().waitFor();

export const JOURNEYS = [
  {
    folder: "examples/forecast",
    tool: "get_forecast",
    args: { city: "Oslo" },
    async use(view) {
      await shows(view, "12:00");
      const before = await view.locator("#hours").textContent();
      await press(view, /Fri/);
      await view.locator("#hours", { hasText: "12:00", hasNotText: before }).waitFor();
    },
  },
  {
    folder: "examples/tracker",
    tool: "list_issues",
    args: {},
    async use(view) {
      await shows(view, "page 1 of 4");
      await press(view, "Next");
      await shows(view, "page 2 of 4");
    },
  },
  {
    folder: "examples/tracker",
    tool: "get_issue",
    args: { id: 3 },
    async use(view) {
      await view.getByLabel("Priority").selectOption("low");
      await press(view, "Save");
      await shows(view, "Saved");
    },
  },
  {
    folder: "examples/tracker",
    tool: "chart_issues",
    args: {},
    async use(view) {
      await shows(view, "Editor");
      await view.getByLabel("Group issues").selectOption("priority");
      await shows(view, "Medium");
    },
  },
  {
    folder: "examples/operations",
    tool: "list_services",
    args: {},
    async use(view) {
      await shows(view, "failing");
      await press(view, /^checkout$/);
      await shows(view, "99th percentile");
      await shows(view, "All 5 database connections are in use");
    },
  },
  {
    folder: "examples/operations",
    tool: "get_service",
    args: { service: "search" },
    async use(view) {
      await shows(view, "connections: 50");
      await press(view, "Roll back");
      await shows(view, "The version to go back to.");
    },
  },
  {
    folder: "examples/operations",
    tool: "draft_rollback",
    args: { service: "checkout", version: "v2.14.0" },
    async use(view) {
      await view.getByLabel("Version").selectOption("v2.13.1");
      await view.getByLabel("Reason").fill("The pool is too small.");
      await press(view, "Roll back");
      await shows(view, "checkout now runs v2.13.1.");
    },
  },
  {
    folder: "test/servers/inventory",
    tool: "list_items",
    args: {},
    async use(view) {
      await shows(view, "Claw hammer");
      const menu = view.getByRole("button", { name: "Actions: Claw hammer" });
      if (await menu.count()) await menu.click(); // in a narrow host
      await view.getByLabel("Restock: Claw hammer").click();
      await view.getByLabel("Quantity").fill("700");
      await view.locator(".primary").click();
      await shows(view, "742");
    },
  },
];

export const assertFits = async (view) => {
  const [content, frame] = await view.locator("html").evaluate((html) => [html.scrollWidth, innerWidth]);
  assert.ok(content <= frame, `${content} px of content in ${frame} px`);
};
