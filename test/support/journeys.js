// What a user does in each example's view. Each ends in a click whose answer must come from the server.
import assert from "node:assert/strict";

export const EXAMPLES = ["forecast", "tracker", "inventory"];

const press = (view, name) => view.getByRole("button", { name }).first().click();
const shows = (view, text) => view.getByText(text).first().waitFor();

export const JOURNEYS = [
  {
    example: "forecast",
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
    example: "tracker",
    tool: "list_issues",
    args: {},
    async use(view) {
      await shows(view, "page 1 of 4");
      await press(view, "Next");
      await shows(view, "page 2 of 4");
    },
  },
  {
    example: "tracker",
    tool: "get_issue",
    args: { id: 3 },
    async use(view) {
      await view.getByLabel("Priority").selectOption("low");
      await press(view, "Save");
      await shows(view, "Saved");
    },
  },
  {
    example: "tracker",
    tool: "chart_issues",
    args: {},
    async use(view) {
      await shows(view, "Editor");
      await view.getByLabel("Group issues").selectOption("priority");
      await shows(view, "Medium");
    },
  },
  {
    example: "inventory",
    tool: "list_items",
    args: {},
    async use(view) {
      await press(view, "Restock: Claw hammer");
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
