import { byId } from "../../common/dom";
import type { Desk } from "../desk";
import { beside, cellAt, cornerOf, holds, middleOf, spanning } from "../geometry";
import type { Cell, Side } from "../protocol";
import type { Pointer } from "../tools/tool";
import type { Toolbox } from "../tools/toolbox";
import type { PlanPane } from "./pane";

const ARROWS: Record<string, Side> = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
};

function pointerAt(cell: Cell): Pointer {
  return { at: middleOf(cell), cell, down: 0, reach: 0, isShifted: false, isFine: false };
}

/**
 * Works the plan by the keyboard. Arrows move the selection, with Shift they stretch it, and Enter
 * drags the tool from where it began to where it ends.
 */
export function listenToPlanKeys(desk: Desk, pane: PlanPane, toolbox: Toolbox): void {
  const { selection, work, camera } = desk;
  let [anchor, head]: [Cell, Cell] = [
    [0, 0],
    [0, 0],
  ];

  const followSelection = (): void => {
    const rect = selection.current?.rect ?? spanning(cellAt(camera.at));
    if (String(rect) !== String(spanning(anchor, head)))
      [anchor, head] = [cornerOf(rect), [rect[2], rect[3]]];
  };

  const step = (side: Side, stretches: boolean): void => {
    if (holds(work.layout.bounds, beside(head, side))) head = beside(head, side);
    if (!stretches) anchor = head;
    selection.set({ rect: spanning(anchor, head) });
    pane.viewport.reveal(middleOf(head));
    if (!work.layout.look(head)) return;
    const said = work.ask({ op: "inspect", cell: head }).features.map(({ text }) => text);
    byId("announcer", HTMLElement).textContent =
      `${head.join(", ")}: ${said.join(", ") || "floor"}`;
  };

  const useTool = (): void => {
    if (toolbox.current.icon === "select") return;
    const drag = toolbox.current.press(pointerAt(anchor));
    drag?.move(pointerAt(anchor));
    drag?.move(pointerAt(head));
    drag?.end?.();
  };

  pane.element.addEventListener("keydown", (event) => {
    const side = ARROWS[event.key];
    if ((!side && event.key !== "Enter") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    followSelection();
    if (side) step(side, event.shiftKey);
    else useTool();
  });
}
