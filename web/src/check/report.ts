import { byId } from "../common/dom";
import { download } from "../common/download";

/** The text that a visitor copies and sends on. */
export class Report {
  private readonly text = byId("report", HTMLPreElement);
  private readonly copied = byId("copied", HTMLElement);

  constructor() {
    byId("copy", HTMLButtonElement).onclick = () => void this.copy();
    byId("download", HTMLButtonElement).onclick = () =>
      download("gridcast-check.txt", new Blob([this.text.textContent], { type: "text/plain" }));
  }

  restart(): void {
    this.text.replaceChildren();
    this.add(navigator.userAgent);
  }

  add(lines: string): void {
    this.text.append(`${lines}\n`);
    this.copied.textContent = "";
  }

  private async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.text.textContent);
      this.copied.textContent = "Copied.";
    } catch {
      // There is no clipboard on plain http, nor in most frames within another site.
      getSelection()?.selectAllChildren(this.text);
      this.copied.textContent = "The browser refused, so the report is selected for you to copy.";
    }
  }
}
