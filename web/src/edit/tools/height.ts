import { element } from "../../common/dom";
import type { Desk } from "../desk";
import { holds, spanning } from "../geometry";
import { heightOf } from "../layout";
import type { Cell, Picked, Rect, Surface } from "../protocol";
import { selectedBy } from "../selection";
import { choice } from "./options";
import { selectCells } from "./select";
import { whenChanged, type Drag, type Lever, type Pointer, type Tool } from "./tool";

/** In tiles: what a body can climb, and what Alt gives. */
const STEP = 0.25;
const FINE_STEP = 1 / 16;
const PIXELS_PER_STEP = 18;

export class HeightTool implements Tool {
  readonly name = "Height";
  readonly icon = "height";
  readonly key = "H";
  readonly hint =
    "Drag over cells to select them, then drag them up or down. Indoors, raise the ceiling first.";
  surface: Surface = "floor";

  /** `onSurface` follows the choice of another surface. */
  constructor(
    private readonly desk: Desk,
    private readonly onSurface: () => void,
  ) {}

  options(): Node[] {
    const names = { floor: "floors", ceiling: "ceilings", wall: "walls", top: "roofs' tops" };
    const nudge = (label: string, by: number): Node =>
      element("button", { title: "By a quarter of a tile", onclick: () => this.nudge(by) }, label);
    const choose = (surface: Surface): void => {
      this.surface = surface;
      this.onSurface();
    };
    return [choice("of", names, this.surface, choose), nudge("Raise", STEP), nudge("Lower", -STEP)];
  }

  press(pointer: Pointer): Drag {
    const rect = this.desk.selection.current?.rect;
    if (rect && holds(rect, pointer.cell))
      return this.lift(rect, pointer.cell, this.surface, pointer);
    this.desk.selection.set({ rect: spanning(pointer.cell) });
    return selectCells(this.desk, pointer.cell);
  }

  grab(picked: Picked, lever: Lever): Drag<Lever> {
    const { selection, work } = this.desk;
    const ground = work.layout.isOpen(picked.cell) ? "floor" : "wall";
    if (!selection.current || !holds(selection.current.rect, picked.cell)) {
      selection.set(selectedBy(picked, work));
    }
    const rect = selection.current?.rect ?? spanning(picked.cell);
    return this.lift(rect, picked.cell, picked.part === "ceiling" ? "ceiling" : ground, lever);
  }

  private nudge(by: number): void {
    const { selection, toasts, work } = this.desk;
    const rect = selection.current?.rect;
    if (rect) work.edit({ edit: "height", area: { shape: "rect", rect }, of: this.surface, by });
    else toasts.hint("First drag over some cells to select them.");
  }

  private lift(rect: Rect, held: Cell, of: Surface, pressed: Lever): Drag<Lever> {
    const { work } = this.desk;
    const gesture = work.gesture();
    const raise = whenChanged((by: number) => {
      if (by === 0) gesture.cancel();
      else gesture.replace({ edit: "height", area: { shape: "rect", rect }, of, by });
    });
    return {
      move({ down, isFine }) {
        raise(Math.trunc((pressed.down - down) / PIXELS_PER_STEP) * (isFine ? FINE_STEP : STEP));
        const look = work.layout.look(held);
        return { label: `${of} ${(look && heightOf(look, of)) ?? ""}` };
      },
      cancel: () => gesture.cancel(),
    };
  }
}
