import { byId, element } from "../../common/dom";
import { download } from "../../common/download";
import { messageOf } from "../../common/errors";
import { library, type Label } from "../../common/library";
import type { Shelf } from "../../common/shelf";
import type { Given } from "../../common/wasm";
import type { Errands } from "../errands";
import { fileName } from "../names";
import type { Programme } from "../programme";
import type { Runner } from "../runner";
import type { Notices } from "./notices";

interface Parts {
  programme: Programme;
  runner: Runner;
  shelf: Shelf;
  errands: Errands;
  notices: Notices;
}

type Errand = () => Promise<void> | void;

const SAVES = "saves/";
const SETTINGS = "settings/";
const NOT_RECORDINGS = [SAVES, SETTINGS, "page/"];

/** The lists of games, saves and recordings, with what can be done to each. */
export class FilesPanel {
  constructor(private readonly parts: Parts) {}

  connect(): void {
    const { programme, errands, notices } = this.parts;
    for (const button of document.querySelectorAll<HTMLElement>("[data-plays]")) {
      const choice = Object.fromEntries(new URLSearchParams(button.dataset.plays));
      button.onclick = () => errands.run(() => programme.playBuiltIn(choice));
    }
    byId("record", HTMLButtonElement).onclick = () => {
      errands.run(async () => {
        notices.say(`Recording as ${await programme.record()}. Download it under Games.`);
      });
    };
    byId("open-files", HTMLButtonElement).addEventListener("click", () => void this.refresh());
    // It may have been opened while the game was loading.
    if (byId("files", HTMLDialogElement).open) void this.refresh();
  }

  private async refresh(): Promise<void> {
    const { runner, shelf } = this.parts;
    runner.storeRecording();
    const names = shelf.names().sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const saves = [SAVES, SETTINGS].flatMap((top) => names.filter((name) => name.startsWith(top)));
    const made = names.filter((name) => !NOT_RECORDINGS.some((top) => name.startsWith(top)));
    fill("saves", ...saves.map((name) => this.saveRow(name)));

    let labels: Label[] = [];
    try {
      labels = await library.labels();
      byId("library-fault", HTMLElement).textContent = "";
    } catch (fault) {
      byId("library-fault", HTMLElement).textContent = `Files are not kept: ${messageOf(fault)}`;
    }
    const games = labels.filter(({ kind }) => kind === "game");
    const given = labels.filter(({ kind }) => kind === "recording");
    fill("own-games", ...games.map((label) => this.gameRow(label)));
    fill(
      "recordings",
      ...made.map((name) => this.madeRecordingRow(name)),
      ...given.map((label) => this.givenRecordingRow(label)),
    );
  }

  private gameRow(label: Label): HTMLElement {
    const { programme } = this.parts;
    const play = async (): Promise<void> => {
      await programme.playOwn(await library.load(label));
      programme.remember(label);
    };
    const remove = async (): Promise<void> => {
      await library.remove(label);
      programme.forget(label);
    };
    return this.row(label.name, { Play: play }, remove);
  }

  private saveRow(name: string): HTMLElement {
    const Download = (): void => download(fileName(name), this.fromShelf(name).bytes);
    const shown = name.slice(name.indexOf("/") + 1);
    return this.row(shown, { Download }, () => this.parts.shelf.remove(name));
  }

  private madeRecordingRow(name: string): HTMLElement {
    const read = (): Promise<Given> => Promise.resolve(this.fromShelf(name));
    return this.recordingRow(name, read, () => this.parts.shelf.remove(name));
  }

  private givenRecordingRow(label: Label): HTMLElement {
    const read = async (): Promise<Given> => (await library.load(label)).files[0] as Given;
    return this.recordingRow(label.name, read, () => library.remove(label));
  }

  private recordingRow(name: string, read: () => Promise<Given>, remove: Errand): HTMLElement {
    const Watch = async (): Promise<void> => this.parts.programme.watch(await read());
    const Download = async (): Promise<void> => download(fileName(name), (await read()).bytes);
    return this.row(name, { Watch, Download }, remove);
  }

  private fromShelf(name: string): Given {
    const bytes = this.parts.shelf.load(name);
    if (!bytes) throw new Error(`${name} is no longer in this browser`);
    return { path: fileName(name), bytes };
  }

  /** `errands` are by the words on their buttons. */
  private row(name: string, errands: Record<string, Errand>, remove: Errand): HTMLElement {
    const buttons = Object.entries(errands).map(([words, errand]) => {
      const onclick = (): void => this.parts.errands.run(errand);
      return element("button", { onclick, ariaLabel: `${words} ${name}` }, words);
    });
    const removing = askingTwice("Remove", name, () => {
      this.parts.errands.run(async () => {
        await remove();
        await this.refresh();
        byId("pick-files-button", HTMLButtonElement).focus({ preventScroll: true });
      });
    });
    return element("li", {}, element("span", {}, name), ...buttons, removing);
  }
}

function fill(id: string, ...rows: HTMLElement[]): void {
  byId(id, HTMLUListElement).replaceChildren(...rows);
}

/** A button for what cannot be undone. `confirm` may be forbidden in a frame. */
function askingTwice(words: string, name: string, act: () => void): HTMLElement {
  const button = element("button");
  const ask = (isSecond: boolean): void => {
    button.textContent = isSecond ? `${words} for good?` : words;
    button.ariaLabel = `${button.textContent} ${name}`;
    button.classList.toggle("bad", isSecond);
    button.onclick = isSecond ? act : () => ask(true);
  };
  button.onblur = () => ask(false);
  ask(false);
  return button;
}
