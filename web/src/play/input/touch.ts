import { byId } from "../../common/dom";
import type { Runner } from "../runner";
import type { Screen } from "../screen";
import { click, holdAction, holdKey, look, slideMap, walk, type Finger } from "./fingers";
import type { PointerLock } from "./pointer-lock";

/** The touch controls show on a phone, and elsewhere from a touch until the next click. */
function followPointerKind(): void {
  const { classList } = document.body;
  classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerup", (event) => classList.toggle("touch", isFinger(event)));
}

function isFinger(event: PointerEvent): boolean {
  return event.pointerType !== "mouse";
}

export function listenToTouch(runner: Runner, screen: Screen, lock: PointerLock): void {
  const stage = byId("stage", HTMLElement);
  const stick = byId("stick", HTMLDivElement);
  const fingers = new Map<number, { finger: Finger; control: HTMLElement | null }>();

  const fingerFor = (event: PointerEvent, control: HTMLElement | null): Finger => {
    const { action, key } = control?.dataset ?? {};
    if (action !== undefined) return holdAction(runner, action, event);
    if (key !== undefined) return holdKey(runner, key);
    if (control === stick) return walk(runner, stick, event);
    const isOnPicture = screen.element.contains(event.target as Node);
    if (isOnPicture && runner.game?.showsMap) return slideMap(runner, screen, event);
    if (runner.game?.wantsPointer) return look(runner, event);
    return isOnPicture ? click(runner, screen, event) : {};
  };

  stage.addEventListener("pointerdown", (event) => {
    const control = (event.target as Element).closest<HTMLElement>("#touch button, #stick");
    if (!runner.game || (!isFinger(event) && !control)) return;
    // This also keeps the browser from sending the touch again as a mouse's click.
    event.preventDefault();
    screen.focus();
    lock.doWithout();
    control?.classList.add("held");
    fingers.set(event.pointerId, { finger: fingerFor(event, control), control });
  });

  addEventListener("pointermove", (event) => fingers.get(event.pointerId)?.finger.move?.(event));
  for (const ending of ["pointerup", "pointercancel"] as const) {
    addEventListener(ending, (event) => {
      const { finger, control } = fingers.get(event.pointerId) ?? {};
      fingers.delete(event.pointerId);
      control?.classList.remove("held");
      finger?.lift?.(ending === "pointerup" ? event : undefined);
    });
  }

  // A tap that opens the menu must not also click the link that appears under the finger.
  stage.addEventListener("touchend", (event) => {
    if (runner.game && event.cancelable) event.preventDefault();
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  followPointerKind();
}
