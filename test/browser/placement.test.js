// What the server half does to a page and to its CSP entries, judged by Chromium's own parsers.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "../support/browser.js";
import { build, run, scratch } from "../support/project.js";

const program = build("test/view/testdata/render");
const render = (given) => JSON.parse(run(program, [], { input: JSON.stringify(given) }));

const browser = await launch();
after(() => browser.close());
const tab = await browser.open(undefined, browser.hostURL("<!doctype html>"));

const OWN = "<script>window.saw = typeof SynapseUI</script>";
const MARKER = "<!--__SYNAPSE_SDK__-->";
const PAGES = {
  "a self-closed SVG title": `<!doctype html><svg><title/><style/></svg>${OWN}<svg><title>a</title></svg>`,
  "nested templates": `<!doctype html><template><template></template><script></script></template>${OWN}`,
  "a title-bar element": `<!doctype html><title-bar>a</title-bar>${OWN}<svg><title>b</title></svg>`,
  "an apostrophe in an unquoted attribute": `<!doctype html><html id=it's><p title=it's>${OWN}<p title=it's>`,
  "the marker in the head": `<!doctype html><html><head><title>a</title>${MARKER}</head><body>${OWN}`,
  "the marker in a comment": `<!doctype html><body><!-- the client goes at ${MARKER}${OWN}`,
  "the marker in a template": `<!doctype html><template>${MARKER}</template>${OWN}`,
  "the marker in a string": `<!doctype html><script>"${MARKER}"</script>${OWN}`,
  "the marker before the doctype": `${MARKER}<!doctype html>${OWN}`,
  "a policy of its own": `<!doctype html><head><meta http-equiv="Content-Security-Policy" content="script-src 'nonce-a'">
    ${MARKER}<script nonce=a>window.saw = typeof SynapseUI</script><script>window.saw = "the policy is lost"</script>`,
  "a BOM, CRLF and leading comments": `\ufeff<!-- a > <head> -->\r\n<!-- b -->\r\n<!DOCTYPE html>\r\n<title>a</title>${OWN}`,
  "an XML declaration": `<?xml version="1.0"?>\n<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "a.dtd">\n<html>${OWN}`,
  "attributes on html and head": `<!doctype html>\n<HTML lang=fr data-a="b>c">\n<!-- d -->\n<HEAD id='e>f'>\n<title>g</title>${OWN}`,
  "a head without html": `<!doctype html><head id=a>${OWN}</head><body class=b>`,
  "a body without a head": `<!doctype html><html lang=fr> <body class=a onload="window.saw = typeof SynapseUI">`,
  "a header first": `<!doctype html><header id=a>${OWN}</header>`,
  "no doctype": `<html><head><title>a</title></head>${OWN}`,
  "text first": `\n a ${OWN}`,
  "comments that end oddly": `<!--><!---><!-- a --!><!doctype html>${OWN}<!-- b -->`,
  "a module and an import map": `<!doctype html><script type=importmap>{}</script><script type=module>window.saw = typeof SynapseUI</script>`,
  "an open comment at the end": `<!doctype html><body onload="window.saw = typeof SynapseUI"><!-- a`,
};

const rendered = render({ pages: Object.values(PAGES) }).pages;

for (const [index, [name, source]] of Object.entries(PAGES).entries()) {
  test(`the client runs first, and changes nothing else, in a page with ${name}`, async () => {
    const { saw, got, want } = await tab.evaluate(
      async ([source, rendered]) => {
        const frame = document.createElement("iframe");
        await new Promise((onload) => {
          document.body.append(
            Object.assign(frame, { onload, src: URL.createObjectURL(new Blob([rendered], { type: "text/html" })) }),
          );
        });
        const { saw, document: page } = frame.contentWindow;
        for (const added of [...page.head.children].slice(0, 2)) added.remove();
        const describe = (parsed) => [parsed.compatMode, parsed.title, new XMLSerializer().serializeToString(parsed)];
        return { saw, got: describe(page), want: describe(new DOMParser().parseFromString(source, "text/html")) };
      },
      // A comment that VS Code would take for the head is the one thing that changes.
      [source.replace("\ufeff", "").replace("<head> -->", "&lt;head> -->"), rendered[index]],
    );
    assert.equal(saw, "object");
    assert.deepEqual(got, want);
  });
}

test("a page saved to a file declares its charset in time", async (t) => {
  const [page] = render({ pages: ['<!doctype html><html><head><meta charset="utf-8"><title>é</title>'] }).pages;
  assert.match(page.slice(0, 1024), /<meta charset="utf-8">/);
  const file = join(scratch(), "view.html");
  writeFileSync(file, page);
  const opened = await browser.open(t, pathToFileURL(file).href);
  assert.deepEqual(await opened.evaluate(() => [document.characterSet, document.title]), ["UTF-8", "é"]);
});

test("a header keeps the entries that the browser takes as sources, and no others", async (t) => {
  const entries = [
    ...["data:", "blob:", "*", "https://*", "a.example", "a.example:80", "wss://*.a.example:*", "https://a.example."],
    ...["https://a.example/@b/c_d@1/+esm", "http://[::1]:80", "https://a_b.example", "https://a.*.example"],
    ...["https://a.example:", "https://user@a.example", "https://a..example", "https://", "/path"],
  ];
  const { headers } = render({ entries });
  const policies = entries.map((entry) => `<meta http-equiv="Content-Security-Policy" content="connect-src ${entry}">`);
  const page = await browser.open(t, browser.hostURL(`<!doctype html>${policies.join("")}`));
  await page.evaluate(() => {});
  assert.deepEqual(
    entries.filter((entry, index) => !headers[index].includes(`connect-src ${entry};`)),
    entries.filter((entry) => page.noise.some((line) => line.includes(`invalid source: '${entry}'`))),
  );
});
