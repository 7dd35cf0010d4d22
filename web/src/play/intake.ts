import { messageOf } from "../common/errors";
import { library, type Bundle } from "../common/library";
import type { Given, Wasm } from "../common/wasm";
import { bundleName, fileName } from "./names";
import type { Programme } from "./programme";
import type { Runner } from "./runner";
import type { Notices } from "./ui/notices";

type Kind = "game" | "save" | "recording";

/** Enough of a file to tell its kind. */
const FIRST_LINE_BYTES = 64;

/** Opens the files that the player gives, and keeps those that opened. */
export class Intake {
  constructor(
    private readonly wasm: Wasm,
    private readonly programme: Programme,
    private readonly runner: Runner,
    private readonly notices: Notices,
  ) {}

  /** A game is opened first, so its saves or a recording may come with it. */
  async take(files: Given[]): Promise<void> {
    if (files.length === 0) throw new Error("there are no files in that");
    const { game, save, recording } = this.sort(files);
    if (game.length > 0) await this.takeGame(game);
    for (const file of save) await this.takeSave(file);
    for (const file of recording) await this.takeRecording(file);
  }

  /** What lies in a game's folders is the game's, such as the demos of a campaign. */
  private sort(files: Given[]): Record<Kind, Given[]> {
    const hasGame = files.some((file) => this.kindOf(file) === "game");
    const sorted: Record<Kind, Given[]> = { game: [], save: [], recording: [] };
    for (const file of files) {
      sorted[hasGame && file.path.includes("/") ? "game" : this.kindOf(file)].push(file);
    }
    return sorted;
  }

  /** A damaged file goes by its name, so that the reader of its own kind says what is wrong. */
  private kindOf({ path, bytes }: Given): Kind {
    const byName = /\.save$/i.test(path) ? "save" : /\.rec$/i.test(path) ? "recording" : "game";
    return this.wasm.kindOf(bytes.subarray(0, FIRST_LINE_BYTES)) ?? byName;
  }

  private async takeGame(files: Given[]): Promise<void> {
    const bundle: Bundle = { kind: "game", name: bundleName(files), files };
    const notes = await this.notices.notesDuring(() => this.programme.playOwn(bundle));
    this.showFirst(notes.filter((note) => files.some(({ path }) => note.startsWith(path))));
    if (await this.keep(bundle)) this.programme.remember(bundle);
  }

  /** Whoever drops a map may be its maker, who should learn what was left out of it. */
  private showFirst([first, ...others]: string[]): void {
    if (first === undefined) return;
    this.notices.say(others.length > 0 ? `${first}. Help has more notes.` : first);
  }

  private async takeSave({ path, bytes }: Given): Promise<void> {
    if (!this.runner.game) await this.programme.again();
    this.runner.game?.openSave(fileName(path), bytes);
  }

  private async takeRecording({ path, bytes }: Given): Promise<void> {
    const file = { path: fileName(path), bytes };
    await this.programme.watch(file);
    await this.keep({ kind: "recording", name: file.path, files: [file] });
  }

  private async keep(bundle: Bundle): Promise<boolean> {
    try {
      await library.store(bundle);
      return true;
    } catch (fault) {
      this.notices.warn(`${bundle.name} will not be here on your next visit: ${messageOf(fault)}`);
      return false;
    }
  }
}
