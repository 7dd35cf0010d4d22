import type { Runner } from "../runner";
import type { Screen } from "../screen";
import type { PointerLock } from "./pointer-lock";

/** What the game takes for one notch of a wheel. */
const NOTCH_PIXELS = 50;
/** `MouseEvent.button` of Back, after which comes Forward. */
const BACK_BUTTON = 3;

/** Browsers give a notch as 3 lines or as 50 to 120 pixels, and a touchpad's glide in small steps. */
function scrolled(delta: number, { deltaMode }: WheelEvent): number {
  const pixels = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? Math.abs(delta) : NOTCH_PIXELS;
  return Math.sign(delta) * Math.min(pixels, NOTCH_PIXELS);
}

export function listenToMouse(runner: Runner, screen: Screen, lock: PointerLock): void {
  const { element } = screen;

  element.addEventListener("mousedown", (event) => {
    const { game } = runner;
    if (!game) return;
    event.preventDefault();
    screen.focus();
    if (!lock.isLocked) game.pointAt(...screen.placeOf(event));
    // The click that takes the pointer is not a shot.
    const isForLock = lock.isWaiting || (game.wantsPointer && !lock.isLocked && !lock.isForbidden);
    if (!isForLock) game.button(event.button, true);
    lock.take();
  });

  addEventListener("mouseup", (event) => {
    runner.game?.button(event.button, false);
    if (event.target instanceof Node && element.contains(event.target)) {
      if (event.button >= BACK_BUTTON) event.preventDefault();
    }
  });

  element.addEventListener("mousemove", (event) => {
    if (lock.isLocked || lock.isForbidden) runner.game?.look(event.movementX, event.movementY);
    if (!lock.isLocked) runner.game?.pointAt(...screen.placeOf(event));
  });

  const onWheel = (event: WheelEvent): void => {
    // With Ctrl it is the browser's zoom.
    if (event.ctrlKey) return;
    event.preventDefault();
    runner.game?.scroll(scrolled(event.deltaX, event), scrolled(event.deltaY, event));
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}
