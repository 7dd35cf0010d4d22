import { messageOf } from "../common/errors";
import { library, type Bundle, type Label } from "../common/library";
import type { Shelf } from "../common/shelf";
import type { Given } from "../common/wasm";
import { Flags } from "./flags";
import { freeRecordingName } from "./names";
import type { Opener } from "./opener";
import type { Notices } from "./ui/notices";

/** On the shelf, the name of the player's own game that was played last. */
export const LAST_GAME = "page/last-game";
/** Flags that belong to one game, and do not carry over to the next. */
const OWN_FLAGS = ["map", "episode", "pack", "pieces", "demo", "record"];

/** Knows which game is chosen, and keeps that in the address or the browser for the next visit. */
export class Programme {
  private flags = new Flags(location.search);
  private bundle: Bundle | undefined;
  /** Flags that the visitor typed, which apply to their own games too. */
  private lasting = this.flags.without(...OWN_FLAGS);

  constructor(
    private readonly opener: Opener,
    private readonly shelf: Shelf,
    private readonly notices: Notices,
  ) {}

  get files(): Given[] {
    return this.bundle?.files ?? [];
  }

  /** Opens what the address names, or else what was played last. */
  async begin(): Promise<void> {
    const last = this.shelf.load(LAST_GAME);
    if (last && !this.flags.hasAny("map", "episode", "demo")) {
      try {
        const name = new TextDecoder().decode(last);
        await this.choose(this.flags, await library.load({ kind: "game", name }));
        return;
      } catch (fault) {
        this.notices.warn(messageOf(fault));
      }
    }
    await this.opener.open(this.flags, []);
  }

  /** Opens the chosen game afresh. */
  again(): Promise<void> {
    return this.opener.open(this.flags.without("demo", "record"), this.files);
  }

  async playBuiltIn(choice: Record<string, string>): Promise<void> {
    const lasting = this.lasting.without("view", "level");
    await this.choose(lasting.with(choice), undefined);
    this.lasting = lasting;
    this.shelf.remove(LAST_GAME);
  }

  /** Follows the player to a built-in game that they have chosen in the game's own menu. */
  adoptBuiltIn(query: string): void {
    this.lasting = this.lasting.without("view", "level");
    this.flags = this.lasting.with(Object.fromEntries(new URLSearchParams(query)));
    this.bundle = undefined;
    this.shelf.remove(LAST_GAME);
  }

  playOwn(bundle: Bundle): Promise<void> {
    return this.choose(this.lasting, bundle);
  }

  /** Has the next visit open a game that is in the library. */
  remember({ name }: Label): void {
    try {
      this.shelf.store(LAST_GAME, new TextEncoder().encode(name));
    } catch {
      // The next visit then opens the built-in game, with this one still in the list.
    }
  }

  forget({ name }: Label): void {
    if (new TextDecoder().decode(this.shelf.load(LAST_GAME)) === name) this.shelf.remove(LAST_GAME);
  }

  /** Plays a recording of the chosen game. */
  watch(recording: Given): Promise<void> {
    const flags = this.flags.without("record", "episode", "level", "skill", "view", "pieces");
    const others = this.files.filter(({ path }) => path !== recording.path);
    return this.opener.open(flags.with({ demo: recording.path }), [...others, recording]);
  }

  /** Opens the chosen game afresh and records it. Returns the recording's name. */
  async record(): Promise<string> {
    const record = freeRecordingName(this.shelf.names());
    await this.opener.open(this.flags.without("demo").with({ record }), this.files);
    return record;
  }

  private async choose(flags: Flags, bundle: Bundle | undefined): Promise<void> {
    await this.opener.open(flags, bundle?.files ?? []);
    [this.flags, this.bundle] = [flags, bundle];
    const address = new URL(location.href);
    address.search = flags.toQuery();
    history.replaceState(null, "", address);
  }
}
