// What one finger does, from when it lands until it lifts.

import type { Runner } from "../runner";
import type { Screen } from "../screen";

export interface Finger {
  move?(event: PointerEvent): void;
  /** `undefined` means that the system took the touch away. */
  lift?(event: PointerEvent | undefined): void;
}

/** A mouse's counts for each CSS pixel of a drag. A sweep across a phone turns about half way round. */
const TURN_COUNTS = 3.5;
const PITCH_COUNTS = 1.5;
const REPEAT_DELAY_MS = 400;
const REPEAT_MS = 90;
/** In CSS pixels. The stick's rim is full walking speed, and well past the rim is a run. */
const STICK_RADIUS = 44;
const RUN_RADIUS = 66;

export function look(runner: Runner, landing: PointerEvent): Finger {
  let last = landing;
  return {
    move(event) {
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      runner.game?.look(right * TURN_COUNTS, down * PITCH_COUNTS);
      last = event;
    },
  };
}

export function slideMap(runner: Runner, screen: Screen, landing: PointerEvent): Finger {
  let last = screen.placeOf(landing);
  return {
    move(event) {
      const now = screen.placeOf(event);
      runner.game?.slideMap(now[0] - last[0], now[1] - last[1]);
      last = now;
    },
  };
}

/** Clicks where the finger lifts, so that it can slide to the right row of a menu first. */
export function click(runner: Runner, screen: Screen, landing: PointerEvent): Finger {
  const point = (event: PointerEvent): void => runner.game?.pointAt(...screen.placeOf(event));
  point(landing);
  return {
    move: point,
    lift(event) {
      if (!event) return;
      point(event);
      runner.game?.button(0, true);
      runner.game?.button(0, false);
    },
  };
}

/** Holds an action. The same finger can aim meanwhile, unless the action is one of the map's. */
export function holdAction(runner: Runner, action: string, landing: PointerEvent): Finger {
  runner.game?.action(action, 1);
  const aiming = action.startsWith("map_") ? {} : look(runner, landing);
  return { ...aiming, lift: () => runner.game?.action(action, 0) };
}

/** Holds one of the keys that work the menus, which cannot be rebound. */
export function holdKey(runner: Runner, code: string): Finger {
  const repeat = (): void => {
    runner.game?.key(code, true, true);
    timer = setTimeout(repeat, REPEAT_MS);
  };
  let timer = setTimeout(repeat, REPEAT_DELAY_MS);
  runner.game?.key(code, true, false);
  return {
    lift() {
      clearTimeout(timer);
      runner.game?.key(code, false, false);
    },
  };
}

/** Walks with a stick whose centre is wherever the finger landed. */
export function walk(runner: Runner, zone: HTMLElement, landing: PointerEvent): Finger {
  const push = (right: number, down: number): void => {
    const distance = Math.hypot(right, down);
    const reach = Math.max(distance, STICK_RADIUS);
    const [x, y] = [right / reach, down / reach];
    const strengths = { step_right: x, step_left: -x, back: y, forward: -y };
    for (const [action, strength] of Object.entries(strengths)) {
      runner.game?.action(action, Math.max(strength, 0));
    }
    runner.game?.action("run", Number(distance > RUN_RADIUS));
    zone.style.setProperty("--knob", `${x * STICK_RADIUS}px ${y * STICK_RADIUS}px`);
  };
  const { left, top } = zone.getBoundingClientRect();
  zone.style.setProperty("--stick-x", `${landing.clientX - left}px`);
  zone.style.setProperty("--stick-y", `${landing.clientY - top}px`);
  return {
    move: (event) => push(event.clientX - landing.clientX, event.clientY - landing.clientY),
    lift() {
      push(0, 0);
      zone.removeAttribute("style");
    },
  };
}
