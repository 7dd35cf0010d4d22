// Draws the plan's floors, walls, doors and heights.

import { element } from "../../common/dom";
import { DEGREES, SIDES, STEPS, advanced, beside, cellsOf, edgeOf, middleOf } from "../geometry";
import { sizeOf, spanning, widened } from "../geometry";
import { heightOf } from "../layout";
import type { Cell, Look, Point, Rect, Side, Surface } from "../protocol";
import type { Work } from "../work";
import { INK, type Pen } from "./pen";

/** In pixels for a cell: the least that shows pictures, and the least that has room for a number. */
const PICTURES_FROM = 9;
const NUMBERS_FROM = 17;
/** A wall that no open cell touches. */
const ROCK = [30, 26, 38] as const;
/** In tiles. */
const FACE_DEPTH = 0.18;
const PANEL_DEPTH = 0.34;

function isBuried({ layout }: Work, cell: Cell): boolean {
  for (const near of cellsOf(widened(spanning(cell), 1))) if (layout.isOpen(near)) return false;
  return true;
}

/** The map with a pixel for each cell, for when cells are too small for their pictures. */
export class Overview {
  readonly canvas = element("canvas");

  constructor(private readonly work: Work) {}

  update(rect: Rect): void {
    const { width, height } = this.work.layout;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      [this.canvas.width, this.canvas.height] = [width, height];
    }
    const pixels = new ImageData(...sizeOf(rect));
    let at = 0;
    for (const cell of cellsOf(rect)) {
      pixels.data.set(this.colourOf(cell), at);
      pixels.data[at + 3] = 255;
      at += 4;
    }
    this.canvas.getContext("2d")?.putImageData(pixels, rect[0], rect[1]);
  }

  private colourOf(cell: Cell): readonly number[] {
    const look = this.work.layout.look(cell);
    if (!look || (look.wall !== null && isBuried(this.work, cell))) return ROCK;
    const colour = this.work.thumbnails.get(look.wall ?? look.panel?.picture ?? look.floor)?.colour;
    return (colour ?? ROCK).map((channel) =>
      look.wall === null ? channel * 0.8 + 70 : channel * 0.6,
    );
  }
}

export class CellPainter {
  constructor(
    private readonly pen: Pen,
    private readonly work: Work,
    /** The surface whose heights are to show, even where they are 0. */
    private readonly surface: Surface | undefined,
  ) {}

  draw(rect: Rect, overview: Overview): void {
    const { pen, work } = this;
    if (pen.scale < PICTURES_FROM) {
      pen.context.imageSmoothingEnabled = pen.scale < 1;
      pen.context.drawImage(overview.canvas, ...pen.box(work.layout.bounds));
      pen.context.imageSmoothingEnabled = true;
      return;
    }
    pen.fill(pen.box(rect), `rgb(${ROCK.join()})`);
    const cells = Array.from(cellsOf(rect)).flatMap((cell): [Cell, Look][] => {
      const look = work.layout.look(cell);
      return look ? [[cell, look]] : [];
    });
    for (const [cell, look] of cells) this.drawGround(cell, look);
    this.drawGrid(rect);
    for (const [cell, look] of cells) this.drawDetails(cell, look);
  }

  private drawGround(cell: Cell, look: Look): void {
    const box = this.pen.box(spanning(cell));
    if (look.wall === null) {
      this.picture(look.floor, box);
      const strength = Math.min(0.18 + Math.abs(look.ground) * 0.14, 0.6);
      const tint = look.ground > 0 ? "255 196 90" : "70 140 255";
      this.pen.fill(box, look.ground === 0 ? "#fff6e42e" : `rgb(${tint} / ${strength})`);
    } else if (!isBuried(this.work, cell)) {
      this.picture(look.wall, box);
      this.pen.fill(box, "#0c0a1070");
    }
  }

  private drawGrid([left, top, right, bottom]: Rect): void {
    const { pen } = this;
    const [x, y, width, height] = pen.box([left, top, right, bottom]);
    const [colour, hair] = ["#8c829b30", 1 / devicePixelRatio];
    for (let column = left; column <= right; column++) {
      pen.fill([pen.box(spanning([column, top]))[0], y, hair, height], colour);
    }
    for (let row = top; row <= bottom; row++) {
      pen.fill([x, pen.box(spanning([left, row]))[1], width, hair], colour);
    }
  }

