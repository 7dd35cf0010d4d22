import type { Desk } from "../desk";
import { isSame, spanning } from "../geometry";
import type { Cell, Picked, PlanThing, Ref } from "../protocol";
import type { Drag, Ghost, Pointer, Tool } from "./tool";

/** The classes that a wire can begin at. */
export const SENDERS = ["switch", "plate", "trigger", "teleporter", "passage", "hole"];

/** Joins two things, by one drag or by a click on each. */
export class WireTool implements Tool {
  readonly name = "Wire";
  readonly icon = "wire";
  readonly key = "Y";
  readonly hint =
    "Drag from a switch, plate or trigger to the door, lift, light or enemy that it works.";
  /** The sender that was clicked, while its target is still to be. */
  private from: PlanThing | undefined;

  constructor(private readonly desk: Desk) {}

  reset(): void {
    this.from = undefined;
  }

  hover({ at, cell }: Pointer): Ghost {
    return { rect: spanning(cell), line: this.from && [this.from.at, at] };
  }

  press(pressed: Pointer): Drag {
    const start = this.senderIn(pressed.cell)?.at ?? pressed.at;
    let last = pressed.cell;
    return {
      move: ({ at, cell }) => {
        last = cell;
        return { rect: spanning(cell), line: [this.from?.at ?? start, at] };
      },
      end: () => {
        if (isSame(last, pressed.cell)) this.touch(last);
        else if (this.senderIn(pressed.cell)) this.join(this.senderIn(pressed.cell), last);
        else this.join(this.senderIn(last), pressed.cell);
      },
    };
  }

  click({ cell, part, feature }: Picked): void {
    this.touch(cell, part === "thing" ? feature : null);
  }

  /** Takes one end of a wire. */
  touch(cell: Cell, feature?: Ref | null): void {
    const sender = this.senderIn(cell);
    if (this.from || !sender) {
      this.join(this.from, cell, feature?.index);
      return;
    }
    this.from = sender;
    this.desk.selection.setFeature(sender.ref);
    this.desk.toasts.hint(`Now click what the ${sender.class} is to work.`);
  }

  private senderIn(cell: Cell): PlanThing | undefined {
    return this.desk.work.layout.thingsIn(cell).find((thing) => SENDERS.includes(thing.class));
  }

  private join(from: PlanThing | undefined, cell: Cell, index?: number): void {
    const { selection, toasts, work } = this.desk;
    this.reset();
    if (!from) {
      toasts.hint("A wire begins at a switch, a plate or a trigger. Paint one from Mechanisms.");
    } else if (work.edit({ edit: "wire", from: from.ref, to: { cell, index } })) {
      selection.setFeature(this.senderIn(from.ref.cell)?.ref ?? from.ref);
    }
  }
}
