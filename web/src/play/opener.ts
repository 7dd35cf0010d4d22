import { download } from "../common/download";
import type { Engine } from "../common/engine";
import { messageOf } from "../common/errors";
import type { Shelf } from "../common/shelf";
import type { Given, Page } from "../common/wasm";
import type { Flags } from "./flags";
import { fileName } from "./names";
import type { Runner } from "./runner";
import type { Screen } from "./screen";
import { SiteFiles } from "./site-files";
import { Surface } from "./surface";
import type { Curtain } from "./ui/curtain";
import { askToLeave } from "./ui/leaving";
import type { Notices } from "./ui/notices";

interface Parts {
  engine: Engine;
  runner: Runner;
  screen: Screen;
  shelf: Shelf;
  curtain: Curtain;
  notices: Notices;
}

/** Whether the flags lead anywhere but the first menu and the level behind it. */
export function needsAllArt(flags: Flags): boolean {
  return flags.hasAny("map", "view", "demo", "pack", "episode", "level");
}

/** Turns flags and files into a running game. */
export class Opener {
  /** The module reads one site at a time: the opening game's, or else the playing game's. */
  private readonly sites: { opening?: SiteFiles; playing?: SiteFiles } = {};

  constructor(private readonly parts: Parts) {}

  /** A failure throws the desktop's message, and what was playing goes on. */
  async open(flags: Flags, files: Given[]): Promise<void> {
    const { engine, runner, screen, curtain } = this.parts;
    const site = new SiteFiles(flags, files);
    await site.fetchMap((loaded) => curtain.showProgress(loaded));
    if (files.length > 0 || needsAllArt(flags)) await engine.art.fetch(engine.art.paths("all"));

    const surface = new Surface();
    const game = await this.reading(site, () =>
      engine.wasm.play(this.pageFor(surface), site.flags.list(), files),
    );
    await askToLeave(runner).catch((refusal: unknown) => {
      game.free();
      throw refusal;
    });
    this.sites.playing = site;
    screen.show(surface.canvas, game.fixedSize, flags.isOn("no-hud"));
    runner.begin(game);
  }

  /** Plays a recording unseen, and returns what `gridcast replay --json` prints. */
  replay(flags: Flags, files: Given[]): Promise<string> {
    const site = new SiteFiles(flags, files);
    const page = this.pageFor(new Surface());
    return this.reading(site, () => this.parts.engine.wasm.replay(page, site.flags.list(), files));
  }

  private async reading<Result>(
    site: SiteFiles,
    work: () => Result | Promise<Result>,
  ): Promise<Result> {
    this.sites.opening = site;
    try {
      return await work();
    } finally {
      delete this.sites.opening;
    }
  }

  private pageFor(surface: Surface): Page {
    return {
      newCanvas: () => surface.renew(),
      present: (rgba, width, height) => surface.present(rgba, width, height),
      fetchNow: (path) => (this.sites.opening ?? this.sites.playing)?.read(path),
      load: (name) => this.parts.shelf.load(name),
      store: (name, bytes) => this.store(name, bytes),
      offer: (name, bytes) => download(fileName(name), bytes),
    };
  }

  /** What the browser will not take is offered as a download, so that it need not be lost. */
  private store(name: string, bytes: Uint8Array): void {
    try {
      this.parts.shelf.store(name, bytes);
    } catch (fault) {
      const [file, copy] = [fileName(name), bytes.slice()];
      this.parts.notices.warn(`${file} was not stored: ${messageOf(fault)}`, {
        label: "Download it",
        act: () => download(file, copy),
      });
      throw fault;
    }
  }
}
