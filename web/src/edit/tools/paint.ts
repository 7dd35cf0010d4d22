// The tools that put down what was chosen from the palette, and the one that takes it away.

import { coatOf } from "../brush";
import type { Desk } from "../desk";
import { SIDES, beside, isSame, sideToward, spanning } from "../geometry";
import type { Cell, Edit, Erased, Feature, Picked, Shape } from "../protocol";
import type { Gesture } from "../work";
import { choice, tick } from "./options";
import { sizeLabel } from "./select";
import { whenChanged, type Drag, type Pointer, type Tool } from "./tool";

/** These make a block, which one face of may bear them. */
const ON_ONE_FACE = ["switch", "sign", "alcove"];
/** These take the place of a wall that is clicked in the 3D view. All else stands before it. */
const IN_WALLS = ["door", "fence", "exit", "secret", "solid", "passable", ...ON_ONE_FACE];

/** Follows the pointer from cell to cell, leaving no gap however fast it goes. */
function stroke(gesture: Gesture, start: Cell, editOf: (area: Shape) => Edit): Drag {
  let last: Cell | undefined;
  return {
    move({ cell }) {
      if (last && isSame(last, cell)) return undefined;
      // The last cell is not done again, or the eraser would take two layers from it.
      const from = last ? beside(last, sideToward(last, cell)) : start;
      gesture.add(editOf({ shape: "line", from, to: cell }));
      last = cell;
      return undefined;
    },
    cancel: () => gesture.cancel(),
  };
}

/** What the four painting tools share. */
export class Painter {
  private keepsWalls = false;

  constructor(private readonly desk: Desk) {}

  tools(): Tool[] {
    const { work } = this.desk;
    const shared = {
      options: () => this.options(),
      click: (picked: Picked, isShifted: boolean) => this.paintPicked(picked, isShifted),
    };
    return [
      {
        ...shared,
        name: "Paint",
        icon: "brush",
        key: "B",
        hint: "Click or drag to put down what you chose below. In the 3D view, Shift paints one face.",
        press: ({ cell }) => ({
          ...stroke(work.gesture(), cell, (area) => this.paint(area)),
          end: () => this.selectPainted(cell),
        }),
      },
      {
        ...shared,
        name: "Line",
        icon: "line",
        key: "L",
        hint: "Drag a straight line. A line of floor through rock is a corridor.",
        press: ({ cell: from }) =>
          this.dragShape(from, ({ cell }) => ({ shape: "line", from, to: cell })),
      },
      {
        ...shared,
        name: "Box",
        icon: "box",
        key: "U",
        hint: "Drag to fill a rectangle. With Shift, only its outline is painted.",
        press: ({ cell: from }) =>
          this.dragShape(from, ({ cell, isShifted }) => ({
            shape: isShifted ? "outline" : "rect",
            rect: spanning(from, cell),
          })),
      },
      {
        ...shared,
        name: "Fill",
        icon: "fill",
        key: "G",
        hint: "Click to paint all the cells that touch and look alike.",
        press: ({ cell: from }) => this.dragShape(from, () => ({ shape: "fill", from })),
        click: (picked) => this.paintPicked(picked, false, true),
      },
    ];
  }

  private options(): Node[] {
    const { brush } = this.desk;
    const coat = coatOf(brush.feature);
    if (!coat) return [];
    const names = { wall: "wall", floor: "floor", ceiling: "ceiling" };
    const title = "Without this, a floor that is painted on a wall opens it.";
    const keeping = tick("Keep walls", title, this.keepsWalls, (isOn) => (this.keepsWalls = isOn));
    const coats = choice("as", names, coat, (chosen) => brush.setCoat(chosen));
    return coat === "floor" ? [coats, keeping] : [coats];
  }

  private paint(area: Shape, feature = this.desk.brush.feature): Edit {
    return {
      edit: "paint",
      area,
      feature,
      keep_walls: this.keepsWalls && feature.class === "floor",
    };
  }

  private dragShape(from: Cell, shapeAt: (pointer: Pointer) => Shape): Drag {
    const gesture = this.desk.work.gesture();
    const show = whenChanged((area: Shape) => gesture.replace(this.paint(area)));
    return {
      move(pointer) {
        show(shapeAt(pointer));
        return { label: sizeLabel(spanning(from, pointer.cell)) };
      },
      cancel: () => gesture.cancel(),
    };
  }

