import type { Camera } from "../camera";
import { isForPage } from "../ui/keys";

const TILES_PER_SECOND = 3.5;
const DEGREES_PER_SECOND = 120;
const HURRY = 2.5;
/** A longer frame is a stall, and the camera does not make up for it. */
const LONGEST_FRAME_SECONDS = 0.07;

/** By a key's place, so that they lie together on any keyboard. */
const KEYS: Record<string, string> = {
  KeyW: "forward",
  KeyS: "back",
  KeyA: "left",
  KeyD: "right",
  KeyE: "rise",
  KeyQ: "sink",
};
/** These serve only while the 3D view has the focus. */
const ARROWS: Record<string, string> = {
  ArrowUp: "forward",
  ArrowDown: "back",
  ArrowLeft: "turn-left",
  ArrowRight: "turn-right",
};

export function isSteeringKey({ code }: KeyboardEvent): boolean {
  return code in KEYS;
}

/** Moves the camera for as long as a key, or a button over the 3D view, is held. */
export class Steering {
  private readonly held = new Set<string>();
  /** What was pressed since the last frame, so that the shortest tap moves it too. */
  private readonly tapped = new Set<string>();
  private isHurried = false;
  private lastFrameMs: number | undefined;

  constructor(
    private readonly camera: Camera,
    view: HTMLElement,
  ) {
    addEventListener("keydown", (event) => {
      this.isHurried = event.shiftKey;
      const move = KEYS[event.code] ?? (event.target === view ? ARROWS[event.code] : undefined);
      if (!move || !isForPage(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.hold(move);
    });
    addEventListener("keyup", (event) => {
      this.isHurried = event.shiftKey;
      this.held.delete(KEYS[event.code] ?? ARROWS[event.code] ?? "");
    });
    addEventListener("blur", () => this.held.clear());
    for (const button of document.querySelectorAll<HTMLElement>("[data-steers]")) {
      const move = button.dataset.steers ?? "";
      button.onpointerdown = ({ pointerId }) => {
        button.setPointerCapture(pointerId);
        this.hold(move);
      };
      button.onlostpointercapture = () => this.held.delete(move);
      button.oncontextmenu = (event) => event.preventDefault();
    }
  }

  private hold(move: string): void {
    this.held.add(move);
    this.tapped.add(move);
    if (this.lastFrameMs !== undefined) return;
    this.lastFrameMs = performance.now();
    requestAnimationFrame(() => this.frame());
  }

  private frame(): void {
    const now = performance.now();
    const seconds = Math.min((now - (this.lastFrameMs ?? now)) / 1000, LONGEST_FRAME_SECONDS);
    const push = (move: string): number => Number(this.held.has(move) || this.tapped.has(move));
    const tiles = seconds * TILES_PER_SECOND * (this.isHurried ? HURRY : 1);
    const along = (more: string, less: string): number => (push(more) - push(less)) * tiles;
    this.camera.turn((push("turn-left") - push("turn-right")) * seconds * DEGREES_PER_SECOND, 0);
    this.camera.step(along("forward", "back"), along("right", "left"), along("rise", "sink") / 2);
    this.tapped.clear();
    this.lastFrameMs = this.held.size > 0 ? now : undefined;
    if (this.held.size > 0) requestAnimationFrame(() => this.frame());
  }
}