  private drawDetails(cell: Cell, look: Look): void {
    const { pen } = this;
    const middle = middleOf(cell);
    SIDES.forEach((side, index) => {
      const face = look.faces[index];
      if (face) this.drawFace(cell, side, face, look.wall === null);
      if (look.wall === null) this.drawEdge(cell, side, look);
    });
    if (look.panel) {
      const runsEast = STEPS[look.panel.slides][0] !== 0;
      const [across, down] = runsEast ? [0.5, PANEL_DEPTH / 2] : [PANEL_DEPTH / 2, 0.5];
      const box = pen.between(
        [middle[0] - across, middle[1] - down],
        [middle[0] + across, middle[1] + down],
      );
      this.picture(look.panel.picture, box);
      [pen.context.strokeStyle, pen.context.lineWidth] = [INK.parchment, 1];
      pen.context.strokeRect(...box);
    } else if (look.wall === null && look.solid) {
      pen.icon("close", middle, pen.scale * 0.8, "#0c0a1080");
    }
    if (look.stairs) {
      const degrees = DEGREES[look.stairs];
      pen.icon("right", advanced(middle, degrees, 0.3), pen.scale * 1.2, "#0c0a10b0", degrees);
    }
    if (look.lift) pen.fill(pen.box(spanning(cell)), `${INK.pink}60`);
    if (look.wall === null && look.top !== null) pen.icon("box", middle, pen.scale, "#f4ecdc50");
    if (pen.scale >= NUMBERS_FROM) this.drawHeight(cell);
  }

  /** The foot of a wall is a bright line, and the brink of a drop a dark one. */
  private drawEdge(cell: Cell, side: Side, look: Look): void {
    const next = this.work.layout.look(beside(cell, side));
    if (next?.wall !== null) this.pen.line(edgeOf(cell, side), "#f4ecdcd0", 1.5);
    else if (next.ground < look.ground) this.pen.line(edgeOf(cell, side), "#0c0a10c0", 1.5);
  }

  /** An inner face has a tick toward the side that it is seen from. */
  private drawFace(cell: Cell, side: Side, picture: string, isInner: boolean): void {
    const [from, to] = edgeOf(cell, side);
    const inward = (point: Point, tiles: number): Point => advanced(point, DEGREES[side], -tiles);
    const isFar = side === "east" || side === "south";
    const strip = isFar
      ? this.pen.between(inward(from, FACE_DEPTH), to)
      : this.pen.between(from, inward(to, FACE_DEPTH));
    this.picture(picture, strip);
    if (!isInner) return;
    const middle: Point = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    this.pen.line([from, to], INK.parchment, 2);
    this.pen.line([middle, inward(middle, 2 * FACE_DEPTH)], INK.parchment, 1.5);
  }

  /** A level stretch has its number only at its corners to the north-west. */
  private drawHeight(cell: Cell): void {
    const height = this.heightShownAt(cell);
    if (height === null || (height === 0 && !this.surface)) return;
    const goesOn = (side: Side): boolean => this.heightShownAt(beside(cell, side)) === height;
    if (goesOn("north") || goesOn("west")) return;
    const text = String(Number(height.toFixed(2))).replace(/^(-?)0\./, "$1.");
    const size = Math.min((this.pen.scale * 1.6) / Math.max(text.length, 3), 13);
    this.pen.text(text, middleOf(cell), size, INK.parchment);
  }

  private heightShownAt(cell: Cell): number | null {
    const look = this.work.layout.look(cell);
    const height = look ? heightOf(look, this.surface ?? "floor") : null;
    return height === null || isBuried(this.work, cell) ? null : height;
  }

  private picture(picture: string, box: ReturnType<Pen["box"]>): void {
    const thumbnail = this.work.thumbnails.get(picture);
    if (thumbnail) this.pen.context.drawImage(thumbnail.canvas, ...box);
  }
}
