// Selects, and drags what is selected: cells, a thing, the way that it faces, and its light's reach.

import type { Desk } from "../desk";
import {
  DEGREES,
  SIDES,
  advanced,
  cellAt,
  distance,
  headingTo,
  holds,
  isOneCell,
  isSame,
} from "../geometry";
import { middleOf, shifted, sideToward, sizeOf, snap, spanning } from "../geometry";
import type { Cell, PlanThing, Point, Rect } from "../protocol";
import type { Selected } from "../selection";
import { tick } from "./options";
import { whenChanged, type Drag, type Pointer, type Tool } from "./tool";

/** In tiles, from a thing's middle. */
const THING_RADIUS = 0.36;
const FACING_HANDLE = 0.95;
/** A press this far from a cell's middle is on its face. */
const FACE_FROM = 0.3;
const FINE_STEP = 1 / 8;
const REACH_STEP = 0.25;
/** The things that fill their cell, and so are moved only from one cell to another. */
const FIXTURES = ["door", "fence", "exit", "secret", "switch", "sign", "alcove"];
/** Those that fill a stretch of floor, which a drag selects. */
const STRETCHES = ["lift", "stairs", "plate", "trigger"];

/** Where to take hold of the way that a thing faces. */
export function facingHandle(thing: PlanThing): Point | undefined {
  const turns = thing.degrees !== null && !FIXTURES.includes(thing.class);
  return turns ? advanced(thing.at, thing.degrees ?? 0, FACING_HANDLE) : undefined;
}

export function sizeLabel(rect: Rect): string {
  return sizeOf(rect).join(" × ");
}

export class SelectTool implements Tool {
  readonly name = "Select";
  readonly icon = "select";
  readonly key = "V";
  readonly hint =
    "Click a cell, a face or a thing. Drag to select cells, or to move what is selected.";
  private snaps = true;

  constructor(private readonly desk: Desk) {}

  options(): Node[] {
    const title = "Things that you drag land in the middle of a cell. Alt does the opposite.";
    return [tick("Snap to cells", title, this.snaps, (isOn) => (this.snaps = isOn))];
  }

  press(pointer: Pointer): Drag {
    const { selection, work } = this.desk;
    const held = work.layout.thing(selection.current?.feature);
    const handle = held && this.grabHandle(held, pointer);
    if (handle) return handle;

    const rect = selection.current?.rect;
    if (rect && !isOneCell(rect) && holds(rect, pointer.cell)) return this.moveCells(rect, pointer);
    const thing = this.thingAt(pointer);
    selection.set(this.selectedAt(pointer));
    return thing && !STRETCHES.includes(thing.class)
      ? this.moveThing(thing, pointer)
      : selectCells(this.desk, pointer.cell);
  }

  /** Of things that stand together, the selected one comes first. */
  private thingAt({ at, cell }: Pointer): PlanThing | undefined {
    const { selection, work } = this.desk;
    const near = work.layout
      .thingsIn(cell)
      .filter((thing) => distance(thing.at, at) < THING_RADIUS);
    const held = work.layout.thing(selection.current?.feature);
    return near.find((thing) => thing === held) ?? near.at(-1);
  }

  private selectedAt(pointer: Pointer): Selected {
    const { at, cell } = pointer;
    const [rect, middle] = [spanning(cell), middleOf(cell)];
    const thing = this.thingAt(pointer);
    if (thing) return { rect, feature: thing.ref };
    const face = sideToward(middle, at);
    const isAtEdge = Math.max(Math.abs(at[0] - middle[0]), Math.abs(at[1] - middle[1])) > FACE_FROM;
    return isAtEdge && this.desk.work.layout.hasFace(cell, face) ? { rect, face } : { rect };
  }

  private grabHandle(thing: PlanThing, { at, reach }: Pointer): Drag | undefined {
    const handle = facingHandle(thing);
    if (handle && distance(handle, at) < reach) {
      return this.dragProperty(thing, "facing", ({ at, isFine }) => {
        const degrees = snap(headingTo(thing.at, at), isFine ? 5 : 45) % 360;
        return SIDES.find((side) => DEGREES[side] === degrees) ?? String(degrees);
      });
    }
    if (thing.light && Math.abs(distance(thing.at, at) - thing.light.radius) < reach) {
      return this.dragProperty(thing, "radius", ({ at }) =>
        String(Math.max(snap(distance(thing.at, at), REACH_STEP), REACH_STEP)),
      );
    }
    return undefined;
  }

  private dragProperty(thing: PlanThing, name: string, valueAt: (at: Pointer) => string): Drag {
    const gesture = this.desk.work.gesture();
    const set = whenChanged((value: string) => {
      const change = gesture.replace({ edit: "set", feature: thing.ref, name, value });
      if (change?.made) this.desk.selection.setFeature(change.made);
    });
    return {
      move(pointer) {
        set(valueAt(pointer));
        return { label: `${name} ${valueAt(pointer)}` };
      },
      cancel: () => gesture.cancel(),
    };
  }

  private moveThing(thing: PlanThing, pressed: Pointer): Drag {
    const { work, selection } = this.desk;
    const gesture = work.gesture();
    const moveTo = whenChanged((to: Point) => {
      const change = gesture.replace({ edit: "move_feature", feature: thing.ref, to });
      if (change) selection.set({ rect: spanning(cellAt(to)), feature: change.made ?? undefined });
    });
    let hasLeft = false;
    return {
      move: ({ at, cell, isFine }) => {
        hasLeft ||= distance(at, pressed.at) > pressed.reach / 2;
        if (!hasLeft || !work.layout.look(cell)) return undefined;
        const isFree = this.snaps === isFine && !FIXTURES.includes(thing.class);
        moveTo(isFree ? [snap(at[0], FINE_STEP), snap(at[1], FINE_STEP)] : middleOf(cell));
        return undefined;
      },
      cancel() {
        gesture.cancel();
        selection.setFeature(thing.ref);
      },
    };
  }

  private moveCells(rect: Rect, pressed: Pointer): Drag {
    const { work, selection } = this.desk;
    const gesture = work.gesture();
    let hasLeft = false;
    const moveBy = whenChanged((by: Cell) => {
      if (isSame(by, [0, 0])) gesture.cancel();
      else if (!gesture.replace({ edit: "move", rect, by })) return;
      selection.set({ rect: shifted(rect, by) });
    });
    return {
      move({ cell }) {
        hasLeft ||= !isSame(cell, pressed.cell);
        moveBy([cell[0] - pressed.cell[0], cell[1] - pressed.cell[1]]);
        return undefined;
      },
      end: () => {
        if (!hasLeft) selection.set(this.selectedAt(pressed));
      },
      cancel: () => moveBy([0, 0]),
    };
  }
}

/** Selects from a cell to wherever the drag goes, once it has left that cell. */
export function selectCells({ selection }: Desk, from: Cell): Drag {
  let hasLeft = false;
  const select = whenChanged((rect: Rect) => selection.set({ rect }));
  return {
    move({ cell }) {
      hasLeft ||= !isSame(cell, from);
      if (!hasLeft) return undefined;
      select(spanning(from, cell));
      return { label: sizeLabel(spanning(from, cell)) };
    },
  };
}
