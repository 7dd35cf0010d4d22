import { byId } from "../../common/dom";
import type { Runner } from "../runner";

/** The player would rather go on with the game that they have. It is no fault. */
export class Declined extends Error {}

/** Throws `Declined` unless no play would be lost, or the player agrees to lose it. */
export async function askToLeave({ game }: Runner): Promise<void> {
  if (!game?.wouldLosePlay) return;
  const dialog = byId("leaving", HTMLDialogElement);
  game.openMenu();
  if (document.pointerLockElement) document.exitPointerLock();
  dialog.returnValue = "";
  dialog.showModal();
  // The page waits for the player now, and not they for it.
  document.body.ariaBusy = "false";
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  document.body.ariaBusy = "true";
  if (dialog.returnValue !== "leave") throw new Declined();
}

/** Has the browser ask before the tab is closed or leaves. A page around ours decides for itself. */
export function guardTab(runner: Runner): void {
  if (window.parent !== window) return;
  addEventListener("beforeunload", (event) => {
    if (runner.game?.wouldLosePlay) event.preventDefault();
  });
}
