import type { Desk } from "./desk";
import { cornerOf, shifted } from "./geometry";
import type { Cell, Rect } from "./protocol";

/** Cuts, copies, pastes and deletes what is selected. */
export class Clipboard {
  /** The last copy that was made here, and its shape with a corner at 0,0. */
  private held: { clip: string; shape: Rect } | undefined;

  constructor(private readonly desk: Desk) {}

  get isEmpty(): boolean {
    return this.held === undefined;
  }

  /** Returns the text for the system's clipboard. */
  copy(): string | undefined {
    const rect = this.desk.selection.current?.rect;
    if (!rect) return undefined;
    const clip = this.desk.work.ask({ op: "copy", rect });
    this.held = { clip, shape: shifted(rect, [-rect[0], -rect[1]]) };
    this.desk.toasts.hint("Copied. Select a cell, or point at one, and paste.");
    return clip;
  }

  cut(): string | undefined {
    const clip = this.copy();
    this.delete();
    return clip;
  }

  /** Puts the copy's top left corner at a cell, or else at the selection's. */
  paste(cell?: Cell, text?: string): void {
    const { work, selection, toasts } = this.desk;
    const clip = text ?? this.held?.clip;
    const at = cell ?? (selection.current && cornerOf(selection.current.rect));
    if (clip === undefined || !at) {
      toasts.hint("Copy some cells, and then select where they are to go.");
      return;
    }
    const change = work.edit({ edit: "paste", clip, at });
    const rect = clip === this.held?.clip ? shifted(this.held.shape, at) : change?.plan?.rect;
    if (change && rect) selection.set({ rect });
  }

  delete(): void {
    const { work, selection } = this.desk;
    if (!selection.current) return;
    const { rect, feature, face } = selection.current;
    const inCell = face ? work.ask({ op: "inspect", cell: cornerOf(rect) }).features : [];
    const chosen = feature ?? inCell.find((placed) => placed.feature.class === face)?.ref;
    const what = selection.cell ? "top" : "all";
    if (chosen) work.edit({ edit: "remove", feature: chosen });
    else work.edit({ edit: "erase", area: { shape: "rect", rect }, what });
    selection.set({ rect });
  }
}
