import { byId } from "../common/dom";
import type { Game } from "../common/wasm";
import type { Programme } from "./programme";
import type { Follower } from "./runner";

const EDITOR = "edit.html";

/** Keeps the page and the game's own menu in step. */
export class MenuLink implements Follower {
  private builtIn: string | undefined;

  constructor(private readonly programme: Programme) {}

  began(game: Game): void {
    this.builtIn = game.builtIn;
  }

  beforeFrame(game: Game): void {
    game.setTouch(document.body.classList.contains("touch"));
  }

  afterFrame(game: Game): void {
    const errand = game.takeErrand();
    if (errand === "files") byId("open-files", HTMLButtonElement).click();
    if (errand === "editor") location.assign(EDITOR);

    const { builtIn } = game;
    if (builtIn !== undefined && builtIn !== this.builtIn) this.programme.adoptBuiltIn(builtIn);
    this.builtIn = builtIn;
  }
}
