import { cellAt, clamp, sizeOf } from "../geometry";
import type { Point, Rect } from "../protocol";
import { Signal } from "../signal";

/** Pixels for a cell. */
const SCALES = [0.4, 128] as const;
const MOST_FITTED_SCALE = 44;

/** Which part of the map the plan shows. Its pixels are those of CSS. */
export class Viewport {
  readonly changed = new Signal();
  width = 1;
  height = 1;
  /** Pixels for a cell. */
  scale = 1;
  private middle: Point = [0, 0];

  get cells(): Rect {
    return [...cellAt(this.toMap([0, 0])), ...cellAt(this.toMap([this.width, this.height]))];
  }

  toScreen([x, y]: Point): Point {
    const { middle, scale } = this;
    return [(x - middle[0]) * scale + this.width / 2, (y - middle[1]) * scale + this.height / 2];
  }

  toMap([x, y]: Point): Point {
    const { middle, scale } = this;
    return [(x - this.width / 2) / scale + middle[0], (y - this.height / 2) / scale + middle[1]];
  }

  fit(rect: Rect): void {
    const [columns, rows] = sizeOf(rect);
    const scale = Math.min(this.width / (columns + 1), this.height / (rows + 1));
    this.scale = clamp(scale, SCALES[0], MOST_FITTED_SCALE);
    this.centre([rect[0] + columns / 2, rect[1] + rows / 2]);
  }

  centre(point: Point): void {
    this.middle = point;
    this.changed.send();
  }

  /** Moves the map by so many pixels. */
  pan(right: number, down: number): void {
    this.centre([this.middle[0] - right / this.scale, this.middle[1] - down / this.scale]);
  }

  /** What is at the pixel `about` stays there. */
  zoom(factor: number, about: Point = [this.width / 2, this.height / 2]): void {
    const fixed = this.toMap(about);
    this.scale = clamp(this.scale * factor, ...SCALES);
    const [x, y] = this.toScreen(fixed);
    this.pan(about[0] - x, about[1] - y);
  }

  /** Pans no further than it must to show a point, with a cell's room around it. */
  reveal(point: Point): void {
    const [x, y] = this.toScreen(point);
    const within = (at: number, side: number): number => clamp(at, this.scale, side - this.scale);
    const [right, down] = [within(x, this.width) - x, within(y, this.height) - y];
    if (right !== 0 || down !== 0) this.pan(right, down);
  }
}
