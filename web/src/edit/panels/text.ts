import { byId } from "../../common/dom";
import type { Gesture, Work } from "../work";

const PAUSE_MS = 300;

/** The map's own text, which can be typed in like any other part of the editor. */
export class TextPanel {
  private readonly area = byId("text", HTMLTextAreaElement);
  private gesture: Gesture | undefined;
  private timer: number | undefined;

  constructor(private readonly work: Work) {
    this.area.oninput = () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.commit(), PAUSE_MS);
    };
    this.area.onblur = () => {
      this.commit();
      this.gesture = undefined;
    };
    work.changed.listen(({ errors: [first] }) => {
      const place = first?.line ? `Line ${first.line}: ` : "";
      byId("text-error", HTMLElement).textContent = first ? place + first.message : "";
    });
  }

  show(): void {
    const text = this.work.ask({ op: "text" });
    if (this.timer === undefined && this.area.value !== text) this.area.value = text;
  }

  /** Lines count from 1. */
  selectLine(number: number): void {
    this.show();
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
    this.area.scrollTop = (this.area.scrollHeight * (number - 3)) / lines.length;
  }

  private commit(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    (this.gesture ??= this.work.gesture()).add({ edit: "text", text: this.area.value });
  }
}
