import type { Game } from "../../common/wasm";
import type { Follower } from "../runner";

/** The game's names for the buttons of the W3C's standard layout, in its order. */
// prettier-ignore
const BUTTONS = [
  "PadSouth", "PadEast", "PadWest", "PadNorth",
  "LeftBumper", "RightBumper", "LeftTrigger", "RightTrigger",
  "PadSelect", "PadStart", "LeftStickPress", "RightStickPress",
  "PadUp", "PadDown", "PadLeft", "PadRight",
];
/** Each axis's negative half and positive half. */
const AXES = [
  ["LeftStickLeft", "LeftStickRight"],
  ["LeftStickUp", "LeftStickDown"],
  ["RightStickLeft", "RightStickRight"],
  ["RightStickUp", "RightStickDown"],
] as const;
/** On a pad of unknown layout, any further axis may be a trigger that rests at one end. */
const SURE_AXES = 2;
const PRESSED = 0.5;

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may be denied them, and so is a page that is not on https.
    return [];
  }
}

/** Each control's travel, on whichever pad it is greatest. */
function readTravels(): Map<string, number> {
  const travels = new Map<string, number>();
  const note = (control: string, travel: number): void => {
    travels.set(control, Math.max(travel, travels.get(control) ?? 0));
  };
  for (const { buttons, axes, mapping } of connected()) {
    BUTTONS.forEach((control, index) => note(control, buttons[index]?.value ?? 0));
    const known = mapping === "standard" ? AXES : AXES.slice(0, SURE_AXES);
    known.forEach(([less, more], index) => {
      note(less, -(axes[index] ?? 0));
      note(more, axes[index] ?? 0);
    });
  }
  return travels;
}

/** Tells the game what has moved on any gamepad. Unplugging one releases its controls. */
export class Gamepads implements Follower {
  private travels = new Map<string, number>();

  constructor(private readonly onPress: () => void) {}

  beforeFrame(game: Game): void {
    const [before, now] = [this.travels, readTravels()];
    this.travels = now;
    for (const control of new Set([...before.keys(), ...now.keys()])) {
      const [was, travel] = [before.get(control) ?? 0, now.get(control) ?? 0];
      if (was < PRESSED && travel >= PRESSED) this.onPress();
      if (travel !== was) game.pad(control, travel);
    }
  }
}
