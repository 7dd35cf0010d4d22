import type { Cell, Point, Rect, Side } from "./protocol";

export const SIDES: Side[] = ["north", "east", "south", "west"];
export const STEPS: Record<Side, Cell> = {
  north: [0, -1],
  east: [1, 0],
  south: [0, 1],
  west: [-1, 0],
};
export const DEGREES: Record<Side, number> = { north: 90, east: 0, south: 270, west: 180 };
export const OPPOSITE: Record<Side, Side> = {
  north: "south",
  east: "west",
  south: "north",
  west: "east",
};

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function snap(value: number, step: number): number {
  return Math.round(value / step) * step;
}

export function cellAt([x, y]: Point): Cell {
  return [Math.floor(x), Math.floor(y)];
}

export function middleOf([x, y]: Cell): Point {
  return [x + 0.5, y + 0.5];
}

export function beside([x, y]: Cell, side: Side): Cell {
  return [x + STEPS[side][0], y + STEPS[side][1]];
}

export function isSame(one: Point, other: Point): boolean {
  return one[0] === other[0] && one[1] === other[1];
}

export function distance(one: Point, other: Point): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

export function advanced([x, y]: Point, degrees: number, tiles: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return [x + Math.cos(radians) * tiles, y - Math.sin(radians) * tiles];
}

/** From 0 up to 360, with 0 to the east and 90 to the north. */
export function headingTo(from: Point, to: Point): number {
  return ((Math.atan2(from[1] - to[1], to[0] - from[0]) * 180) / Math.PI + 360) % 360;
}

export function sideToward(from: Point, to: Point): Side {
  const [east, south] = [to[0] - from[0], to[1] - from[1]];
  if (Math.abs(east) >= Math.abs(south)) return east < 0 ? "west" : "east";
  return south < 0 ? "north" : "south";
}

/** The two ends of one side of a cell. */
export function edgeOf([x, y]: Cell, side: Side): [Point, Point] {
  const [left, top] = [side === "east" ? x + 1 : x, side === "south" ? y + 1 : y];
  const runsEast = side === "north" || side === "south";
  return [[left, top], runsEast ? [left + 1, top] : [left, top + 1]];
}

export function spanning([x, y]: Cell, [otherX, otherY]: Cell = [x, y]): Rect {
  return [Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY)];
}

export function cornerOf([left, top]: Rect): Cell {
  return [left, top];
}

export function sizeOf([left, top, right, bottom]: Rect): [number, number] {
  return [right - left + 1, bottom - top + 1];
}

export function isOneCell([left, top, right, bottom]: Rect): boolean {
  return left === right && top === bottom;
}

export function holds([left, top, right, bottom]: Rect, [x, y]: Cell): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function shifted([left, top, right, bottom]: Rect, [east, south]: Cell): Rect {
  return [left + east, top + south, right + east, bottom + south];
}

export function widened([left, top, right, bottom]: Rect, cells: number): Rect {
  return [left - cells, top - cells, right + cells, bottom + cells];
}

export function union(one: Rect, other: Rect): Rect {
  const [left, top] = [Math.min(one[0], other[0]), Math.min(one[1], other[1])];
  return [left, top, Math.max(one[2], other[2]), Math.max(one[3], other[3])];
}

export function overlap(one: Rect, other: Rect): Rect | undefined {
  const [left, top] = [Math.max(one[0], other[0]), Math.max(one[1], other[1])];
  const [right, bottom] = [Math.min(one[2], other[2]), Math.min(one[3], other[3])];
  return left <= right && top <= bottom ? [left, top, right, bottom] : undefined;
}

/** By rows. */
export function* cellsOf([left, top, right, bottom]: Rect): Generator<Cell> {
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) yield [x, y];
}
