import type { Game } from "../../common/wasm";
import type { Follower, Runner } from "../runner";
import type { Attention } from "./attention";

/** Some browsers end the lock and then send its Esc as well, within this time. */
const ECHO_MS = 100;

/** Older browsers answer with an event, and no promise. */
function lock(element: HTMLElement, options?: PointerLockOptions): Promise<void> {
  const answer = element.requestPointerLock(options) as Promise<void> | undefined;
  return (
    answer ??
    new Promise((resolve, reject) => {
      document.addEventListener("pointerlockchange", () => resolve(), { once: true });
      document.addEventListener("pointerlockerror", reject, { once: true });
    })
  );
}

/** Asks for the mouse's own counts, as the desktop has them, where the system can give those. */
async function lockRaw(element: HTMLElement): Promise<void> {
  try {
    await lock(element, { unadjustedMovement: true });
  } catch (fault) {
    if (!(fault instanceof DOMException && fault.name === "NotSupportedError")) throw fault;
    await lock(element);
  }
}

/** Holds the pointer while the game wants it. */
export class PointerLock implements Follower {
  /** Whether it has been refused and never granted, as in a frame that may not have it. */
  isForbidden = false;
  /** Whether play waits for another try. A browser refuses a lock for a moment after Esc. */
  isWaiting = false;
  private hasWorked = false;
  private isAsking = false;
  private isLettingGo = false;
  private lostAtMs = -Infinity;

  constructor(
    private readonly runner: Runner,
    private readonly element: HTMLElement,
    private readonly attention: Attention,
  ) {
    document.addEventListener("pointerlockchange", () => this.noteChange());
  }

  get isLocked(): boolean {
    return document.pointerLockElement === this.element;
  }

  get wasJustLost(): boolean {
    return performance.now() - this.lostAtMs < ECHO_MS;
  }

  /** Takes the pointer if the game wants it. This works only in a key's or a click's event. */
  take(): void {
    const isWanted = this.isWaiting || this.runner.game?.wantsPointer;
    if (isWanted && !this.isLocked && !this.isAsking) void this.ask();
  }

  /** Lets play go on without the lock, for a player who has no use for it. */
  doWithout(): void {
    if (this.isWaiting) this.wait(false);
  }

  began(): void {
    this.doWithout();
  }

  afterFrame(game: Game): void {
    if (!game.wantsPointer && !this.isWaiting) this.letGo();
    document.body.classList.toggle("unlocked", game.wantsPointer && this.couldLock());
  }

  ended(): void {
    this.letGo();
  }

  failed(): void {
    this.letGo();
  }

  private couldLock(): boolean {
    return !this.isLocked && !this.isAsking && !this.isForbidden;
  }

  private async ask(): Promise<void> {
    this.isAsking = true;
    try {
      await lockRaw(this.element);
      this.hasWorked = true;
      this.wait(false);
    } catch {
      this.wait(this.hasWorked && this.runner.game?.mode === "play");
    }
    this.isForbidden = !this.hasWorked;
    this.isAsking = false;
  }

  private wait(isWaiting: boolean): void {
    this.isWaiting = isWaiting;
    this.attention.hold(isWaiting);
  }

  private letGo(): void {
    if (!this.isLocked || this.isLettingGo) return;
    this.isLettingGo = true;
    document.exitPointerLock();
  }

  /** The Esc that ends a lock may never reach the page, so the loss itself opens the menu. */
  private noteChange(): void {
    if (!this.isLocked && !this.isLettingGo) {
      this.lostAtMs = performance.now();
      this.runner.game?.openMenu();
    }
    this.isLettingGo = false;
  }
}
