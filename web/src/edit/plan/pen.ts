import { ICON_GRID, iconPath, type IconName } from "../icons";
import type { Point, Rect } from "../protocol";
import type { Viewport } from "./viewport";

export const INK = {
  night: "#0c0a10",
  parchment: "#f4ecdc",
  brass: "#f0ba54",
  ember: "#ff5a48",
  verdigris: "#48d6be",
  sky: "#6cb4ff",
  violet: "#c79bff",
  green: "#6fe07a",
  pink: "#ff8fd0",
} as const;

type Box = [x: number, y: number, width: number, height: number];

/** Gives a canvas the device's pixels for a size in those of CSS, and draws in the latter. */
export function sizedContext(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  const [across, down] = [
    Math.round(width * devicePixelRatio),
    Math.round(height * devicePixelRatio),
  ];
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.lineCap = context.lineJoin = "round";
  return context;
}

/** Draws on the plan. Places are in tiles, and widths and radii in pixels. */
export class Pen {
  readonly context: CanvasRenderingContext2D;

  constructor(
    canvas: HTMLCanvasElement,
    readonly viewport: Viewport,
  ) {
    this.context = sizedContext(canvas, viewport.width, viewport.height);
  }

  /** Pixels for a cell. */
  get scale(): number {
    return this.viewport.scale;
  }

  /** The pixels between two points. Its edges are the device's, so that no seam shows. */
  between(from: Point, to: Point): Box {
    const sharp = (at: number): number => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const [[left, top], [right, bottom]] = [
      this.viewport.toScreen(from),
      this.viewport.toScreen(to),
    ];
    return [sharp(left), sharp(top), sharp(right) - sharp(left), sharp(bottom) - sharp(top)];
  }

  box([left, top, right, bottom]: Rect): Box {
    return this.between([left, top], [right + 1, bottom + 1]);
  }

  fill(box: Box, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillRect(...box);
  }

  frame(rect: Rect, colour: string, width: number): void {
    this.context.beginPath();
    this.context.rect(...this.box(rect));
    this.stroke(colour, width);
  }

  line(points: Point[], colour: string, width: number): void {
    this.context.beginPath();
    for (const point of points) this.context.lineTo(...this.viewport.toScreen(point));
    this.stroke(colour, width);
  }

  ring(at: Point, radius: number, colour: string, width: number): void {
    this.circle(at, radius);
    this.stroke(colour, width);
  }

  dot(at: Point, radius: number, colour: string): void {
    this.circle(at, radius);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  /** `degrees` turns it to the left. */
  icon(name: IconName, at: Point, side: number, colour: string, degrees = 0): void {
    const { context } = this;
    context.save();
    context.translate(...this.viewport.toScreen(at));
    context.rotate((-degrees * Math.PI) / 180);
    context.scale(side / ICON_GRID, side / ICON_GRID);
    context.translate(-ICON_GRID / 2, -ICON_GRID / 2);
    [context.strokeStyle, context.lineWidth] = [colour, 2.6];
    context.stroke(iconPath(name));
    context.restore();
  }

  /** With a dark edge, so that it can be read on any picture. */
  text(text: string, at: Point, size: number, colour: string): void {
    const { context } = this;
    context.font = `600 ${size}px system-ui, sans-serif`;
    [context.textAlign, context.textBaseline] = ["center", "middle"];
    [context.strokeStyle, context.lineWidth, context.fillStyle] = [INK.night, 3, colour];
    context.strokeText(text, ...this.viewport.toScreen(at));
    context.fillText(text, ...this.viewport.toScreen(at));
  }

  stroke(colour: string, width: number): void {
    [this.context.strokeStyle, this.context.lineWidth] = [colour, width];
    this.context.stroke();
  }

  private circle(at: Point, radius: number): void {
    this.context.beginPath();
    this.context.arc(...this.viewport.toScreen(at), radius, 0, 2 * Math.PI);
  }
}
