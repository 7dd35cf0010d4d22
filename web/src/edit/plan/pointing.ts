import { byId } from "../../common/dom";
import type { Desk } from "../desk";
import { cellAt, distance, spanning } from "../geometry";
import type { Cell, Point } from "../protocol";
import type { Drag, Pointer } from "../tools/tool";
import type { Toolbox } from "../tools/toolbox";
import { showReadout } from "../ui/readout";
import type { PlanPane } from "./pane";

/** In pixels: how near a handle a press must be, and how far a click may slip. */
const MOUSE_REACH = 8;
const FINGER_REACH = 18;
const SLIP = 4;
const WHEEL_PIXELS_TO_DOUBLE = 350;
const WHEEL_LINE_PIXELS = 30;
const RIGHT_BUTTON = 2;

export function wheelPixels({ deltaY, deltaMode }: WheelEvent): number {
  return deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * WHEEL_LINE_PIXELS;
}

/** The mouse and fingers on the plan. One works the tool, and two or another button move the map. */
export class Pointing {
  /** The cell that the mouse is over. */
  hovered: Cell | undefined;
  /** While Space is held, a drag moves the map. */
  isPanning = false;
  private readonly pressed = new Map<number, Point>();
  private drag: Drag | undefined;
  private isMovingMap = false;
  private travel = 0;

  constructor(
    private readonly desk: Desk,
    private readonly pane: PlanPane,
    private readonly toolbox: Toolbox,
  ) {
    const { element } = pane;
    element.onpointerdown = (event) => this.press(event);
    element.onpointermove = (event) => this.move(event);
    element.onpointerup = (event) => this.release(event);
    element.onpointercancel = (event) => {
      this.pressed.delete(event.pointerId);
      this.cancel();
    };
    element.onpointerleave = () => this.leave();
    element.oncontextmenu = (event) => event.preventDefault();
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  get isDragging(): boolean {
    return this.drag !== undefined;
  }

  cancel(): void {
    this.drag?.cancel?.();
    this.drag = undefined;
    this.leave();
  }

  private pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.pane.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private pointerOf(event: PointerEvent): Pointer {
    const { viewport } = this.pane;
    const at = viewport.toMap(this.pixelOf(event));
    const reach = (event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH) / viewport.scale;
    const { clientY: down, shiftKey: isShifted, altKey: isFine } = event;
    return { at, cell: cellAt(at), down, reach, isShifted, isFine };
  }

  private press(event: PointerEvent): void {
    this.pane.element.setPointerCapture(event.pointerId);
    // A field that is being typed in takes its value now, before the selection changes.
    this.pane.element.focus({ preventScroll: true });
    this.pressed.set(event.pointerId, this.pixelOf(event));
    this.travel = 0;
    this.isMovingMap = this.pressed.size > 1 || event.button !== 0 || this.isPanning;
    this.cancel();
    if (this.isMovingMap) return;
    this.drag = this.toolbox.current.press(this.pointerOf(event));
    this.move(event);
  }

  private move(event: PointerEvent): void {
    if (this.isMovingMap && this.pressed.has(event.pointerId)) {
      this.moveMap(event.pointerId, this.pixelOf(event));
      return;
    }
    if (this.pressed.has(event.pointerId)) this.pressed.set(event.pointerId, this.pixelOf(event));
    const pointer = this.pointerOf(event);
    const ghost = this.drag
      ? this.drag.move(pointer)
      : (this.toolbox.current.hover?.(pointer) ?? { rect: spanning(pointer.cell) });
    this.hovered = this.desk.work.layout.look(pointer.cell) && pointer.cell;
    this.pane.showGhost(ghost);
    showReadout(ghost?.label, event);
    byId("whereabouts", HTMLElement).textContent = this.hovered?.join(", ") ?? "";
  }

  private moveMap(id: number, to: Point): void {
    const from = this.pressed.get(id) ?? to;
    const [other] = [...this.pressed].filter(([each]) => each !== id).map(([, at]) => at);
    this.pressed.set(id, to);
    this.travel += distance(from, to);
    const share = 1 / this.pressed.size;
    this.pane.viewport.pan((to[0] - from[0]) * share, (to[1] - from[1]) * share);
    if (!other) return;
    const between: Point = [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2];
    this.pane.viewport.zoom(distance(to, other) / Math.max(distance(from, other), 1), between);
  }

  private release(event: PointerEvent): void {
    if (!this.pressed.delete(event.pointerId)) return;
    if (event.button === RIGHT_BUTTON && this.travel < SLIP)
      this.desk.camera.put(this.pointerOf(event).at);
    const { drag } = this;
    this.drag = undefined;
    drag?.end?.();
    this.leave();
  }

  private leave(): void {
    if (this.drag) return;
    this.hovered = undefined;
    this.pane.showGhost(undefined);
    showReadout(undefined);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    const pixels = wheelPixels(event) * (event.ctrlKey && Math.abs(event.deltaY) < 50 ? 4 : 1);
    this.pane.viewport.zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), this.pixelOf(event));
  }
}
