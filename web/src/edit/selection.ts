import { cornerOf, isOneCell, overlap, shifted, spanning } from "./geometry";
import type { Cell, Picked, Rect, Ref, Side } from "./protocol";
import { Signal } from "./signal";
import type { Work } from "./work";

/** Some cells. If it is one, it may be narrowed to one of its faces or its features. */
export interface Selected {
  rect: Rect;
  face?: Side;
  feature?: Ref;
  /** Whether it was the ceiling that was clicked. */
  isCeiling?: boolean;
}

export function selectedBy({ cell, part, face, feature }: Picked, { layout }: Work): Selected {
  return {
    rect: spanning(cell),
    face: part === "wall" ? (face ?? undefined) : undefined,
    feature: layout.thing(feature ?? undefined)?.ref,
    isCeiling: part === "ceiling",
  };
}

export class Selection {
  readonly changed = new Signal();
  current: Selected | undefined;

  constructor(private readonly work: Work) {
    work.entered.listen(() => this.set(undefined));
    work.shifted.listen((by) => {
      this.set(this.current && { rect: shifted(this.current.rect, by) });
    });
  }

  /** The selected cell, if there is just one. */
  get cell(): Cell | undefined {
    return this.current && isOneCell(this.current.rect) ? cornerOf(this.current.rect) : undefined;
  }

  /** What is off the map is left out. */
  set(selected: Selected | undefined): void {
    const rect = selected && overlap(selected.rect, this.work.layout.bounds);
    this.current = rect && { ...selected, rect };
    this.changed.send();
  }

  setFeature(feature: Ref): void {
    this.set({ rect: spanning(feature.cell), feature });
  }
}
