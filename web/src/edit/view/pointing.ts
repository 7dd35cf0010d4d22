import type { Desk } from "../desk";
import { clamp } from "../geometry";
import { wheelPixels } from "../plan/pointing";
import { selectedBy } from "../selection";
import type { Drag, Lever } from "../tools/tool";
import type { Toolbox } from "../tools/toolbox";
import { showReadout } from "../ui/readout";
import type { ViewPane } from "./pane";

/** A press that moves further than this, in pixels, is a drag. */
const SLIP = 6;
const DEGREES_PER_PIXEL = 0.25;
const WHEEL_PIXELS_PER_TILE = 200;
/** A longer step could pass through a wall. */
const LONGEST_STEP = 0.6;

function leverOf({ clientY, altKey }: PointerEvent): Lever {
  return { down: clientY, isFine: altKey };
}

/** The mouse and fingers on the 3D view. A click works the tool, and a drag looks around. */
export function listenToView(desk: Desk, pane: ViewPane, toolbox: Toolbox): void {
  const { element } = pane;
  const { camera, selection } = desk;
  let held: { last: PointerEvent; isDragged: boolean; drag?: Drag<Lever> } | undefined;

  element.onpointerdown = (event) => {
    if (held) return;
    element.setPointerCapture(event.pointerId);
    element.focus({ preventScroll: true });
    const picked = event.button === 0 ? pane.pick(event) : undefined;
    const drag = picked && toolbox.current.grab?.(picked, leverOf(event));
    held = { last: event, isDragged: false, drag };
    pane.hover(undefined);
  };

  element.onpointermove = (event) => {
    if (!held) {
      const picked = pane.pick(event);
      pane.hover(picked && selectedBy(picked, desk.work));
    }
    if (held?.last.pointerId !== event.pointerId) return;
    const [right, down] = [event.clientX - held.last.clientX, event.clientY - held.last.clientY];
    held.isDragged ||= Math.hypot(right, down) > SLIP;
    if (!held.isDragged) return;
    held.last = event;
    if (held.drag) showReadout(held.drag.move(leverOf(event))?.label, event);
    else camera.turn(-right * DEGREES_PER_PIXEL, -down / element.clientHeight);
  };

  element.onpointerup = element.onpointercancel = (event) => {
    if (held?.last.pointerId !== event.pointerId) return;
    const { isDragged, drag } = held;
    held = undefined;
    showReadout(undefined);
    if (event.type === "pointercancel") drag?.cancel?.();
    if (event.type === "pointercancel" || drag || isDragged || event.button !== 0) return;
    const picked = pane.pick(event);
    if (picked && toolbox.current.click) toolbox.current.click(picked, event.shiftKey);
    else selection.set(picked && selectedBy(picked, desk.work));
  };

  element.onpointerleave = () => pane.hover(undefined);
  element.oncontextmenu = (event) => event.preventDefault();
  const walk = (event: WheelEvent): void => {
    event.preventDefault();
    camera.step(
      clamp(-wheelPixels(event) / WHEEL_PIXELS_PER_TILE, -LONGEST_STEP, LONGEST_STEP),
      0,
      0,
    );
  };
  element.addEventListener("wheel", walk, { passive: false });
}
