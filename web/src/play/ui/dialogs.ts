import { byId } from "../../common/dom";
import type { Follower } from "../runner";
import type { Screen } from "../screen";
import type { Notices } from "./notices";

/** Opens each dialog from the buttons that name it in `data-opens`. */
export class Dialogs implements Follower {
  constructor(
    private readonly screen: Screen,
    notices: Notices,
  ) {
    for (const button of document.querySelectorAll<HTMLElement>("[data-opens]")) {
      const dialog = byId(button.dataset.opens ?? "", HTMLDialogElement);
      button.addEventListener("click", () => {
        // All that is outside an open dialog is out of reach.
        dialog.querySelector("header")?.after(notices.element);
        dialog.showModal();
      });
      dialog.addEventListener("click", (event) => {
        const isOnBackdrop = event.target === dialog;
        if (isOnBackdrop || (event.target as Element).matches("[data-closes]")) dialog.close();
      });
      dialog.addEventListener("close", () => {
        byId("stage", HTMLElement).after(notices.element);
        screen.focus();
      });
    }
  }

  began(): void {
    this.close();
  }

  close(): void {
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    // A frame must not take the keyboard from the page around it.
    if (document.hasFocus()) this.screen.focus();
  }
}
