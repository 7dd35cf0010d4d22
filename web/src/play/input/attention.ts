import type { Game } from "../../common/wasm";
import type { Follower, Runner } from "../runner";
import type { Screen } from "../screen";

/** Tells the game whether the player is with it. Play waits while they are not. */
export class Attention implements Follower {
  /** A page that has never had the focus, as in a frame, has not been left. */
  private hasLeftWindow = false;
  private isHeld = false;
  private wasFocused = true;

  constructor(
    private readonly runner: Runner,
    private readonly screen: Screen,
  ) {
    addEventListener("blur", () => this.setLeft(true));
    addEventListener("focus", () => this.setLeft(false));
    addEventListener("focusin", () => this.setLeft(false));
    document.addEventListener("visibilitychange", () => {
      runner.game?.setHidden(document.hidden);
      if (!document.hidden) return;
      runner.game?.openMenu();
      // A phone may end a hidden page without another word.
      runner.storeRecording();
    });
  }

  /** Whether keys are meant for the game, and not for one of the page's own controls. */
  get isOnGame(): boolean {
    const focused = document.activeElement;
    const isLoose = focused === document.body && !document.querySelector("dialog[open]");
    return focused === this.screen.element || isLoose;
  }

  /** Makes play wait, although the player has not left. */
  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    this.update();
  }

  began(game: Game): void {
    this.wasFocused = true;
    game.setHidden(document.hidden);
  }

  beforeFrame(): void {
    this.update();
  }

  private setLeft(hasLeft: boolean): void {
    this.hasLeftWindow = hasLeft;
    this.update();
  }

  private update(): void {
    const isFocused = this.isOnGame && !this.hasLeftWindow && !this.isHeld;
    if (isFocused !== this.wasFocused) this.runner.game?.setFocused(isFocused);
    this.wasFocused = isFocused;
    document.body.classList.toggle("waiting", !isFocused);
  }
}
