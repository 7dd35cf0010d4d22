import { byId } from "../../common/dom";
import type { Clipboard } from "../clipboard";
import type { Desk } from "../desk";
import { ZOOM_STEP, type PlanPane } from "../plan/pane";
import type { Pointing } from "../plan/pointing";
import type { Toolbox } from "../tools/toolbox";
import { isSteeringKey } from "../view/steering";
import { isForPage } from "./keys";

interface Parts {
  desk: Desk;
  toolbox: Toolbox;
  plan: PlanPane;
  pointing: Pointing;
  clipboard: Clipboard;
}

/** The buttons that keys press. */
const BUTTONS: Record<string, string> = {
  "ctrl+z": "undo",
  "ctrl+shift+z": "redo",
  "ctrl+y": "redo",
  "ctrl+s": "download",
  "ctrl+o": "open",
  p: "play",
  "shift+p": "play-here",
  f: "fly",
  "0": "zoom-fit",
  "?": "open-help",
};
/** These work even while a field is being typed in. */
const EVERYWHERE = ["ctrl+s", "ctrl+o"];

function chordOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const isShifted = shiftKey && /^[a-z]$/i.test(key);
  return `${ctrlKey || metaKey ? "ctrl+" : ""}${isShifted ? "shift+" : ""}${key.toLowerCase()}`;
}

export function listenToShortcuts({ desk, toolbox, plan, pointing, clipboard }: Parts): void {
  const { selection, work } = desk;
  const acts = new Map<string, () => void>([
    ["ctrl+a", () => selection.set({ rect: work.layout.bounds })],
    ["delete", () => clipboard.delete()],
    ["backspace", () => clipboard.delete()],
    ["+", () => plan.viewport.zoom(ZOOM_STEP)],
    ["=", () => plan.viewport.zoom(ZOOM_STEP)],
    ["-", () => plan.viewport.zoom(1 / ZOOM_STEP)],
    ["escape", () => selection.set(undefined)],
  ]);
  for (const tool of toolbox.tools) acts.set(tool.key.toLowerCase(), () => toolbox.choose(tool));
  for (const [chord, id] of Object.entries(BUTTONS))
    acts.set(chord, () => byId(id, HTMLButtonElement).click());

  addEventListener("keydown", (event) => {
    const chord = chordOf(event);
    if (event.altKey || !(isForPage(event) || EVERYWHERE.includes(chord))) return;
    if (
      chord === " " &&
      !(event.target as Element).matches("button:focus-visible, input, summary")
    ) {
      pointing.isPanning = true;
      event.preventDefault();
    }
    if (chord === "escape") toolbox.current.reset?.();
    if (pointing.isDragging) {
      if (chord === "escape") pointing.cancel();
      return;
    }
    const act = acts.get(chord);
    if (!act || (isSteeringKey(event) && !chord.startsWith("ctrl+"))) return;
    event.preventDefault();
    // A field takes its value as it loses the focus.
    if (!isForPage(event)) plan.element.focus();
    act();
  });
  addEventListener("keyup", ({ key }) => (pointing.isPanning &&= key !== " "));
  addEventListener("blur", () => (pointing.isPanning = false));

  for (const type of ["copy", "cut"] as const) {
    document.addEventListener(type, (event) => {
      const clip = isForPage(event) && !getSelection()?.toString() ? clipboard[type]() : undefined;
      if (clip === undefined) return;
      event.clipboardData?.setData("text/plain", clip);
      event.preventDefault();
    });
  }
  document.addEventListener("paste", (event) => {
    if (!isForPage(event) || event.clipboardData?.files.length) return;
    event.preventDefault();
    clipboard.paste(pointing.hovered, event.clipboardData?.getData("text/plain") || undefined);
  });
}
