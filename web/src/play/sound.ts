import { messageOf } from "../common/errors";
import { addressOf } from "../common/fetching";
import type { Game } from "../common/wasm";
import type { Follower, Runner } from "./runner";

/** The events in which some browser lets sound begin. */
const GESTURES = ["keydown", "mousedown", "pointerup", "touchend"];
/** The most sound to pass over in one frame. */
const MOST_SKIPPED_SECONDS = 0.25;

/** One stream of sound for the life of the page, which the first key, click or touch unlocks. */
export class Sound implements Follower {
  private context: AudioContext | undefined;
  private speaker: AudioWorkletNode | undefined;
  private hasTried = false;
  private lastFrameMs = 0;

  constructor(
    private readonly runner: Runner,
    private readonly onFault: (message: string) => void,
  ) {
    for (const gesture of GESTURES) addEventListener(gesture, () => this.unlock(), true);
    document.addEventListener("visibilitychange", () => {
      void (document.hidden ? this.context?.suspend() : this.context?.resume());
    });
  }

  /** Sound that cannot be heard yet is mixed and thrown away, or it would be played late. */
  afterFrame(game: Game): void {
    const now = performance.now();
    const seconds = Math.min((now - this.lastFrameMs) / 1000, MOST_SKIPPED_SECONDS);
    this.lastFrameMs = now;
    const isHeard = this.speaker !== undefined && this.context?.state === "running";
    if (game.soundRate !== undefined && !isHeard) game.mix(Math.round(seconds * game.soundRate));
  }

  unlock(): void {
    const sampleRate = this.runner.game?.soundRate;
    if (sampleRate === undefined) return;
    if (!this.hasTried) {
      this.hasTried = true;
      this.open(sampleRate).catch((fault: unknown) => {
        this.onFault(`There is no sound: ${messageOf(fault)}`);
      });
    }
    // A first try may have been too soon for the browser, or a phone call may have cut in.
    if (this.context?.state !== "running") void this.context?.resume();
  }

  private async open(sampleRate: number): Promise<void> {
    if (!isSecureContext) throw new Error("a browser plays it only from https or localhost");
    const context = new AudioContext({ sampleRate });
    this.context = context;
    await context.audioWorklet.addModule(addressOf("js/sound-worklet.js"));
    const speaker = new AudioWorkletNode(context, "speaker", {
      numberOfInputs: 0,
      outputChannelCount: [2],
    });
    speaker.port.onmessage = ({ data: frames }: MessageEvent<number>) => {
      const { game } = this.runner;
      const block = game?.soundRate === undefined ? new Int16Array(2 * frames) : game.mix(frames);
      speaker.port.postMessage(block);
    };
    speaker.connect(context.destination);
    this.speaker = speaker;
  }
}
