import { byId } from "../common/dom";

/**
 * The part of the page that holds the canvas. The style sheet alone sizes it, so the size of a frame
 * can never feed back into the room for the next.
 */
export class Screen {
  readonly element = byId("screen", HTMLDivElement);
  private pixelRatio = 0;

  /** `isExact` gives each pixel of the frame one pixel of the device, with nothing over it. */
  show(canvas: HTMLCanvasElement, fixedSize: Uint32Array | undefined, isExact: boolean): void {
    this.element.replaceChildren(canvas);
    const [width, height] = fixedSize ?? [];
    this.element.style.setProperty("--frame-width", width?.toString() ?? null);
    this.element.style.setProperty("--frame-height", height?.toString() ?? null);
    document.body.dataset.fit = !fixedSize ? "fill" : isExact ? "exact" : "scale";
  }

  /** The width and height in device pixels, with the edges rounded as the browser rounds them. */
  measure(): [number, number] {
    if (this.pixelRatio !== devicePixelRatio) {
      this.pixelRatio = devicePixelRatio;
      this.element.style.setProperty("--pixel-ratio", devicePixelRatio.toString());
    }
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    const snap = (edge: number): number => Math.round(edge * devicePixelRatio);
    return [snap(right) - snap(left), snap(bottom) - snap(top)];
  }

  /** Where an event is, from 0 to 1 across and down the canvas. */
  placeOf({ clientX, clientY }: MouseEvent): [number, number] {
    const box = (this.element.firstElementChild ?? this.element).getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  }

  focus(): void {
    this.element.focus({ preventScroll: true });
  }
}
