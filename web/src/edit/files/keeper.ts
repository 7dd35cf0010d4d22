import { byId } from "../../common/dom";
import { messageOf } from "../../common/errors";
import type { Toasts } from "../ui/toasts";
import type { Work } from "../work";
import { Drafts, type Label } from "./drafts";
import { tabNotes } from "./tab-notes";

/** The pause after which a change is stored. It is longer for a project that is slow to copy. */
const PAUSE_MS = 150;
const BYTES_PER_MS = 20_000;

function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** A field gives up what has been typed in it as it loses the focus. */
function commitTyping(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.blur();
  field.focus({ preventScroll: true });
}

/** Has a reload open the user's work, and not the link or the map that the page began with. */
export function forgetAddress(): void {
  const address = new URL(location.href);
  address.hash = "";
  address.searchParams.delete("map");
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** Stores each change of the open project, and says so if it cannot. */
export class Keeper {
  readonly drafts = new Drafts();
  /** The last snapshot that was made, whether or not it was stored. */
  snapshot: Uint8Array | undefined;
  /** The drafts that the next one is to replace: the stored one, and any that is on its way. */
  private keys: string[] = [];
  /** The project's revision when it was last handed to the browser. */
  private revision: number;
  private hasFailed = false;
  private timer: number | undefined;
  private writing: Promise<void> = Promise.resolve();
  private readonly otherTabs = new BroadcastChannel("gridcast-editor");

  /** `download` is offered when storage fails. */
  constructor(
    private readonly work: Work,
    private readonly toasts: Toasts,
    private readonly download: () => void,
  ) {
    this.revision = work.state.revision;
    work.changed.listen(({ revision }) => {
      if (revision === this.revision) return;
      if (!this.hasFailed) this.showState("Saving…");
      clearTimeout(this.timer);
      const pause = PAUSE_MS + (this.snapshot?.length ?? 0) / BYTES_PER_MS;
      this.timer = window.setTimeout(() => void this.flush(), pause);
    });
    const leave = (): void => {
      commitTyping();
      void this.flush();
    };
    document.addEventListener("visibilitychange", leave);
    addEventListener("pagehide", leave);
    addEventListener("beforeunload", (event) => {
      leave();
      if (this.hasFailed) event.preventDefault();
    });
    this.otherTabs.onmessage = ({ data: replaced }: MessageEvent<string[]>) => {
      if (!replaced.some((key) => this.owns(key))) return;
      const message =
        "Another tab has changed this level. If you go on here, both versions are kept, under Open.";
      toasts.tell("tabs", message);
    };
  }

  owns(key: string): boolean {
    return this.keys.includes(key);
  }

  /** The draft that this tab had before a reload, or else the newest. */
  async lastDraft(): Promise<Label | undefined> {
    const labels = await this.drafts.labels();
    const own = tabNotes.read("drafts");
    return labels.find(({ key }) => own.split(" ").includes(key)) ?? labels[0];
  }

  /** Follows the opening of a project. One that is from no draft is stored once it has changed. */
  begin(draft?: Label): void {
    [this.revision, this.hasFailed, this.snapshot] = [this.work.state.revision, false, undefined];
    this.setKeys(draft ? [draft.key] : []);
    this.showState(draft ? "Saved in this browser" : "");
    this.toasts.dismiss("tabs");
  }

  /** Stores what has changed, and says whether all is safe. */
  async flush(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.work.state.revision !== this.revision || this.hasFailed) this.store();
    await this.writing;
    return !this.hasFailed;
  }

  /** Stores the project as it is, whether or not it has changed. */
  store(): void {
    const label = { key: newKey(), name: this.work.name(), savedAt: Date.now() };
    const earlier = this.keys;
    [this.revision, this.snapshot] = [this.work.state.revision, this.work.document.snapshot()];
    this.setKeys([...earlier, label.key]);
    this.writing = this.drafts.store(label, this.snapshot, earlier).then(
      () => this.noteStored(earlier),
      (fault: unknown) => {
        this.setKeys(this.keys.filter((key) => key !== label.key));
        if (!this.hasFailed) this.warn(fault);
        this.hasFailed = true;
      },
    );
  }

  warn(fault: unknown): void {
    const message = `Your work is not being saved: ${messageOf(fault)}. Download it before you leave.`;
    this.toasts.warn("storage", message, { label: "Download it", act: this.download });
    this.showState("Not saved", true);
  }

  private noteStored(earlier: string[]): void {
    this.setKeys(this.keys.filter((key) => !earlier.includes(key)));
    this.otherTabs.postMessage(earlier);
    this.hasFailed = false;
    this.toasts.dismiss("storage");
    if (this.keys.length === 1 && this.timer === undefined) this.showState("Saved in this browser");
    forgetAddress();
  }

  private setKeys(keys: string[]): void {
    this.keys = keys;
    tabNotes.write("drafts", keys.join(" "));
  }

  private showState(text: string, isBad = false): void {
    const state = byId("saved", HTMLElement);
    state.textContent = text;
    state.classList.toggle("bad", isBad);
  }
}
