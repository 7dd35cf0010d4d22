import type { IconName } from "../icons";
import type { Cell, Picked, Point, Rect, Side, Surface } from "../protocol";

/** Where the user is pointing on the plan. */
export interface Pointer {
  at: Point;
  cell: Cell;
  /** How far down the page it is, in pixels. */
  down: number;
  /** How near a handle it must be, in tiles. */
  reach: number;
  isShifted: boolean;
  /** Whether Alt is held, for finer steps. */
  isFine: boolean;
}

/** What is drawn over the plan to show what a tool is about to do. */
export interface Ghost {
  rect?: Rect;
  line?: [Point, Point];
  /** The side that the line is seen from. */
  facing?: Side;
  label?: string;
}

/** From a press until its release. It is moved to where it was pressed at once. */
export interface Drag<Where = Pointer> {
  move(pointer: Where): Ghost | undefined;
  end?(): void;
  /** Takes back what it has done. */
  cancel?(): void;
}

export type Lever = Pick<Pointer, "down" | "isFine">;

export interface Tool {
  name: string;
  icon: IconName;
  /** The letter that chooses it. */
  key: string;
  /** How to use it, in a line. */
  hint: string;
  /** The surface whose heights the plan is to show, even where they are 0. */
  surface?: Surface;
  options?(): Node[];
  hover?(pointer: Pointer): Ghost | undefined;
  press(pointer: Pointer): Drag | undefined;
  /** Takes a click in the 3D view. Without this, the click selects. */
  click?(picked: Picked, isShifted: boolean): void;
  /** Takes a press in the 3D view. Without this, a drag there looks around. */
  grab?(picked: Picked, lever: Lever): Drag<Lever> | undefined;
  /** Forgets anything that is half done. */
  reset?(): void;
}

/** Has `work` done only when its argument differs from the last. */
export function whenChanged<Value>(work: (value: Value) => unknown): (value: Value) => void {
  let last: string | undefined;
  return (value) => {
    const next = JSON.stringify(value);
    if (next !== last) work(value);
    last = next;
  };
}
