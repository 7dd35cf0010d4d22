import { DEGREES, OPPOSITE, SIDES, advanced, beside, cellAt, clamp, middleOf } from "./geometry";
import type { Cell, Point, Side } from "./protocol";
import { Signal } from "./signal";
import type { Pose } from "./wasm";
import type { Work } from "./work";

const LEVEL_HORIZON = 0.5;
const HORIZONS = [-0.5, 1.5] as const;
const MOST_HEIGHT = 32;
/** How far off the map it may fly, in tiles. */
const MARGIN = 16;
/** How near a walk may bring it to a wall. */
const BODY_RADIUS = 0.2;
/** The highest wall or roof that it steps onto. */
const STEP_HEIGHT = 0.3;
/** How far it stands back from a cell that it is sent to, if there is room. */
const VIEWING_CELLS = 3;

/** The eye of the 3D view. It walks on the ground and through doors, or flies through anything. */
export class Camera {
  readonly moved = new Signal();
  at: Point = [0, 0];
  degrees = 0;
  feet = 0;
  isFlying = false;
  private horizon = LEVEL_HORIZON;

  constructor(private readonly work: Work) {
    work.entered.listen(() => this.goToStart());
    work.shifted.listen(([east, south]) => this.put([this.at[0] + east, this.at[1] + south]));
    work.changed.listen(() => this.settle());
    this.goToStart();
  }

  get pose(): Pose {
    return Float64Array.of(...this.at, this.degrees, this.feet, this.horizon);
  }

  get isInWall(): boolean {
    return this.isWall(this.at);
  }

  goToStart(): void {
    const [x, y, degrees, feet] = this.work.state.start;
    [this.isFlying, this.feet, this.horizon] = [false, feet, LEVEL_HORIZON];
    this.put([x, y], degrees);
  }

  put([x, y]: Point, degrees = this.degrees): void {
    const { width, height } = this.work.layout;
    this.at = [clamp(x, -MARGIN, width + MARGIN), clamp(y, -MARGIN, height + MARGIN)];
    this.degrees = ((degrees % 360) + 360) % 360;
    this.settle();
    this.moved.send();
  }

  /** `up` is in frame heights. */
  turn(leftDegrees: number, up: number): void {
    this.horizon = clamp(this.horizon + up, ...HORIZONS);
    this.put(this.at, this.degrees + leftDegrees);
  }

  /** In tiles. To rise or sink is to fly. */
  step(forward: number, right: number, up: number): void {
    this.isFlying ||= up !== 0;
    this.feet = clamp(this.feet + up, -MOST_HEIGHT, MOST_HEIGHT);
    const goal = advanced(advanced(this.at, this.degrees, forward), this.degrees - 90, right);
    let [x, y] = this.at;
    const isFree = this.isFlying || this.isWall([x, y]);
    const ahead = (from: number, to: number): number => to + Math.sign(to - from) * BODY_RADIUS;
    if (isFree || !this.isWall([ahead(x, goal[0]), y])) x = goal[0];
    if (isFree || !this.isWall([x, ahead(y, goal[1])])) y = goal[1];
    this.put([x, y]);
  }

  setFlying(isFlying: boolean): void {
    this.isFlying = isFlying;
    this.put(this.at);
  }

  /** Stands back from a cell and faces it, from the given side or from the one with most room. */
  lookAt(cell: Cell, from?: Side): void {
    const roomTo = (side: Side): number => {
      let [room, next] = [0, beside(cell, side)];
      const isClear = (): boolean =>
        this.work.layout.isOpen(next) && !this.work.layout.look(next)?.panel;
      for (; room < VIEWING_CELLS && isClear(); room++) next = beside(next, side);
      return room;
    };
    const side = from ?? SIDES.reduce((best, next) => (roomTo(next) > roomTo(best) ? next : best));
    [this.isFlying, this.feet, this.horizon] = [false, 0, LEVEL_HORIZON];
    this.put(advanced(middleOf(cell), DEGREES[side], roomTo(side)), DEGREES[OPPOSITE[side]]);
  }

  private isWall(point: Point): boolean {
    const look = this.work.layout.look(cellAt(point));
    return !look || (look.wall !== null && look.ground > this.feet + STEP_HEIGHT);
  }

  private settle(): void {
    const look = this.work.layout.look(cellAt(this.at));
    if (this.isFlying || !look || this.isWall(this.at)) return;
    this.feet = look.top !== null && look.top <= this.feet + STEP_HEIGHT ? look.top : look.ground;
  }
}
