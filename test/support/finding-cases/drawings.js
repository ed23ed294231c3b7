// What the built-in page reports. These pages fire its event themselves, and most offer calls of their own tool.
import { ours } from "./views.js";

/** `report` is an expression. */
const fires = (report) =>
  `dispatchEvent(new CustomEvent("synapsegen-report", { detail: () => ({ faults: [], offers: [], ...${report} }) }));`;
const reports = (report) => ours("", fires(JSON.stringify(report)));
const offers = (tool, ...all) => reports({ offers: all.map((offer) => ({ name: "Close: a", tool, ...offer })) });

const object = (properties, more) => ({ type: "object", properties, required: Object.keys(properties), ...more });
const text = { type: "string", minLength: 1 };
const ref = object({ repo: text, number: { type: "integer", minimum: 1 } });

/** Only the last of 100,000 rows is wrong. */
const manyRows = (tool) =>
  ours(
    "",
    fires(`{ offers: Array.from({ length: 1e5 }, (_, n) =>
      ({ name: "Close: " + n, tool: "${tool}", args: { repo: "a", number: 99999 - n } })) }`),
  );

const form = object(
  { repo: text, title: text, "to/é": object({ city: text }) },
  { oneOf: [{ required: ["body"] }, { required: ["file"] }] },
);
const asked = [["title"], ["to/é", "city"], ["body"], ["file"]];

export const drawings = {
  panicked: {
    html: reports({ faults: [{ finding: "bad-drawing", text: "The view of a panicked: <b>$&</b>." }] }),
    finds: { "drawing-failed": /^The view of a panicked: <b>\$&<\/b>\. / },
    twin: { html: reports({}) },
  },
  "late-fault": {
    html: ours("", `ui.onData(() => { ${fires(`{ faults: [{ finding: "bad-action", text: "Use a string." }] }`)} })`),
    finds: { "action-faulty": /^Use a string/ },
    twin: { html: reports({ faults: [{ finding: "script-error", text: "Not the page's to say." }] }) },
  },
  "garbled-report": { html: reports({ offers: 7 }), finds: { "drawing-failed": /report cannot be read/ } },
  "offers-missing": {
    html: offers("nope", {}, { name: "Close: b" }),
    finds: { "action-tool-missing": /^"Close: a" calls nope, which/ },
    twin: { html: offers("offers-missing-twin", {}), inputSchema: ref },
  },
  "offers-hidden": {
    html: offers("offers-hidden", { args: {} }),
    visibility: ["model"],
    inputSchema: ref,
    finds: { "action-tool-hidden": /calls offers-hidden.*"app" to the tool's visibility/ },
    twin: { html: offers("offers-hidden-twin", { args: { repo: "a", number: 1 } }), visibility: ["model", "app"] },
  },
  "offers-twice": {
    html: ours(
      "",
      [0, -1]
        .map((number) => ({ name: `Close: ${number}`, tool: "offers-twice", args: { repo: "a", number } }))
        .map((offer) => fires(JSON.stringify({ offers: [offer, { ...offer, name: "Again" }] })))
        .join(""),
    ),
    inputSchema: ref,
    finds: {
      "action-refused": /^"Close: -?\d" calls offers-twice, whose inputSchema refuses arguments\.number: must be >= 1/,
    },
  },
  "offers-many": {
    html: manyRows("offers-many"),
    inputSchema: ref,
    finds: { "action-refused": /^"Close: 99999".*arguments\.number/ },
  },
  "offers-form": {
    html: offers("offers-form", { args: { title: "" }, asked }),
    inputSchema: form,
    finds: { "action-refused": /refuses arguments: missing properties: 'repo'\./ },
    twin: { html: offers("offers-form-twin", { args: { repo: "a", title: "" }, asked }) },
  },
};
