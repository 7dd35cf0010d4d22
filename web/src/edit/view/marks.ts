// Outlines a cell, a face or a thing over the 3D view.

import type { Desk } from "../desk";
import { SIDES, advanced, beside, cornerOf, edgeOf, isOneCell } from "../geometry";
import { INK } from "../plan/pen";
import type { Cell, Look, PlanThing, Point, Rect, Side } from "../protocol";
import type { Selected } from "../selection";

export type Corner = [x: number, y: number, height: number];

/** What is nearer to the eye than this, in tiles, is cut away. */
const NEAR = 0.05;
/** Half the width of the frame around a thing. */
const THING_REACH = 0.42;

function upright([from, to]: [Point, Point], foot: number, top: number): Corner[] {
  return [
    [...from, foot],
    [...to, foot],
    [...to, top],
    [...from, top],
  ];
}

function level([left, top, right, bottom]: Rect, height: number): Corner[] {
  const [east, south] = [right + 1, bottom + 1];
  return [
    [left, top, height],
    [east, top, height],
    [east, south, height],
    [left, south, height],
  ];
}

export class Outliner {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly desk: Desk,
    private readonly project: (corner: Corner) => Point | undefined,
  ) {}

  drawSelected(selected: Selected): void {
    for (const shape of this.shapesOf(selected)) this.draw(shape, INK.verdigris, "22", 2);
  }

  drawHovered(hovered: Selected): void {
    for (const shape of this.shapesOf(hovered)) this.draw(shape, "#ffffff", "10", 1);
  }

  private shapesOf({ rect, face, feature, isCeiling }: Selected): Corner[][] {
    const { layout } = this.desk.work;
    const cell = cornerOf(rect);
    const [look, thing] = [layout.look(cell), layout.thing(feature)];
    if (!look) return [];
    if (!isOneCell(rect)) {
      const inside = layout.look([(rect[0] + rect[2]) >> 1, (rect[1] + rect[3]) >> 1]);
      return [level(rect, inside?.wall === null ? inside.ground : 0)];
    }
    if (face) return [this.faceOf(cell, look, face)];
    if (look.wall !== null) {
      const seen = SIDES.filter((side) => layout.hasFace(cell, side) && this.isBefore(cell, side));
      return seen.map((side) => this.faceOf(cell, look, side));
    }
    if (thing) return [this.frameOf(thing, look)];
    return [level(rect, isCeiling ? (look.ceiling_height ?? look.ground) : look.ground)];
  }

  /** Whether the camera is on that side of a cell. */
  private isBefore([x, y]: Cell, side: Side): boolean {
    const [east, south] = this.desk.camera.at;
    return { north: south < y, east: east > x + 1, south: south > y + 1, west: east < x }[side];
  }

  /** A block's face, an inner face, or the side of a step. */
  private faceOf(cell: Cell, look: Look, side: Side): Corner[] {
    const next = this.desk.work.layout.look(beside(cell, side));
    const edge = edgeOf(cell, side);
    if (look.wall === null && look.faces[SIDES.indexOf(side)]) {
      return upright(edge, look.ground, look.ceiling_height ?? look.ground + 1);
    }
    return upright(edge, next?.wall === null ? next.ground : 0, look.ground);
  }

  private frameOf({ at, class: kind }: PlanThing, look: Look): Corner[] {
    if (look.panel && (kind === "door" || kind === "fence")) {
      const along = look.panel.slides === "east" || look.panel.slides === "west" ? 0 : 90;
      return upright(
        [advanced(at, along, -0.5), advanced(at, along, 0.5)],
        look.ground,
        look.ground + 1,
      );
    }
    const across = this.desk.camera.degrees + 90;
    const ends = [-THING_REACH, THING_REACH].map((tiles) => advanced(at, across, tiles));
    return upright(ends as [Point, Point], look.ground, look.ground + 2 * THING_REACH);
  }

  private draw(shape: Corner[], colour: string, opacity: string, width: number): void {
    const { context } = this;
    context.beginPath();
    for (const corner of this.ahead(shape)) {
      const pixel = this.project(corner);
      if (pixel) context.lineTo(...pixel);
    }
    context.closePath();
    [context.fillStyle, context.strokeStyle, context.lineWidth] = [colour + opacity, colour, width];
    context.fill();
    context.stroke();
  }

  /** The part of a shape that is ahead of the eye. */
  private ahead(shape: Corner[]): Corner[] {
    const { at, degrees } = this.desk.camera;
    const [east, south] = advanced([0, 0], degrees, 1);
    const depth = ([x, y]: Corner): number => (x - at[0]) * east + (y - at[1]) * south - NEAR;
    return shape.flatMap((from, index) => {
      const to = shape[(index + 1) % shape.length] ?? from;
      const kept = depth(from) >= 0 ? [from] : [];
      if (depth(from) >= 0 === depth(to) >= 0) return kept;
      const share = depth(from) / (depth(from) - depth(to));
      const part = (axis: 0 | 1 | 2): number => from[axis] + (to[axis] - from[axis]) * share;
      return [...kept, [part(0), part(1), part(2)] satisfies Corner];
    });
  }
}
