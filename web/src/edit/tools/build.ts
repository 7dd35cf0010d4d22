// The tools that make rooms, thin walls, stairs and lifts.

import { element } from "../../common/dom";
import { COATS } from "../brush";
import type { Desk } from "../desk";
import { isSame, middleOf, shifted, sideToward, sizeOf, spanning } from "../geometry";
import type { Cell, Edit, Point, Rect, Side } from "../protocol";
import { choice } from "./options";
import { sizeLabel } from "./select";
import { whenChanged, type Tool } from "./tool";

/** A smaller room has no inside. */
const LEAST_ROOM = 3;

export function roomTool({ work, brush, toasts }: Desk): Tool {
  const room = (rect: Rect): Edit => ({ edit: "room", rect, ...brush.pictures });
  const isRoomy = (rect: Rect): boolean => Math.min(...sizeOf(rect)) >= LEAST_ROOM;

  /** The cells that the map lacks on each side, to hold a rectangle. */
  const lacking = ([left, top, right, bottom]: Rect): Record<Side, number> => ({
    north: Math.max(-top, 0),
    east: Math.max(right + 1 - work.layout.width, 0),
    south: Math.max(bottom + 1 - work.layout.height, 0),
    west: Math.max(-left, 0),
  });
  const overflows = (rect: Rect): boolean => Object.values(lacking(rect)).some(Boolean);

  return {
    name: "Room",
    icon: "room",
    key: "R",
    hint: "Drag from corner to corner. Begin on a wall to share it, and then put a door in it.",
    options: () =>
      COATS.flatMap((coat) => {
        const picture = brush.pictures[coat];
        const title = `The room's ${coat} is ${picture ?? ""}. Choose another from the palette.`;
        return picture ? element("span", { title }, work.thumbnails.show(picture), coat) : [];
      }),
    press({ cell: from }) {
      const gesture = work.gesture();
      let rect = spanning(from);
      const show = whenChanged((shown: Rect) => {
        if (isRoomy(shown) && !overflows(shown)) gesture.replace(room(shown));
        else gesture.cancel();
      });
      return {
        move({ cell }) {
          rect = spanning(from, cell);
          show(rect);
          return { rect, label: sizeLabel(rect) + (overflows(rect) ? ", and the map grows" : "") };
        },
        end() {
          if (!isRoomy(rect))
            toasts.hint("Drag to draw a room, of at least 3 × 3. For single cells, take Paint.");
          if (!isRoomy(rect) || !overflows(rect)) return;
          const [growing, growth] = [work.gesture(), lacking(rect)];
          if (!growing.add({ edit: "resize", ...growth })) return;
          growing.add(room(shifted(rect, [growth.west, growth.north])));
        },
        cancel: () => gesture.cancel(),
      };
    },
  };
}

export function thinWallTool({ work, brush }: Desk): Tool {
  const names = { both: "seen from both sides", one: "seen from one side", none: "take away" };
  let mode: keyof typeof names = "both";

  /** The stretch of a grid line that a drag covers, and the side of it that the pointer is on. */
  const lineOf = (from: Point, to: Point, isDragged: boolean): [[Cell, Cell], Side] => {
    const offLine = (at: number): number => Math.abs(at - Math.round(at));
    const runsEast = isDragged
      ? Math.abs(to[0] - from[0]) > Math.abs(to[1] - from[1])
      : offLine(from[1]) < offLine(from[0]);
    const [along, across] = runsEast ? ([0, 1] as const) : ([1, 0] as const);
    const line = Math.round(from[across]);
    const ends = [from[along], to[along]];
    let [first, last] = [Math.round(Math.min(...ends)), Math.round(Math.max(...ends))];
    if (!isDragged || first === last)
      [first, last] = [Math.floor(from[along]), Math.floor(from[along]) + 1];
    const corner = (at: number): Cell => (runsEast ? [at, line] : [line, at]);
    const [before, after] = runsEast ? (["north", "south"] as const) : (["west", "east"] as const);
    return [[corner(first), corner(last)], to[across] < line ? before : after];
  };

  return {
    name: "Thin wall",
    icon: "thin",
    key: "T",
    hint: "Drag along a grid line. A wall with one side is seen from the side where you let go.",
    options: () => [
      work.thumbnails.show(brush.pictures.wall),
      choice("Wall", names, mode, (chosen) => (mode = chosen)),
    ],
    hover({ at }) {
      const [line, side] = lineOf(at, at, false);
      return { line, facing: mode === "one" ? side : undefined };
    },
    press({ at: start }) {
      const gesture = work.gesture();
      const show = whenChanged((edit: Edit) => gesture.replace(edit));
      return {
        move({ at }) {
          const isDragged = Math.hypot(at[0] - start[0], at[1] - start[1]) > 0.6;
          const [line, side] = lineOf(start, at, isDragged);
          const facing = mode === "one" ? side : undefined;
          const picture = mode === "none" ? null : brush.pictures.wall;
          show({ edit: "thin_wall", from: line[0], to: line[1], picture, seen_from: facing });
          return { line, facing };
        },
        cancel: () => gesture.cancel(),
      };
    },
  };
}

export function stairsTool({ work, selection, toasts }: Desk): Tool {
  const names = { stairs: "stairs", lift: "a lift" };
  let kind: keyof typeof names = "stairs";
  const goal = element("input", { type: "number", step: "0.25", placeholder: "auto" });
  const title =
    "Where it ends. Left empty, stairs rise a quarter of a tile a step, and a lift one tile.";

  return {
    name: "Stairs",
    icon: "stairs",
    key: "K",
    hint: "Drag from the lowest step to the highest. Then raise the floor beyond with Height.",
    surface: "floor",
    options: () => [
      choice("Make", names, kind, (chosen) => (kind = chosen)),
      element("label", { title }, "up to", goal),
    ],
    press({ cell: from }) {
      const gesture = work.gesture();
      const show = whenChanged((edit: Edit) => gesture.replace(edit));
      const to = goal.value === "" ? undefined : goal.valueAsNumber;
      const foot = work.layout.look(from)?.ground ?? 0;
      let isMade = false;
      return {
        move({ cell }) {
          const rect = spanning(from, cell);
          isMade ||= kind === "lift" || !isSame(cell, from);
          if (!isMade) return { rect };
          const toward = sideToward(from, cell);
          if (kind === "lift") show({ edit: "lift", rect, to: to ?? foot + 1 });
          else show({ edit: "stairs", rect, toward, to });
          const label =
            kind === "lift" ? sizeLabel(rect) : `up to ${work.layout.look(cell)?.ground ?? ""}`;
          return { rect, line: [middleOf(from), middleOf(cell)], label };
        },
        end() {
          if (isMade) selection.set({ rect: spanning(from) });
          else toasts.hint("Drag from the lowest step to the highest.");
        },
        cancel: () => gesture.cancel(),
      };
    },
  };
}
