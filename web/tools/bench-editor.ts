// Times the editor from an edit until it shows, against one frame of its 3D view: `npm run bench-editor`.

import type { Page } from "playwright-core";

import type { Cell, Edit } from "../src/edit/protocol";
import { launch, visit } from "../tests/support/browser";
import { DESK, ready } from "../tests/support/editor";
import { Site } from "../tests/support/site";

const LEVELS = [
  { side: 64, lights: 25 },
  { side: 256, lights: 400 },
];
/** Each level is timed this many times, by turns, so that a change of load falls on both. */
const ROUNDS = 2;
const STEPS = 12;
const KINDS = ["frame", "wall", "floor", "light", "frame with heights", "height"] as const;

type Kind = (typeof KINDS)[number];
/** The first height of a flat level loads all of it again, so it is timed apart from the rest. */
type Timed = Kind | "first height";

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** Each edit is of a cell before the camera, and the next one takes it back. */
function editOf(kind: Kind, cell: Cell, step: number): Edit | "undo" | undefined {
  const area = { shape: "cells", cells: [cell] } satisfies Extract<Edit, { edit: "paint" }>["area"];
  if (kind === "frame" || kind === "frame with heights") return undefined;
  if (step % 2 === 1) return "undo";
  if (kind === "height") return { edit: "height", area, of: "floor", by: 0.25 };
  const picture = { wall: "brick", floor: "grass", light: "#ff8040" }[kind];
  return { edit: "paint", area, feature: { class: kind, kind: picture } };
}

/** The work of an edit, and of the frame that shows it in both views. The wait between is left out. */
function timeStep(page: Page, edit: Edit | "undo" | undefined): Promise<number> {
  return page.evaluate(async (edit) => {
    const { work, camera } = editor;
    let frameBegan = 0;
    requestAnimationFrame(() => (frameBegan = performance.now()));
    const began = performance.now();
    if (edit === undefined) camera.turn(0, 0);
    else if (!(edit === "undo" ? work.order({ op: edit }) : work.edit(edit))) {
      throw new Error(`the editor refused ${JSON.stringify(edit)}`);
    }
    const editMs = performance.now() - began;
    await new Promise(requestAnimationFrame);
    // A message arrives once the browser has painted.
    const channel = new MessageChannel();
    channel.port2.postMessage(undefined);
    await new Promise((resolve) => (channel.port1.onmessage = resolve));
    return editMs + performance.now() - frameBegan;
  }, edit);
}

async function timeLevel(
  page: Page,
  level: (typeof LEVELS)[number],
  times: Map<Timed, number[]>,
): Promise<void> {
  const cell = await page.evaluate((level): Cell => {
    const { work, camera, plan } = editor;
    work.order({ op: "sample", ...level });
    camera.goToStart();
    plan.fit();
    const radians = (camera.degrees * Math.PI) / 180;
    return [
      Math.floor(camera.at[0] + 2 * Math.cos(radians)),
      Math.floor(camera.at[1] - 2 * Math.sin(radians)),
    ];
  }, level);
  for (const kind of KINDS) {
    if (kind === "frame with heights") {
      const ms = await timeStep(page, editOf("height", [cell[0], cell[1] + 1], 0));
      times.set("first height", [...(times.get("first height") ?? []), ms]);
    }
    for (let step = 0; step < STEPS; step++) {
      const ms = await timeStep(page, editOf(kind, cell, step));
      if (step % 2 === 0) times.set(kind, [...(times.get(kind) ?? []), ms]);
    }
  }
}

const site = await Site.serve();
// The check has a thread of its own, which would only disturb the timing on a machine with few cores.
site.extras.set("js/edit-worker.js", "");
const browser = await launch("no-webgpu");
try {
  const visitor = await visit(browser, site.url("edit.html"), DESK);
  await ready(visitor.page);
  const runs = LEVELS.map((level) => ({ level, times: new Map<Timed, number[]>() }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { level, times } of runs) await timeLevel(visitor.page, level, times);
  }
  await visitor.close();

  const ms = (run: number, kind: Timed): number => median(runs[run]?.times.get(kind) ?? []);
  console.log(
    `A frame: ${ms(0, "frame").toFixed(1)} ms at 64x64, ${ms(1, "frame").toFixed(1)} ms at 256x256`,
  );
  for (const kind of ["wall", "floor", "light", "height", "first height"] as const) {
    const frame = ms(0, kind.endsWith("height") ? "frame with heights" : "frame");
    const [small, large] = [ms(0, kind), ms(1, kind)];
    console.log(
      `Edit of a ${kind}: ${(small / frame).toFixed(2)}x a frame at 64x64 (${small.toFixed(1)} ms; must 2x), ` +
        `and ${(large / small).toFixed(2)}x that at 256x256 with 400 lights (${large.toFixed(1)} ms; must 2x)`,
    );
  }
} finally {
  await browser.close();
  site.close();
}
