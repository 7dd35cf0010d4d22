// Draws what stands on the plan.

import { advanced } from "../geometry";
import { iconNamed } from "../icons";
import type { PlanThing } from "../protocol";
import type { Thumbnails } from "../thumbnails";
import { INK, type Pen } from "./pen";

/** With fewer pixels for a cell, a thing is only a dot. */
const PICTURES_FROM = 9;
const SPRITES = ["decoration", "pickup", "treasure", "key", "enemy"];
/** The cells themselves show these. */
const PARTS_OF_CELLS = ["door", "fence", "stairs", "lift"];
const COLOURS: Record<string, string> = {
  start: INK.sky,
  exit: INK.green,
  secret: INK.violet,
  enemy: INK.ember,
  pickup: INK.verdigris,
  treasure: INK.brass,
  key: INK.brass,
  decoration: "#b2a898",
};
const KEY_COLOURS: Record<string, string> = { gold: "#ffd24a", silver: "#dfe6f0" };

export function drawThing(pen: Pen, thing: PlanThing, thumbnails: Thumbnails): void {
  const { at, degrees } = thing;
  const colour = COLOURS[thing.class] ?? thing.light?.colour ?? INK.brass;
  const isPartOfCell = PARTS_OF_CELLS.includes(thing.class);
  if (pen.scale < PICTURES_FROM) {
    if (!isPartOfCell)
      pen.dot(at, Math.max(pen.scale * 0.4, thing.class === "start" ? 3 : 1), colour);
    return;
  }
  const sprite = SPRITES.includes(thing.class) && thing.picture && thumbnails.get(thing.picture);
  if (sprite) {
    pen.dot(at, pen.scale * 0.46, "#4a4258d8");
    pen.context.drawImage(
      sprite.canvas,
      ...pen.between([at[0] - 0.5, at[1] - 0.55], [at[0] + 0.5, at[1] + 0.45]),
    );
    pen.ring(at, pen.scale * 0.46, colour, 1.5);
    if (thing.class === "enemy" && degrees !== null) {
      pen.icon("right", advanced(at, degrees, 0.56), pen.scale * 0.5, colour, degrees);
    }
  } else if (thing.class === "door" && thing.key) {
    pen.dot(at, pen.scale * 0.34, KEY_COLOURS[thing.key] ?? INK.violet);
    pen.icon("key", at, pen.scale * 0.55, INK.night);
  } else if (!isPartOfCell) {
    // The start's icon points north, and a waypoint's east.
    const turn = { start: (degrees ?? 0) - 90, waypoint: degrees ?? 0 }[thing.class] ?? 0;
    // A light often hangs over something else, which must still show.
    const radius = pen.scale * (thing.class === "light" ? 0.3 : 0.42);
    pen.dot(at, radius, colour);
    pen.ring(at, radius, INK.night, 1);
    pen.icon(iconNamed(thing.class), at, radius * 1.45, INK.night, turn);
  }
}
