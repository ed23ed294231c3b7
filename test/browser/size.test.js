// The height that each client reports, under a host that sets the frame to it.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, until } from "../support/browser.js";
import { NO_RESIZE_EVENTS, pageWith, START, scripted, WELCOME } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

/** Waits until the host has any report that the view's present size leads to. */
const reportsArrive = async ({ view, seen }) => {
  // A resize is observed in one frame and measured in the next, which has ended when the third begins.
  await view.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  await seen();
};

/** Waits for the frame to reach a height, and checks that no report follows. */
const settlesAt = async (mounted, height) => {
  const { host, view } = mounted;
  await until(view, (want) => innerHeight === want, height);
  const reported = await host.evaluate(() => heights);
  await reportsArrive(mounted);
  assert.deepEqual([await host.evaluate(() => heights), reported.at(-1)], [reported, height]);
};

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

    test("reports its height when a hidden frame is shown without a resize event", async (t) => {
      const page = { before: NO_RESIZE_EVENTS, body: '<div style="height:240px"></div>', style: "body{margin:0}" };
      const mounted = await mount(t, page, { hidden: true, welcome: null });
      const { host } = mounted;
      await host.addStyleTag({ content: "body:not(.shown) iframe{display:none!important}" });
      const { id } = await mounted.next("ui/initialize");
      await mounted.send({ id, result: WELCOME });
      await mounted.next("ui/notifications/initialized");
      await host.evaluate(() => document.body.classList.add("shown"));
      await settlesAt(mounted, 240);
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
          const mounted = await mount(
            t,
            { style, body: '<main><div id="box" style="height:200px">x</div></main>' },
            { hidden },
          );
          const { host, view } = mounted;
          for (const height of [200, 500, 90]) {
            await view.evaluate((h) => box.style.setProperty("height", `${h}px`), height);
            await until(view, (want) => innerHeight === want, height + around);
          }
          await reportsArrive(mounted);
          const heights = await host.evaluate(() => heights);
          assert.deepEqual(
            heights.filter((height) => height > 1),
            [200 + around, 500 + around, 90 + around],
          );
        });
      }
    }

    test("keeps a height that was set just after the page changed", async (t) => {
      const mounted = await mount(t, { style: "body{margin:0}", body: '<div id="box" style="height:40px"></div>' });
      await settlesAt(mounted, 40);
      await mounted.view.evaluate(async () => {
        box.style.setProperty("height", "60px");
        // The client has now heard of the change, and waits for the next frame to measure it.
        await Promise.resolve();
        client.resize(77);
      });
      await settlesAt(mounted, 77);
    });

    test("sets the frame to each height: a page that always outgrows it settles", async (t) => {
      const mounted = await mount(t, { style: "main{height:calc(100vh + 30px)}", body: "<main>x</main>" });
      // A client that chased the frame would report again in each round.
      for (let round = 0; round < 4; round++) await reportsArrive(mounted);
      assert.ok((await mounted.host.evaluate(() => heights)).length <= 2);
    });

    test("sets the frame to each height: measuring keeps scroll positions, and sees changes by CSS alone", async (t) => {
      const style = "html,body{height:100%;margin:0} main{height:100%;overflow:auto} #box{height:900px}";
      const { host, view } = await mount(t, { style, body: '<main id="list"><div id="box">x</div></main>' });
      await until(view, () => innerHeight === 900);
      await host.evaluate(() => document.querySelector("iframe").style.setProperty("max-height", "300px"));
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

    const CANVAS = "display:block;width:100%;height:100%";
    const fullHeight = {
      "a bare canvas": '<canvas style="display:block;width:100vw;height:100vh"></canvas>',
      "a canvas at 100%": `<div style="height:100vh"> <canvas style="${CANVAS}"></canvas> </div>`,
      "an absolute canvas": `<div style="height:100vh;position:relative"> <canvas style="position:absolute;${CANVAS}"></canvas> </div>`,
      "a map of tiles": `<div style="height:100vh;position:relative;overflow:hidden"> <p style="position:absolute;height:900px">x</p> </div>`,
      "a map pinned to the edges": '<div style="position:absolute;inset:0"> </div>',
    };
    for (const [kind, body] of Object.entries(fullHeight)) {
      test(`keeps a usable height for ${kind}`, async (t) => {
        for (const hidden of [false, true]) {
          const mounted = await mount(t, { style: "body{margin:0}", body }, { hidden });
          await settlesAt(mounted, hidden ? 400 : 150);
        }
      });
    }

    test("a canvas inside margins does not grow with each change", async (t) => {
      const mounted = await mount(t, { body: '<canvas id="map" style="display:block;height:100vh"></canvas>' });
      for (const width of [100, 200]) {
        await mounted.view.evaluate((width) => map.setAttribute("width", width), width);
        await settlesAt(mounted, 166);
      }
    });

    const menus = {
      "under its button": ["#bar{position:relative} #menu{top:100%}", 340],
      "placed on the page": ["#menu{top:60px}", 360],
      "in a page at 100%": ["html,body{height:100%} #bar{position:relative} #menu{top:100%}", 340],
    };
    for (const [place, [style, open]] of Object.entries(menus)) {
      test(`makes room for a menu while it is open: ${place}`, async (t) => {
        const mounted = await mount(t, {
          style: `body{margin:0} #bar{height:40px} #menu{position:absolute;width:50px;height:300px} ${style}`,
          body: '<div id="bar"><div id="menu" hidden>x</div></div>',
        });
        await settlesAt(mounted, 40);
        await mounted.view.evaluate(() => menu.toggleAttribute("hidden"));
        await settlesAt(mounted, open);
        await mounted.view.evaluate(() => menu.style.setProperty("height", "200px"));
        await settlesAt(mounted, open - 100);
        await mounted.view.evaluate(() => menu.toggleAttribute("hidden"));
        await settlesAt(mounted, 40);
        assert.deepEqual(await mounted.host.evaluate(() => heights), [40, open, open - 100, 40]);
      });
    }

    test("leaves out what is fixed, or pinned to the frame's bottom", async (t) => {
      const body = `<div style="height:60px"></div> <div style="position:fixed;top:0;height:900px">x</div>
        <div style="position:fixed;inset:0"></div> <div style="position:absolute;bottom:0">x</div>`;
      await settlesAt(await mount(t, { style: "body{margin:0}", body }), 60);
    });

    test("follows changes that mutate nothing", async (t) => {
      const mounted = await mount(t, {
        style: `body{margin:0} #box{height:40px;transition:height .2s} #box.open{height:300px}
          #tip{display:none;position:absolute;top:0;height:500px} :checked + #tip{display:block}`,
        body: '<div id="box"><input id="toggle" type="checkbox"><div id="tip">x</div></div>',
      });
      await settlesAt(mounted, 40);
      await mounted.view.evaluate(() => box.classList.add("open"));
      await settlesAt(mounted, 300);
      for (const height of [500, 300]) {
        await mounted.view.evaluate(() => toggle.click());
        await settlesAt(mounted, height);
      }
    });

    test("sizes a large app shell to its content, and keeps its list's scroll position", async (t) => {
      const rows = '<div style="height:20px"><b>a</b><i>b</i></div>'.repeat(100);
      const mounted = await mount(t, {
        style: `body{margin:0} #shell{height:100vh;display:flex;flex-direction:column} header{flex:0 0 40px}
          main{flex:1;min-height:0;display:flex} nav,#list{overflow:auto} section,#list{height:100%}`,
        body: `<div id="shell"><header id="title"></header><main><nav>${rows}</nav>
          <div><section><section><div id="list">${rows}</div></section></section></div></main></div>`,
      });
      const { host, view } = mounted;
      await settlesAt(mounted, 2040);
      await host.evaluate(() => document.querySelector("iframe").style.setProperty("max-height", "300px"));
      await until(view, () => innerHeight === 300);
      await view.evaluate(() => {
        list.scrollTop = 250;
        title.style.setProperty("flex-basis", "60px");
      });
      await until(host, () => heights.at(-1) === 2060);
      assert.equal(await view.evaluate(() => list.scrollTop), 250);
    });
  });
}
