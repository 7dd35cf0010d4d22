import { byId, element } from "../../common/dom";
import type { Offer } from "../../play/ui/notices";
import { iconButton } from "./swatch";

const PASSING_MS = 6000;

/** The editor's messages, which are always text. A new one takes the place of the last on its topic. */
export class Toasts {
  private readonly element = byId("toasts", HTMLElement);
  private readonly shown = new Map<string, HTMLElement>();

  /** A word of guidance, which goes by itself. */
  hint(message: string): void {
    this.pass(message, "status");
  }

  /** Why something was not done. It goes by itself. */
  refuse(message: string): void {
    this.pass(message, "alert");
  }

  /** News that stays until it is dismissed. */
  tell(topic: string, message: string, offer?: Offer): void {
    this.show(topic, message, "status", offer);
  }

  /** A failure, which stays until it is dismissed. */
  warn(topic: string, message: string, offer?: Offer): void {
    this.show(topic, message, "alert", offer);
  }

  dismiss(topic: string): void {
    this.shown.get(topic)?.remove();
    this.shown.delete(topic);
  }

  private pass(message: string, role: "status" | "alert"): void {
    const toast = this.show("passing", message, role);
    toast.classList.add("passing");
    setTimeout(() => toast.remove(), PASSING_MS);
  }

  private show(
    topic: string,
    message: string,
    role: "status" | "alert",
    offer?: Offer,
  ): HTMLElement {
    const text = message.charAt(0).toUpperCase() + message.slice(1);
    const toast = element("div", { className: "toast", role }, element("p", {}, text));
    if (offer) toast.append(element("button", { onclick: offer.act }, offer.label));
    toast.append(iconButton("close", "Dismiss", () => toast.remove()));
    this.dismiss(topic);
    this.shown.set(topic, toast);
    this.element.append(toast);
    return toast;
  }
}
