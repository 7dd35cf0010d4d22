import type { Feature, PaletteEntry } from "./protocol";
import { Signal } from "./signal";

/** What any picture can be painted as. */
export const COATS = ["wall", "floor", "ceiling"] as const;
export type Coat = (typeof COATS)[number];

export function coatOf(feature: Feature): Coat | undefined {
  return COATS.find((coat) => coat === feature.class);
}

/** What was last chosen from the palette. */
export class Brush {
  readonly changed = new Signal();
  entry: PaletteEntry = {
    name: "brick",
    group: "wall",
    picture: "brick",
    feature: { class: "wall", kind: "brick" },
  };
  /** The last picture of each sort, for rooms and thin walls. With none, the level's own serves. */
  readonly pictures: { wall: string; floor?: string; ceiling?: string } = { wall: "brick" };

  get feature(): Feature {
    return this.entry.feature;
  }

  take(entry: PaletteEntry): void {
    this.entry = entry;
    const coat = coatOf(entry.feature);
    if (coat && entry.feature.kind) this.pictures[coat] = entry.feature.kind;
    this.changed.send();
  }

  /** The same picture, on another surface. */
  featureAs(surface: string): Feature {
    return surface === this.feature.class
      ? this.feature
      : { class: surface, kind: this.feature.kind };
  }

  setCoat(coat: Coat): void {
    this.take({ ...this.entry, feature: this.featureAs(coat) });
  }

  /** Lets go of pictures that the level does not have, as after a change of level. */
  keepOnly(exists: (picture: string) => boolean): void {
    const usual = new Brush();
    for (const coat of COATS) {
      const picture = this.pictures[coat];
      if (picture === undefined || picture === "sky" || exists(picture)) continue;
      Object.assign(this.pictures, { [coat]: usual.pictures[coat] });
    }
    if (this.entry.group === "own" && !exists(this.entry.name)) this.entry = usual.entry;
    this.changed.send();
  }
}