  /** A picture goes on the surface that was clicked, whichever it was made for. */
  private paintPicked({ cell, part, face }: Picked, isOneFace: boolean, fills = false): void {
    const { brush, work } = this.desk;
    const isBlock = !work.layout.isOpen(cell);
    let feature: Feature = brush.feature;
    let target = cell;
    if (coatOf(feature)) {
      if (part === "wall" && face) {
        const hasOwnFace = Boolean(work.layout.look(cell)?.faces[SIDES.indexOf(face)]);
        const coat = isBlock ? "wall" : "floor";
        feature = brush.featureAs(isOneFace || hasOwnFace ? face : coat);
      } else if (part === "ceiling" || feature.class !== "wall") {
        feature = brush.featureAs(part === "ceiling" ? part : isBlock ? "wall" : "floor");
      }
    } else if (part === "wall" && face && isBlock) {
      if (!IN_WALLS.includes(feature.class)) target = beside(cell, face);
      if (ON_ONE_FACE.includes(feature.class)) {
        feature = { ...feature, properties: { ...feature.properties, facing: face } };
      }
    }
    const area: Shape = fills
      ? { shape: "fill", from: target }
      : { shape: "cells", cells: [target] };
    if (work.edit(this.paint(area, feature))) this.selectPainted(target);
  }

  /** A new thing's fields are what the user wants next. */
  private selectPainted(cell: Cell): void {
    const { brush, selection, work } = this.desk;
    const thing = work.layout.thingsIn(cell).findLast((it) => it.class === brush.feature.class);
    if (thing) selection.setFeature(thing.ref);
  }
}

export function eraseTool({ work }: Desk): Tool {
  let what: Erased = "top";
  const names = { top: "what is on top", things: "things", walls: "walls", all: "everything" };
  return {
    name: "Erase",
    icon: "erase",
    key: "X",
    hint: "Click or drag to take away things, and then walls. To close a cell, paint a wall on it.",
    options: () => [choice("Take", names, what, (chosen) => (what = chosen))],
    press: ({ cell }) => stroke(work.gesture(), cell, (area) => ({ edit: "erase", area, what })),
    click({ cell, part, feature }) {
      if (feature && part === "thing") work.edit({ edit: "remove", feature });
      else work.edit({ edit: "erase", area: { shape: "cells", cells: [cell] }, what });
    },
  };
}

/** `onTaken` follows each time that the brush has been filled. */
export function sampleTool({ work, brush, toasts }: Desk, onTaken: () => void): Tool {
  const take = (cell: Cell, wanted: (string | null)[]): void => {
    if (!work.layout.look(cell)) return;
    const features = work.ask({ op: "inspect", cell }).features.map(({ feature }) => feature);
    const { settings } = work.ask({ op: "settings" });
    const usual = (name: string): Feature | undefined => {
      const field = work.schema.settings.find((setting) => setting.name === name);
      return field && { class: name, kind: settings[name] ?? field.usual };
    };
    const [feature] = wanted.flatMap(
      (name) => features.findLast((it) => it.class === name) ?? usual(name ?? "") ?? [],
    );
    if (!feature) {
      toasts.hint("There is nothing to pick up there.");
      return;
    }
    const name = feature.kind ?? feature.class;
    const isFace = SIDES.some((side) => side === feature.class);
    const taken = isFace ? { class: "wall", kind: feature.kind } : feature;
    brush.take({ name, group: taken.class, picture: feature.kind ?? null, feature: taken });
    onTaken();
  };
  const thingClass = (cell: Cell): string | null =>
    work.layout.thingsIn(cell).at(-1)?.class ?? null;
  return {
    name: "Pick",
    icon: "sample",
    key: "I",
    hint: "Click something in the level to paint with the same.",
    press: ({ cell }) => ({
      move: () => undefined,
      end: () => take(cell, [thingClass(cell), "wall", "floor"]),
    }),
    click({ cell, part, face }) {
      const isSurface = part === "floor" || part === "ceiling";
      take(cell, isSurface ? [part] : [thingClass(cell), face, "wall", "floor"]);
    },
  };
}
