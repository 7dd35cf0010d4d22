import { byId } from "../../common/dom";
import type { Offer } from "./notices";

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

/** Covers the screen while there is no game to show. */
export class Curtain {
  private readonly element = byId("curtain", HTMLElement);
  private readonly text = byId("curtain-text", HTMLParagraphElement);
  private readonly progress = byId("curtain-progress", HTMLProgressElement);
  private readonly button = byId("curtain-button", HTMLButtonElement);

  /** Takes counts of bytes. It says nothing once the first loading is over. */
  showProgress(loaded: number, total?: number): void {
    if (this.progress.hidden) return;
    const whole = total === undefined ? "" : ` of ${megabytes(total)}`;
    this.text.textContent = `Loading ${megabytes(loaded)}${whole} MB`;
    if (total !== undefined) this.progress.value = loaded / total;
  }

  lift(): void {
    this.element.hidden = true;
    this.progress.hidden = true;
  }

  drop(mode: "ended" | "failed", message: string, offer: Offer): void {
    document.body.dataset.mode = mode;
    delete document.body.dataset.fit;
    this.text.role = "alert";
    this.text.textContent = message;
    this.text.classList.toggle("bad", mode === "failed");
    this.progress.hidden = true;
    this.button.textContent = offer.label;
    this.button.onclick = offer.act;
    this.button.hidden = false;
    this.element.hidden = false;
    this.button.focus({ preventScroll: true });
  }
}
