import { byId, element } from "../../common/dom";

const MOST_SHOWN = 3;
const MOST_LOGGED = 200;

/** A button that goes with a message. */
export interface Offer {
  label: string;
  act: () => void;
}

/** The page's messages, which are always text. Each stays until it is dismissed. */
export class Notices {
  readonly element = byId("notices", HTMLDivElement);
  private readonly log = byId("log", HTMLPreElement);
  private readonly shown = new Map<string, HTMLElement>();
  private heard: string[] | undefined;

  /** Adds a line to the log alone, as the desktop would write it to standard error. */
  note(message: string): void {
    console.info(message);
    this.heard?.push(message);
    this.log.append(`${message}\n`);
    if (this.log.childNodes.length > MOST_LOGGED) this.log.firstChild?.remove();
  }

  /** Returns the lines that are added to the log while some work is done. */
  async notesDuring(work: () => Promise<void>): Promise<string[]> {
    const heard: string[] = [];
    this.heard = heard;
    try {
      await work();
      return heard;
    } finally {
      this.heard = undefined;
    }
  }

  say(message: string): void {
    this.show(message, "status");
  }

  warn(message: string, offer?: Offer): void {
    this.show(message, "alert", offer);
  }

  clear(): void {
    for (const message of this.shown.keys()) this.dismiss(message);
  }

  private show(message: string, role: "status" | "alert", offer?: Offer): void {
    const notice = element("div", { className: "notice", role }, element("p", {}, message));
    if (offer) notice.append(element("button", { onclick: offer.act }, offer.label));
    notice.append(element("button", { onclick: () => this.dismiss(message) }, "Dismiss"));

    this.dismiss(message);
    this.shown.set(message, notice);
    this.element.append(notice);
    for (const old of [...this.shown.keys()].slice(0, -MOST_SHOWN)) this.dismiss(old);
    if (this.element.closest("dialog")) notice.scrollIntoView({ block: "nearest" });
  }

  private dismiss(message: string): void {
    this.shown.get(message)?.remove();
    this.shown.delete(message);
  }
}
