import assert from "node:assert/strict";
import { test } from "node:test";

import type { Frame, Page } from "playwright-core";

import { visit } from "./support/browser";
import { Rig, loaded } from "./support/game";
import { Site } from "./support/site";

declare global {
  /** What the page has sent to the speakers. */
  var heard: { contexts: AudioContext[]; streams: number; loudest: () => number };
}

const rig = new Rig("no-webgpu", ["--autoplay-policy=document-user-activation-required"]);

/** Taps whatever is connected to the speakers. */
function prelude(): void {
  globalThis.heard = { contexts: [], streams: 0, loudest: () => 0 };
  globalThis.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      heard.contexts.push(this);
    }
  };
  globalThis.AudioWorkletNode = class extends AudioWorkletNode {
    constructor(...args: ConstructorParameters<typeof AudioWorkletNode>) {
      super(...args);
      const tap = this.connect(new AnalyserNode(this.context, { fftSize: 32_768 })) as AnalyserNode;
      const samples = new Float32Array(tap.fftSize);
      heard.streams += 1;
      heard.loudest = () => {
        tap.getFloatTimeDomainData(samples);
        return Math.max(...samples);
      };
    }
  };
}

const GESTURES: Record<string, (page: Page) => Promise<void>> = {
  key: (page) => page.keyboard.press("x"),
  click: (page) => page.mouse.click(280, 150),
  touch: (page) => page.touchscreen.tap(280, 150),
};

for (const [name, gesture] of Object.entries(GESTURES)) {
  test(`in a frame of another origin, a ${name} starts one stream of music`, async (t) => {
    const host = await Site.serve();
    t.after(() => host.close());
    const game = rig.site.url("?size=160x100");
    host.extras.set("index.html", `<iframe src="${game}" width=560 height=340></iframe>`);
    const visitor = await visit(rig.browser, host.url("").replace("127.0.0.1", "localhost"), {
      prelude,
      hasTouch: name === "touch",
      otherOrigins: [new URL(game).origin],
    });
    t.after(() => visitor.close());
    const { page } = visitor;
    const frame = page.frames()[1] as Frame;
    await loaded(frame);
    assert.equal(await frame.evaluate(() => heard.contexts.length), 0);

    if (name === "key") await frame.focus("#screen");
    for (let count = 0; count < 10; count++) await gesture(page);
    await frame.waitForFunction(() => heard.loudest() > 0.01);
    const streams = await frame.evaluate(() => [heard.contexts.map((c) => c.state), heard.streams]);
    assert.deepEqual(streams, [["running"], 1]);
  });
}

/** A shot in a level with guards may bring them, and they would be heard too. */
const EMPTY_ROOM = "version = 1\n[grid]\n#####\n#>..#\n#####\n";

test("a shot from before the unlock is not played late", () => {
  rig.site.extras.set("empty.map", EMPTY_ROOM);
  const query = "map=empty.map&level=1&size=160x100";
  return rig.play(
    query,
    async (page) => {
      await page.evaluate(() => {
        const settings = btoa("version = 1\nmusic_volume = 0\n");
        localStorage.setItem("gridcast:settings/settings.toml", settings);
      });
      await rig.reopen(page, query);
      await page.evaluate(async () => {
        gridcast.game?.action("fire", 1);
        gridcast.game?.action("fire", 0);
        // The shot and its echo end within this time, however slow the frames.
        for (let seconds = 0, last = performance.now(); seconds < 4;) {
          await new Promise(requestAnimationFrame);
          seconds += Math.min((performance.now() - last) / 1000, 0.1);
          last = performance.now();
        }
      });

      await page.keyboard.press("x");
      await page.waitForFunction(() => heard.streams > 0);
      const loudest = await page.evaluate(async () => {
        let most = 0;
        for (const end = performance.now() + 1000; performance.now() < end;) {
          await new Promise(requestAnimationFrame);
          most = Math.max(most, heard.loudest());
        }
        return most;
      });
      assert.ok(loudest < 0.01, `${loudest}`);
      await page.keyboard.press("f");
      await page.waitForFunction(() => heard.loudest() > 0.05);
    },
    { prelude },
  );
});
