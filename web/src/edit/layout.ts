import { SIDES, beside, cellsOf, holds, isSame } from "./geometry";
import type { Cell, Change, Look, PlanThing, Rect, Ref, Side, Surface } from "./protocol";

/** More could not be told apart, and a small map can ask for millions. */
const MOST_WIRES = 1000;

/** The page's copy of what the level holds, which follows the document's changes. */
export class Layout {
  width = 0;
  height = 0;
  things: PlanThing[] = [];
  private looks: (Look | undefined)[] = [];

  get bounds(): Rect {
    return [0, 0, this.width - 1, this.height - 1];
  }

  follow({ whole, size, plan }: Change): void {
    if (whole && plan) {
      [this.width, this.height] = size;
      this.looks = new Array<Look | undefined>(this.width * this.height);
      this.things = [];
    }
    if (!plan) return;
    let index = 0;
    for (const [x, y] of cellsOf(plan.rect)) {
      this.looks[y * this.width + x] = plan.looks[plan.cells[index++] ?? 0];
    }
    this.things = this.things.filter(({ ref }) => !holds(plan.rect, ref.cell)).concat(plan.things);
  }

  look([x, y]: Cell): Look | undefined {
    return x >= 0 && x < this.width ? this.looks[y * this.width + x] : undefined;
  }

  isOpen(cell: Cell): boolean {
    return this.look(cell)?.wall === null;
  }

  /** Whether a block has a face on that side which can be seen, or an open cell an inner face. */
  hasFace(cell: Cell, side: Side): boolean {
    const look = this.look(cell);
    if (!look) return false;
    return look.wall === null
      ? Boolean(look.faces[SIDES.indexOf(side)])
      : this.isOpen(beside(cell, side));
  }

  thingsIn(cell: Cell): PlanThing[] {
    return this.things.filter(({ ref }) => isSame(ref.cell, cell));
  }

  thing(ref: Ref | undefined): PlanThing | undefined {
    return ref && this.thingsIn(ref.cell).find((thing) => thing.ref.index === ref.index);
  }

  /** Each wire's two ends. Of a lift or a plate that fills many cells, one cell stands for all. */
  wires(): [PlanThing, PlanThing][] {
    const senders = leaders(this.things.filter(({ targets }) => targets.length > 0));
    const named = new Map<string | null, PlanThing[]>();
    for (const thing of leaders(this.things.filter(({ id }) => id !== null))) {
      const group = named.get(thing.id) ?? [];
      named.set(thing.id, group);
      group.push(thing);
    }
    const wires: [PlanThing, PlanThing][] = [];
    for (const from of senders) {
      for (const id of from.targets) {
        for (const to of named.get(id) ?? [])
          if (wires.push([from, to]) >= MOST_WIRES) return wires;
      }
    }
    return wires;
  }
}

/** Those that have none of their like to the north or the west. */
function leaders(things: PlanThing[]): PlanThing[] {
  const keyAt = (thing: PlanThing, cell: Cell): string =>
    [thing.class, thing.id, thing.targets, cell].join();
  const all = new Set(things.map((thing) => keyAt(thing, thing.ref.cell)));
  const follows = (thing: PlanThing, side: Side): boolean =>
    all.has(keyAt(thing, beside(thing.ref.cell, side)));
  return things.filter((thing) => !follows(thing, "north") && !follows(thing, "west"));
}

/** None if the cell has no such surface. */
export function heightOf(look: Look, surface: Surface): number | null {
  const isBlock = look.wall !== null;
  if (surface === "wall") return isBlock ? look.ground : null;
  if (isBlock) return null;
  return { floor: look.ground, ceiling: look.ceiling_height, top: look.top }[surface];
}
