import { messageOf } from "../common/errors";
import type { Game } from "../common/wasm";
import type { Screen } from "./screen";

/** A part of the page that follows the game. */
export interface Follower {
  /** A game has taken the place of the last. */
  began?(game: Game): void;
  beforeFrame?(game: Game): void;
  afterFrame?(game: Game): void;
  /** A new game has drawn for the first time. */
  appeared?(game: Game): void;
  /** The player quit, or a recording is over. */
  ended?(view: Game["view"]): void;
  failed?(message: string): void;
}

/** Holds the one game that is playing, and gives it a frame each time the screen takes one. */
export class Runner {
  game: Game | undefined;
  private readonly followers: Follower[] = [];
  private hasAppeared = false;

  constructor(private readonly screen: Screen) {
    const loop = (): void => {
      requestAnimationFrame(loop);
      if (this.game) this.frame(this.game);
    };
    requestAnimationFrame(loop);
    addEventListener("pagehide", () => this.storeRecording());
  }

  add(...followers: Follower[]): void {
    this.followers.push(...followers);
  }

  begin(game: Game): void {
    this.end();
    this.game = game;
    this.hasAppeared = false;
    for (const follower of this.followers) follower.began?.(game);
  }

  storeRecording(): void {
    try {
      this.game?.finish();
    } catch {
      // Only storing can fail, and the page has then told the player.
    }
  }

  /** Lets the game go without calling it, for the module may be dead. */
  abandon(message: string): void {
    this.game = undefined;
    for (const follower of this.followers) follower.failed?.(message);
  }

  end(): void {
    this.storeRecording();
    this.game?.free();
    this.game = undefined;
  }

  private frame(game: Game): void {
    for (const follower of this.followers) follower.beforeFrame?.(game);
    let hasDrawn: boolean;
    try {
      hasDrawn = game.frame(...this.screen.measure());
    } catch (fault) {
      // A panic has given its own message, which is the better one.
      if (this.game) this.abandon(messageOf(fault));
      return;
    }
    for (const follower of this.followers) follower.afterFrame?.(game);
    if (hasDrawn && !this.hasAppeared) {
      this.hasAppeared = true;
      for (const follower of this.followers) follower.appeared?.(game);
    }
    if (game.mode === "quit") {
      const { view } = game;
      this.end();
      for (const follower of this.followers) follower.ended?.(view);
    }
  }
}
