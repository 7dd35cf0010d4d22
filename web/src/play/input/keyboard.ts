import type { Runner } from "../runner";
import type { Attention } from "./attention";
import type { PointerLock } from "./pointer-lock";

export function listenToKeyboard(runner: Runner, attention: Attention, lock: PointerLock): void {
  document.addEventListener("keydown", (event) => {
    const { game } = runner;
    // macOS sends no release for a key that went down with Cmd.
    if (!game || !attention.isOnGame || event.metaKey) return;
    const isEscape = event.code === "Escape";
    if (isEscape && lock.wasJustLost) return;
    if (isEscape) lock.doWithout();

    const isUsed = game.key(event.code, true, event.repeat);
    // The browser keeps its own shortcuts.
    if (!isUsed || event.ctrlKey) return;
    event.preventDefault();
    if (!event.repeat) lock.take();
  });
  document.addEventListener("keyup", (event) => runner.game?.key(event.code, false, false));
}
