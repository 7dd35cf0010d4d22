import { messageOf } from "../common/errors";
import { isSame } from "./geometry";
import { Layout } from "./layout";
import type { Answers, Cell, Change, Edit, Order, Question, Schema } from "./protocol";
import { Signal } from "./signal";
import { Thumbnails } from "./thumbnails";
import { ask, order, type LevelDocument } from "./wasm";

/** Edits that are undone as one. */
export interface Gesture {
  add(edit: Edit): Change | undefined;
  /** Takes the gesture's earlier edits back first, so that a drag shows what it would leave. */
  replace(edit: Edit): Change | undefined;
  cancel(): void;
}

/** The open project. Every change of it goes through here, and the page follows by its signals. */
export class Work {
  readonly changed = new Signal<[Change]>();
  /** Another level is showing, of this project or of a new one. */
  readonly entered = new Signal();
  /** The map has grown to the west and the north by so many cells, which moves all that is on it. */
  readonly shifted = new Signal<[Cell]>();
  readonly refused = new Signal<[message: string]>();

  readonly layout = new Layout();
  readonly thumbnails = new Thumbnails(() => this.document);
  readonly schema: Schema;
  /** The last change. */
  state: Change;
  skill = 3;
  private gestures = 0;

  constructor(public document: LevelDocument) {
    this.schema = this.ask({ op: "schema" });
    this.state = order(document, { op: "plan" });
    this.layout.follow(this.state);
  }

  open(document: LevelDocument): void {
    this.document.free();
    this.document = document;
    order(document, { op: "skill", skill: this.skill });
    this.follow(order(document, { op: "plan" }), true);
  }

  ask<Asked extends Question>(question: Asked): Answers[Asked["op"]] {
    return ask(this.document, question);
  }

  /** A refusal is told to the user, and changes nothing. */
  order(request: Order): Change | undefined {
    let change: Change;
    try {
      change = order(this.document, request);
    } catch (fault) {
      this.refused.send(messageOf(fault));
      return undefined;
    }
    const isMoved = request.op === "move_level";
    this.follow(
      change,
      request.op === "remove_level" || (change.level !== this.state.level && !isMoved),
    );
    return change;
  }

  edit(edit: Edit): Change | undefined {
    return this.order({ op: "edit", ...edit });
  }

  gesture(): Gesture {
    const gesture = ++this.gestures;
    let hasEdited = false;
    const send = (edit: Edit, replace: boolean): Change | undefined => {
      const change = this.order({ op: "edit", gesture, replace, ...edit });
      hasEdited ||= change !== undefined;
      return change;
    };
    return {
      add: (edit) => send(edit, false),
      replace: (edit) => send(edit, true),
      cancel: () => {
        if (hasEdited) this.order({ op: "cancel", gesture });
        hasEdited = false;
      },
    };
  }

  /** Returns the name to paint with. A refusal throws. */
  addPicture(name: string, bytes: Uint8Array): string | undefined {
    const change = JSON.parse(this.document.addPicture(name, bytes)) as Change;
    this.follow(change, false);
    return change.picture ?? undefined;
  }

  /** What the user calls the project. */
  name(): string {
    const { levels, campaign } = this.ask({ op: "project" });
    return (levels.length > 1 ? campaign.name : undefined) ?? levels[0]?.name ?? "";
  }

  private follow(change: Change, isAnotherLevel: boolean): void {
    const before = this.state;
    this.state = change;
    if (change.whole) {
      const { settings, pictures } = this.ask({ op: "settings" });
      this.thumbnails.refresh(JSON.stringify([settings.sky, settings.pack, pictures]));
    }
    this.layout.follow(change);
    if (isAnotherLevel) this.entered.send();
    else if (!isSame(before.size, change.size)) {
      // The start moves with the rest, whether the map was resized or that was undone.
      const moved = (axis: 0 | 1): number => Math.round(change.start[axis] - before.start[axis]);
      this.shifted.send([moved(0), moved(1)]);
    }
    this.changed.send(change);
  }
}
