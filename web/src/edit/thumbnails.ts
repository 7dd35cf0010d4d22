import { element } from "../common/dom";
import type { LevelDocument } from "./wasm";

const SIDE = 64;
/** Neither a file's name, nor the key of a texture in the scene. */
const BUILT_IN_NAME = /^\w+$/;

export interface Thumbnail {
  canvas: HTMLCanvasElement;
  /** The mean of what is not transparent. */
  colour: [red: number, green: number, blue: number];
}

function meanColour(rgba: Uint8Array): Thumbnail["colour"] {
  const sum = (channel: number): number => {
    let total = 0;
    for (let at = 0; at < rgba.length; at += 4)
      total += (rgba[at + channel] ?? 0) * (rgba[at + 3] ?? 0);
    return total;
  };
  const weight = Math.max(sum(3) / 255, 1);
  return [sum(0) / weight, sum(1) / weight, sum(2) / weight];
}

/** Small copies of the level's pictures, each made when it is first needed. */
export class Thumbnails {
  private readonly made = new Map<string, Thumbnail | undefined>();
  private definitions = "";

  constructor(private readonly source: () => LevelDocument) {}

  /** None if there is no such picture. */
  get(picture: string): Thumbnail | undefined {
    if (!this.made.has(picture)) this.made.set(picture, this.make(picture));
    return this.made.get(picture);
  }

  /** An element that shows a picture. */
  show(picture: string | null | undefined): HTMLCanvasElement {
    const copy = element("canvas", { width: SIDE, height: SIDE, className: "thumbnail" });
    const thumbnail = picture ? this.get(picture) : undefined;
    if (thumbnail) copy.getContext("2d")?.drawImage(thumbnail.canvas, 0, 0);
    return copy;
  }

  /**
   * Follows a new load of the level. Built-in pictures are slow to make, so they are kept for as long
   * as `definitions`, which is all that could give their names another meaning, stays the same.
   */
  refresh(definitions: string): void {
    for (const [picture, thumbnail] of this.made) {
      const isKept = thumbnail && definitions === this.definitions && BUILT_IN_NAME.test(picture);
      if (!isKept) this.made.delete(picture);
    }
    this.definitions = definitions;
  }

  private make(picture: string): Thumbnail | undefined {
    let rgba: Uint8Array<ArrayBuffer>;
    try {
      rgba = this.source().thumbnail(picture, SIDE);
    } catch {
      return undefined;
    }
    const canvas = element("canvas", { width: SIDE, height: SIDE });
    const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer), SIDE);
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return { canvas, colour: meanColour(rgba) };
  }
}
