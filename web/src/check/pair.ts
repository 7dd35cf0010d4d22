import { byId } from "../common/dom";
import { messageOf } from "../common/errors";
import { readDropped, readPicked } from "../common/gathering";
import type { Given } from "../common/wasm";
import { Job } from "./job";
import { clearPictures, picturesOf } from "./pictures";

/** "Compare two pictures", which is `gridcast diff` for files that are dropped or picked. */
export class Pair {
  private readonly card = byId("pair", HTMLElement);
  private readonly text = byId("pair-text", HTMLElement);
  private readonly pictures = byId("pair-pictures", HTMLElement);
  /** A file that came alone, and waits for the other. */
  private held: Given | undefined;
  private job: Job | undefined;

  listen(): void {
    const zone = byId("drop-zone", HTMLElement);
    const hasFiles = (event: DragEvent): boolean =>
      event.dataTransfer?.types.includes("Files") ?? false;
    addEventListener("dragover", (event) => {
      if (zone.classList.toggle("over", hasFiles(event))) event.preventDefault();
    });
    addEventListener("dragleave", () => zone.classList.remove("over"));
    addEventListener("drop", (event) => {
      zone.classList.remove("over");
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      this.receive(readDropped(event.dataTransfer));
    });

    const input = byId("pick", HTMLInputElement);
    byId("pick-button", HTMLButtonElement).onclick = () => input.click();
    input.onchange = () => {
      this.receive(readPicked([...(input.files ?? [])]));
      // The same file can then be picked again.
      input.value = "";
    };
  }

  private receive(reading: Promise<Given[]>): void {
    this.job?.stop();
    this.say("working", "Reading…");
    reading.then(
      (files) => this.take(files),
      (fault: unknown) => this.say("failed", messageOf(fault)),
    );
  }

  private take(given: Given[]): void {
    const files = this.held && given.length === 1 ? [this.held, ...given] : given;
    const [first, second] = files;
    this.held = files.length === 1 ? first : undefined;
    if (first === undefined || files.length > 2) {
      this.say("failed", `Those are ${files.length} files, and the page compares two.`);
    } else if (second === undefined) {
      this.say("waiting", `${first.path} is the first. Now give the other.`);
    } else {
      this.compare(first, second);
    }
  }

  private compare(first: Given, second: Given): void {
    const names = `${first.path} and ${second.path}`;
    this.say("working", `Comparing ${names}…`);
    this.job?.stop();
    this.job = new Job({ kind: "pair", files: [first, second] }, (news) => {
      if (news.kind === "failed") this.say("failed", news.message);
      if (news.kind !== "paired") return;
      const { shown } = news;
      const isAlike = shown.pictures.length === 0;
      this.say(isAlike ? "alike" : "differs", `Between ${names}, ${shown.cause}.`);
      if (!isAlike) this.pictures.append(picturesOf(shown));
      this.card.scrollIntoView({ block: "nearest" });
    });
  }

  private say(state: "waiting" | "working" | "alike" | "differs" | "failed", text: string): void {
    this.card.dataset.state = state;
    this.text.textContent = text;
    this.text.classList.toggle("good", state === "alike");
    this.text.classList.toggle("bad", state === "failed");
    clearPictures(this.pictures);
    this.card.scrollIntoView({ block: "nearest" });
  }
}
