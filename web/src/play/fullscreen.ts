import { byId } from "../common/dom";
import type { Game } from "../common/wasm";
import type { Follower, Runner } from "./runner";
import type { Screen } from "./screen";

/** Keeps the browser's fullscreen and the game's wish for it in step. */
export class Fullscreen implements Follower {
  /** As the game was last told. */
  private isOn = false;
  private isChanging = false;

  constructor(
    private readonly runner: Runner,
    screen: Screen,
  ) {
    const button = byId("fullscreen", HTMLButtonElement);
    button.hidden = !document.fullscreenEnabled;
    button.onclick = () => {
      this.change(!this.isOn);
      screen.focus();
    };
    document.addEventListener("fullscreenchange", () => this.settle());
    // A wish from the query or the settings has to wait for a gesture.
    for (const gesture of ["keydown", "mousedown", "pointerup"]) {
      addEventListener(gesture, () => this.follow());
    }
  }

  began(game: Game): void {
    if (this.isOn) game.setFullscreen(true);
  }

  afterFrame(game: Game): void {
    if (this.isOn && !game.wantsFullscreen) this.change(false);
  }

  private follow(): void {
    if (!this.isOn && this.runner.game?.wantsFullscreen) this.change(true);
  }

  private change(isWanted: boolean): void {
    if (this.isChanging) return;
    if (!document.fullscreenEnabled) {
      this.settle();
      return;
    }
    this.isChanging = true;
    const change = isWanted
      ? document.documentElement.requestFullscreen({ navigationUI: "hide" })
      : document.exitFullscreen();
    change.catch(() => this.settle());
  }

  private settle(): void {
    this.isOn = Boolean(document.fullscreenElement);
    this.isChanging = false;
    this.runner.game?.setFullscreen(this.isOn);
  }
}
