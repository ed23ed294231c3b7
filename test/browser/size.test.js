// The height that each client reports, under a host that sets the frame to it.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, until } from "../support/browser.js";
import { pageWith, START, scripted } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

for (const [name, start] of Object.entries(START)) {
  const mount = (t, page, host) => scripted(t, browser, pageWith({ start, ...page }), host);

  describe(name, () => {
    test("keeps the frame display:none until a size arrives", async (t) => {
      const { host } = await mount(
        t,
        { body: '<div style="height:240px"></div>', style: "body{margin:0}" },
        { hidden: true },
      );
      await until(host, () => heights.at(-1) === 240);
    });

    const layouts = {
      margins: ["body{margin:8px} #box{margin:10px 0}", 20],
      "height:100%": ["html,body,main{height:100%;margin:0}", 0],
      "height:100% with margins": ["html,body{height:100%}", 16],
      "100vh on the body": ["body{min-height:100vh;padding:5px}", 26],
      "100vh on a wrapper": ["body{margin:0} main{height:100vh;padding:5px}", 10],
    };
    for (const [layout, [style, around]] of Object.entries(layouts)) {
      for (const hidden of [false, true]) {
        test(`sets the frame to each height: ${layout}${hidden ? ", hidden at first" : ""}`, async (t) => {
          const { host, view } = await mount(
            t,
            { style, body: '<main><div id="box" style="height:200px">x</div></main>' },
            { hidden },
          );
          for (const height of [200, 500, 90]) {
            await view.evaluate((h) => box.style.setProperty("height", `${h}px`), height);
            await until(view, (want) => innerHeight === want, height + around);
          }
          await sleep(100);
          const heights = await host.evaluate(() => heights);
          assert.deepEqual(
            heights.filter((height) => height > 1),
            [200 + around, 500 + around, 90 + around],
          );
        });
      }
    }

    test("sets the frame to each height: a page that always outgrows it settles", async (t) => {
      const { host } = await mount(t, { style: "main{height:calc(100vh + 30px)}", body: "<main>x</main>" });
      await sleep(400);
      assert.ok((await host.evaluate(() => heights)).length <= 2);
    });

    test("sets the frame to each height: measuring keeps scroll positions, and sees changes by CSS alone", async (t) => {
      const style = "html,body{height:100%;margin:0} main{height:100%;overflow:auto} #box{height:900px}";
      const { host, view } = await mount(t, { style, body: '<main id="list"><div id="box">x</div></main>' });
      await until(view, () => innerHeight === 900);
      await host.addStyleTag({ content: "iframe{max-height:300px}" });
      await until(view, () => innerHeight === 300);
      await view.evaluate(() => {
        list.scrollTop = 250;
        document.styleSheets[document.styleSheets.length - 1].insertRule("#box{height:950px!important}");
      });
      await until(host, () => heights.at(-1) === 950);
      assert.equal(await view.evaluate(() => list.scrollTop), 250);
    });

    test("sets the frame to each height: measuring lets a smooth scroll finish", async (t) => {
      const body = '<div id="list" style="height:100px;overflow:auto"><div id="box" style="height:900px">x</div></div>';
      const { view } = await mount(t, { body });
      await view.evaluate(() => {
        list.scrollTop = 10;
        box.append("more");
        list.scrollTo({ top: 700, behavior: "smooth" });
      });
      await until(view, () => list.scrollTop === 700);
    });
  });
}
