// The handshake, the frames and the calls.
import { bare, byHand, greeted, HELLO, official, ours, page, size } from "./views.js";

const failure = { isError: true, content: [{ type: "text", text: "database is down" }] };

export const protocol = {
  silent: { html: page("<p>no client</p>", ""), hurry: true, finds: { "handshake-none": /no ui\/initialize/ } },
  unfinished: {
    html: byHand(HELLO),
    hurry: true,
    finds: { "handshake-unfinished": /never sent ui\/notifications\/initialized/ },
  },
  misnamed: {
    html: byHand(HELLO.replace("appInfo", "clientInfo")),
    hurry: true,
    finds: { "handshake-refused": /appInfo/ },
  },
  misspelt: {
    html: byHand(HELLO.replace("ui/initialize", "ui/init")),
    hurry: true,
    finds: { "frame-invalid": /no method "ui\/init"/ },
  },
  "only-bad-size": { html: byHand(greeted(size(`"40px"`))), finds: { "frame-invalid": /height/ } },
  "calls-ungreeted": {
    html: byHand(`send({ id: 2, method: "ping" })`),
    finds: { "handshake-none": /no ui\/initialize/ },
  },
  sizeless: { html: byHand(greeted()), hurry: true, finds: { "size-none": /has sent no/ } },
  "early-size": { html: byHand(size(99) + greeted()), hurry: true, finds: { "size-early": /was dropped/ } },
  "out-of-flow": {
    html: byHand(greeted(size(0)), `<p style="position: fixed">view</p>`),
    hurry: true,
    finds: { "size-zero": /height of 0/ },
  },
  "bad-size": { html: byHand(greeted(size(40) + size(`"40px"`))), finds: { "frame-invalid": /height/ } },
  "early-call": {
    html: byHand(`${greeted(size(40))} send({ id: 2, method: "tools/call", params: { name: "early-call" } });`),
    finds: { "frame-early": /tools\/call too early.*Await connect/ },
  },
  "early-ping": {
    html: byHand(`send({ id: 2, method: "ping" }); ${greeted(size(40))}`),
    finds: { "frame-early": /ping too early/ },
  },
  bigint: { html: byHand(greeted(size(40) + size("4n"))), finds: { "frame-invalid": /BigInt/ } },

  "tool-fails": { html: bare(""), result: failure, finds: { "tool-failed": /database is down/ } },
  "tool-throws": { html: bare(""), error: "database is down", finds: { "tool-refused": /database is down/ } },
  "own-call-fails": {
    html: ours("", `ui.callTool("tool-fails").catch(() => {})`),
    finds: { "tool-own-failed": /tool-fails.*database is down/ },
  },
  // The result is judged as the server gave it, though this host strips it.
  "breaks-schema": {
    html: ours(),
    host: "harsh",
    outputSchema: { type: "object", required: ["rows"] },
    finds: { "structured-omitted": /rows/ },
    twin: { outputSchema: { type: "object", required: ["name"] } },
  },
  "own-call-breaks-schema": {
    html: ours("", `ui.callTool("breaks-schema")`),
    finds: { "structured-omitted": /result of breaks-schema/ },
  },
  "own-call-uncaught": {
    html: official("", `app.ontoolresult = () => app.callServerTool({ name: "tool-throws" })`),
    finds: { "script-threw": /database is down/ },
  },
  wordless: {
    html: ours(),
    result: { content: [], structuredContent: { name: "wordless" } },
    finds: { "result-without-content": /content/ },
  },
  slow: { html: bare(""), held: true, skip: 3000, endless: true, finds: { "tool-slow": /slow .* 3 seconds/ } },
  hung: { html: bare(""), held: true, skip: 20_000, finds: { "tool-hung": /hung .* 20 seconds/ } },
  "hung-timeout": { html: bare(""), held: true, giveUp: 600, finds: { "tool-hung": /600 seconds/ } },
};
