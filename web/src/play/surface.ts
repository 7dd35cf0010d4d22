import { element } from "../common/dom";

/** One game's canvas. It stays out of the page until the game has opened. */
export class Surface {
  canvas = element("canvas");

  renew(): HTMLCanvasElement {
    const canvas = element("canvas");
    this.canvas.replaceWith(canvas);
    this.canvas = canvas;
    return canvas;
  }

  present(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, height: number): void {
    const { canvas } = this;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    const context = canvas.getContext("2d", { alpha: false });
    context?.putImageData(new ImageData(rgba, width, height), 0, 0);
  }
}
