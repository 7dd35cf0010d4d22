import { byId } from "../common/dom";
import type { NewsOf } from "./news";

/** The body has these as `data-state` and `data-verdict`. */
type State = "running" | "done" | "stopped" | "failed" | "unavailable";
type Verdict = "none" | "exact" | "differs";

/** The card at the top, which says how the check stands. */
export class Summary {
  private readonly heading = byId("verdict", HTMLElement);
  private readonly text = byId("verdict-text", HTMLElement);
  private readonly fault = byId("fault", HTMLElement);
  private readonly adapterLine = byId("adapter-line", HTMLElement);
  private readonly software = byId("software", HTMLElement);
  private readonly working = byId("working", HTMLElement);
  private readonly progress = byId("progress", HTMLProgressElement);
  private readonly doing = byId("doing", HTMLElement);
  /** One button both stops and starts, so that it keeps the keyboard's focus. */
  readonly button = byId("run", HTMLButtonElement);
  private verdict: Verdict = "none";
  private isSoftware = false;

  begin(): void {
    this.adapterLine.hidden = this.software.hidden = true;
    this.judge("none", "Checking…", "The first views are slow, while the shaders are compiled.");
    this.showProgress({ doing: "Looking for an adapter", done: 0, total: 1 });
    this.enter("running");
  }

  showAdapter({ name, isSoftware }: NewsOf<"adapter">): void {
    byId("adapter", HTMLElement).textContent = name;
    this.isSoftware = isSoftware;
    this.adapterLine.hidden = false;
    this.software.hidden = !isSoftware;
  }

  showProgress({ doing, done, total }: Omit<NewsOf<"progress">, "kind">): void {
    this.progress.value = done / total;
    this.doing.textContent = `${doing}…`;
  }

  /** One view that differs settles the matter, however the check ends. */
  showDifference(): void {
    if (this.verdict === "none") this.judge("differs", "Some pixels differ", "They are below.");
  }

  showVerdict({ text, isExact }: NewsOf<"verdict">): void {
    const subject = this.isSoftware ? "This software adapter" : "Your GPU";
    if (isExact) this.judge("exact", `${subject} draws the exact bytes`, `${text}.`);
    else this.judge("differs", "Some pixels differ", `${text}.`);
  }

  showUnavailable(reason: string): void {
    const comfort = "The game still runs here, on the CPU.";
    this.judge("none", "There is no WebGPU to check", `${reason} ${comfort}`);
    this.enter("unavailable");
  }

  finish(): void {
    this.enter("done");
  }

  /** An early end leaves standing any verdict that there is. */
  cutShort(state: "stopped" | "failed", message: string): void {
    if (this.verdict === "none") this.judge("none", "There is no verdict", "");
    this.enter(state, message);
  }

  private judge(verdict: Verdict, heading: string, text: string): void {
    document.body.dataset.verdict = this.verdict = verdict;
    this.heading.textContent = heading;
    this.text.textContent = text;
  }

  private enter(state: State, fault = ""): void {
    document.body.dataset.state = state;
    this.fault.textContent = fault;
    this.fault.classList.toggle("bad", state === "failed");
    this.working.hidden = state !== "running";
    this.button.textContent = state === "running" ? "Stop" : "Check again";
    this.button.hidden = false;
  }
}
