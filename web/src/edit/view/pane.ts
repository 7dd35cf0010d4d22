import { byId } from "../../common/dom";
import { messageOf } from "../../common/errors";
import { Surface } from "../../play/surface";
import type { Desk } from "../desk";
import { sizedContext } from "../plan/pen";
import type { Picked } from "../protocol";
import type { Selected } from "../selection";
import { oncePerFrame } from "../signal";
import type { EditorWasm, Viewer } from "../wasm";
import { Outliner, type Corner } from "./marks";

/** The most pixels that one thread of a CPU is given to draw. */
const MOST_CPU_PIXELS = 450_000;

/** The level as the game draws it. A frame is drawn only when something has changed. */
export class ViewPane {
  readonly element = byId("view", HTMLElement);
  /** The frame's pixels for each of CSS. */
  private density = 1;
  private isLit = true;
  private isStale = true;
  private hovered: Selected | undefined;
  private readonly marks = byId("view-marks", HTMLCanvasElement);
  private readonly redraw = oncePerFrame(() => this.draw());

  private constructor(
    private readonly desk: Desk,
    readonly viewer: Viewer,
  ) {
    const { work, camera, selection } = desk;
    const [fly, light] = [byId("fly", HTMLButtonElement), byId("light", HTMLButtonElement)];
    work.changed.listen(() => this.outdate());
    camera.moved.listen(() => {
      fly.ariaPressed = String(camera.isFlying);
      this.hovered = undefined;
      this.outdate();
    });
    selection.changed.listen(this.redraw);
    new ResizeObserver(() => this.outdate()).observe(this.element);

    fly.onclick = () => camera.setFlying(!camera.isFlying);
    light.onclick = () => {
      this.isLit = !this.isLit;
      light.ariaPressed = String(this.isLit);
      this.outdate();
    };
    byId("to-start", HTMLButtonElement).onclick = () => camera.goToStart();
  }

  static async open(desk: Desk, wasm: EditorWasm, renderer: string): Promise<ViewPane> {
    const surface = new Surface();
    byId("view-frame", HTMLElement).append(surface.canvas);
    const page = { newCanvas: () => surface.renew(), present: surface.present.bind(surface) };
    return new ViewPane(desk, await wasm.openViewer(page, renderer));
  }

  pick({ clientX, clientY }: MouseEvent): Picked | undefined {
    const { left, top } = this.element.getBoundingClientRect();
    const pixel = (offset: number): number => Math.max(Math.floor(offset * this.density), 0);
    const found = this.viewer.pick(
      this.desk.work.document,
      pixel(clientX - left),
      pixel(clientY - top),
    );
    return (JSON.parse(found) as Picked | null) ?? undefined;
  }

  hover(hovered: Selected | undefined): void {
    if (JSON.stringify(hovered) !== JSON.stringify(this.hovered)) this.redraw();
    this.hovered = hovered;
  }

  private outdate(): void {
    this.isStale = true;
    this.redraw();
  }

  private draw(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    if (this.isStale) this.drawFrame(width, height);
    const context = sizedContext(this.marks, width, height);
    context.clearRect(0, 0, width, height);
    const outliner = new Outliner(context, this.desk, (corner) => this.project(corner));
    if (this.hovered) outliner.drawHovered(this.hovered);
    if (this.desk.selection.current) outliner.drawSelected(this.desk.selection.current);
  }

  private drawFrame(width: number, height: number): void {
    const { viewer, desk } = this;
    const most = viewer.isOnGpu ? Infinity : Math.sqrt(MOST_CPU_PIXELS / (width * height));
    this.density = Math.min(devicePixelRatio, most);
    const pixels = (side: number): number => Math.max(Math.round(side * this.density), 1);
    this.isStale = false;
    try {
      viewer.aim(desk.camera.pose, pixels(width), pixels(height), this.isLit);
      if (!viewer.draw(desk.work.document)) this.outdate();
      document.body.dataset.renderer = viewer.isOnGpu ? "gpu" : "cpu";
    } catch (fault) {
      desk.toasts.refuse(`The 3D view cannot be drawn: ${messageOf(fault)}`);
    }
  }

  private project(corner: Corner): [number, number] | undefined {
    const [x, y] = this.viewer.project(this.desk.work.document, ...corner) ?? [];
    return x === undefined || y === undefined ? undefined : [x / this.density, y / this.density];
  }
}
