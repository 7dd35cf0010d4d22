import { byId, element } from "../../common/dom";
import { messageOf } from "../../common/errors";
import type { Given } from "../../common/wasm";
import { Flags } from "../../play/flags";
import { SiteFiles } from "../../play/site-files";
import { iconButton } from "../ui/swatch";
import type { Toasts } from "../ui/toasts";
import type { EditorWasm, LevelDocument } from "../wasm";
import type { Work } from "../work";
import type { Label } from "./drafts";
import { forgetAddress, type Keeper } from "./keeper";
import { tabNotes } from "./tab-notes";

/** How the fragment of a shared link begins. */
export const LINK_PREFIX = "#level=";

interface Parts {
  wasm: EditorWasm;
  work: Work;
  keeper: Keeper;
  toasts: Toasts;
}

/** Opens a project in place of the last, which stays among the drafts. A failure changes nothing. */
export class Opener {
  private readonly dialog = byId("opening", HTMLDialogElement);

  constructor(private readonly parts: Parts) {
    const { wasm } = parts;
    byId("open", HTMLButtonElement).onclick = () => void this.showDialog();
    byId("new", HTMLButtonElement).onclick = () => void this.open(() => wasm.LevelDocument.blank());
    for (const button of this.dialog.querySelectorAll<HTMLElement>("[data-map]")) {
      button.onclick = () => void this.openMap(button.dataset.map ?? "");
    }
    addEventListener("hashchange", () => void this.openLink());
  }

  /** Opens what the address names, or else what was edited last. Says whether that is the user's own. */
  async begin(): Promise<boolean> {
    const { keeper, wasm } = this.parts;
    const last = await keeper.lastDraft().catch((fault: unknown) => keeper.warn(fault));
    const map = new Flags(location.search).get("map");
    if (await this.openLink()) return false;
    if (map && (await this.openMap(map))) return false;
    if (!last || !(await this.resume(last))) await this.open(() => wasm.LevelDocument.blank());
    return true;
  }

  async openFiles(files: Given[]): Promise<void> {
    if (await this.open(() => this.parts.wasm.LevelDocument.fromFiles(files)))
      this.parts.keeper.store();
  }

  /** A draft that stopped the editor as it opened is passed over once, or no reload could help. */
  private async resume(draft: Label): Promise<boolean> {
    if (tabNotes.read("opening") === draft.key) {
      tabNotes.write("opening", "");
      this.parts.toasts.warn(
        "unopened",
        `${draft.name} did not open last time. It is still under Open.`,
      );
      return false;
    }
    tabNotes.write("opening", draft.key);
    const isOpen = await this.openDraft(draft);
    // This comes after the first frame's drawing, which was asked for as the draft opened.
    requestAnimationFrame(() => {
      if (document.body.dataset.mode !== "failed") tabNotes.write("opening", "");
    });
    return isOpen;
  }

  private async openLink(): Promise<boolean> {
    const { wasm, toasts } = this.parts;
    if (!location.hash.startsWith(LINK_PREFIX)) return false;
    const text = location.hash.slice(LINK_PREFIX.length);
    if (!(await this.open(() => wasm.LevelDocument.fromLink(text), "The link cannot be opened")))
      return false;
    const act = (): void => byId("play", HTMLButtonElement).click();
    const message = "This level was shared with you. Your own work is untouched, under Open.";
    toasts.tell("opened", message, { label: "Play it", act });
    return true;
  }

  private openMap(map: string): Promise<boolean> {
    return this.open(async () => {
      const site = new SiteFiles(new Flags().with({ map }), []);
      await site.fetchMap(() => undefined);
      const page = { fetchNow: (path: string) => site.read(path) };
      return this.parts.wasm.LevelDocument.fromSite(page, site.flags.get("map") ?? map);
    });
  }

  private openDraft(draft: Label): Promise<boolean> {
    const { keeper, wasm } = this.parts;
    const read = async (): Promise<LevelDocument> =>
      wasm.LevelDocument.fromSnapshot(await keeper.drafts.load(draft));
    return this.open(read, `${draft.name} cannot be opened`, draft);
  }

  private async open(
    read: () => LevelDocument | Promise<LevelDocument>,
    failure = "That cannot be opened",
    draft?: Label,
  ): Promise<boolean> {
    const { work, keeper, toasts } = this.parts;
    const isChosen = this.dialog.open;
    this.dialog.close();
    let opened: LevelDocument;
    try {
      opened = await read();
    } catch (fault) {
      toasts.warn("unopened", `${failure}: ${messageOf(fault)}`);
      return false;
    }
    if (
      !(await keeper.flush()) &&
      !confirm(`${work.name()} is not saved. Leave it, and lose it?`)
    ) {
      opened.free();
      return false;
    }
    work.open(opened);
    keeper.begin(draft);
    if (isChosen) forgetAddress();
    toasts.dismiss("opened");
    const { losses } = work.ask({ op: "project" });
    if (losses.length > 0 && !draft)
      toasts.tell("opened", `Not all of it could be kept:\n${losses.join("\n")}`);
    return true;
  }

  private async showDialog(): Promise<void> {
    this.parts.toasts.dismiss("unopened");
    await this.listDrafts();
    this.dialog.showModal();
  }

  private async listDrafts(): Promise<void> {
    const { keeper } = this.parts;
    await keeper.flush();
    const labels = await keeper.drafts.labels().catch(() => []);
    byId("drafts", HTMLElement).replaceChildren(...labels.map((draft) => this.itemFor(draft)));
  }

  private itemFor(draft: Label): Node {
    const { keeper } = this.parts;
    const when = new Date(draft.savedAt).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const words = [element("span", {}, draft.name), element("small", { className: "muted" }, when)];
    if (keeper.owns(draft.key))
      return element("li", {}, ...words, element("small", { className: "good" }, "open now"));
    const remove = (): void => {
      if (!confirm(`Remove ${draft.name} from this browser? That cannot be undone.`)) return;
      void keeper.drafts.remove(draft.key).then(() => this.listDrafts());
    };
    const open = element("button", { onclick: () => void this.openDraft(draft) }, "Edit");
    return element("li", {}, ...words, open, iconButton("bin", `Remove ${draft.name}`, remove));
  }
}
