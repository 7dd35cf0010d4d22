import { byId, element } from "../common/dom";
import { messageOf } from "../common/errors";
import { Flags } from "../play/flags";
import { READY_EVENT, type TrialPlayer } from "../play/trial";
import type { Desk } from "./desk";
import { taken } from "./wasm";

/** The editor's own flags that the game takes too. */
const SHARED_FLAGS = ["renderer", "mute", "size", "look"];

/** Plays the project in the game's own page, which lies in a frame over the editor. */
export class Playing {
  private readonly dialog = byId("trial", HTMLDialogElement);
  private player: Promise<TrialPlayer> | undefined;

  constructor(private readonly desk: Desk) {
    for (const [id, isFromHere] of [
      ["play", false],
      ["play-here", true],
    ] as const) {
      const button = byId(id, HTMLButtonElement);
      button.onclick = () => void this.play(isFromHere);
      // The game is then loaded by the time of the click.
      button.onpointerenter = () => void this.load().catch(() => undefined);
    }
    this.dialog.onclose = () => {
      void this.player?.then((player) => player.stop());
      byId("view", HTMLElement).focus();
    };
  }

  private load(): Promise<TrialPlayer> {
    return (this.player ??= new Promise<TrialPlayer>((resolve, reject) => {
      const frame = element("iframe", {
        src: "index.html",
        title: "The game",
        allow: "fullscreen; gamepad; autoplay",
      });
      frame.addEventListener(READY_EVENT, (event) => {
        (event as CustomEvent<Promise<TrialPlayer>>).detail.then(resolve, (fault: unknown) => {
          frame.remove();
          this.player = undefined;
          reject(new Error(messageOf(fault)));
        });
      });
      frame.dataset.trial = "";
      this.dialog.append(frame);
    }));
  }

  private query(): string {
    const { work } = this.desk;
    const own = new Flags(location.search);
    const view = byId("play-view", HTMLSelectElement).value;
    return new Flags()
      .with(
        Object.fromEntries(
          SHARED_FLAGS.filter((name) => own.hasAny(name)).map((name) => [
            name,
            own.get(name) ?? "",
          ]),
        ),
      )
      .with({
        level: String(work.state.level + 1),
        skill: String(work.skill),
        ...(view && { view }),
      })
      .toQuery();
  }

  private async play(isFromHere: boolean): Promise<void> {
    const { work, camera, toasts } = this.desk;
    try {
      const [error] = work.state.errors;
      if (error) throw new Error(`the map has an error: ${error.message}`);
      if (isFromHere && camera.isInWall) {
        throw new Error("the camera is inside a wall");
      }
      const files = work.document.trial(isFromHere ? camera.pose : undefined).map(taken);
      this.dialog.showModal();
      const player = await this.load();
      if (!this.dialog.open) return;
      await player.begin({
        files,
        query: this.query(),
        isUnhurt: byId("unhurt", HTMLInputElement).checked,
        hasAllKeys: byId("all-keys", HTMLInputElement).checked,
        onLeft: () => this.dialog.close(),
      });
    } catch (fault) {
      this.dialog.close();
      toasts.refuse(`It cannot be played: ${messageOf(fault)}`);
    }
  }
}
