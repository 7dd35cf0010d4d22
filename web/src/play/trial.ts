// The game within the level editor, which has this page in a frame.

import type { Given } from "../common/wasm";
import { Flags } from "./flags";
import type { Opener } from "./opener";
import type { Runner } from "./runner";
import type { Screen } from "./screen";

/** Sent to the frame's element, with a promise of a `TrialPlayer`. */
export const READY_EVENT = "gridcast-trial";

export interface Trial {
  files: Given[];
  query: string;
  isUnhurt: boolean;
  hasAllKeys: boolean;
  /** The player has asked for the menu, or the game is over. */
  onLeft(): void;
}

export interface TrialPlayer {
  begin(trial: Trial): Promise<void>;
  stop(): void;
}

/** Only a page of the same origin can be seen to hold this one. */
export function isTrial(): boolean {
  return frameElement?.hasAttribute("data-trial") ?? false;
}

/** Plays what the editor gives, in place of what the address names. */
export function offerTrials(
  loading: Promise<{ opener: Opener }>,
  runner: Runner,
  screen: Screen,
): void {
  let playing: Trial | undefined;
  document.body.classList.add("trial");
  runner.add({
    beforeFrame: (game) => game.favour(playing?.isUnhurt ?? false, playing?.hasAllKeys ?? false),
    afterFrame({ mode }) {
      if (mode !== "play" && mode !== "paused") playing?.onLeft();
    },
  });
  const detail = loading.then(({ opener }): TrialPlayer => ({
    async begin(trial) {
      playing = trial;
      await opener.open(new Flags(trial.query), trial.files);
      if (playing === trial) screen.focus();
      else runner.end();
    },
    stop() {
      playing = undefined;
      document.exitPointerLock();
      runner.end();
    },
  }));
  frameElement?.dispatchEvent(new CustomEvent(READY_EVENT, { detail }));
}
