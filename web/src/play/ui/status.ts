import { byId } from "../../common/dom";
import type { Game } from "../../common/wasm";
import type { Follower } from "../runner";

/** Shows what draws the frames, and puts the game's state where the style sheet can see it. */
export class Status implements Follower {
  private readonly line = byId("status", HTMLElement);

  afterFrame(game: Game): void {
    const { dataset } = document.body;
    const state = {
      mode: game.mode,
      view: game.view,
      map: game.showsMap ? "open" : "shut",
      renderer: game.isOnGpu ? "gpu" : "cpu",
    };
    for (const [name, value] of Object.entries(state)) {
      if (dataset[name] !== value) dataset[name] = value;
    }
    const text = game.title.split(" - ").slice(1).join(" · ");
    if (this.line.textContent !== text) this.line.textContent = text;
  }
}
