import { byId } from "../../common/dom";
import type { Desk } from "../desk";
import { middleOf, spanning } from "../geometry";
import type { Viewport } from "../plan/viewport";
import type { Finding } from "../protocol";
import { oncePerFrame } from "../signal";
import { Sheet, type Card } from "../ui/sheet";
import { Tabs } from "../ui/tabs";
import { connectFaults } from "./faults";
import { campaignCards, levelCards } from "./level";
import type { SelectedCards } from "./selected";
import { TextPanel } from "./text";

/** The tabs under the 3D view. Only the one that shows is kept up to date. */
export class Panels {
  readonly tabs = new Tabs(byId("panel-tabs", HTMLElement));
  private readonly text: TextPanel;
  private readonly refresh = oncePerFrame(() => this.refreshers[this.tabs.current]?.());
  private readonly refreshers: Record<string, () => void>;
  private isGoingToFault = false;

  constructor(
    private readonly desk: Desk,
    selected: SelectedCards,
    private readonly viewport: Viewport,
  ) {
    const { work, selection } = desk;
    const sheetOf = (id: string, cards: () => Card[]): (() => void) => {
      const sheet = new Sheet(byId(id, HTMLElement), work, this.refresh);
      return () => sheet.show(cards());
    };
    this.text = new TextPanel(work);
    this.refreshers = {
      selected: sheetOf("selected-cards", () => selected.cards()),
      level: sheetOf("panel-level", () => levelCards(work)),
      campaign: sheetOf("panel-campaign", () => campaignCards(work)),
      text: () => this.text.show(),
    };
    connectFaults(desk, (finding) => this.goTo(finding));

    this.tabs.changed.listen(() => {
      for (const panel of document.querySelectorAll<HTMLElement>("#panels > [role=tabpanel]")) {
        panel.hidden = panel.id !== `panel-${this.tabs.current}`;
      }
      this.refresh();
    });
    work.changed.listen(this.refresh);
    selection.changed.listen(() => {
      const isFromPanel = byId("panels", HTMLElement).contains(document.activeElement);
      if (selection.current && !isFromPanel && !this.isGoingToFault) {
        this.tabs.choose("selected");
        byId("panel-selected", HTMLElement).scrollTop = 0;
      }
      this.refresh();
    });
    // Copy adds a Paste.
    byId("panel-selected", HTMLElement).addEventListener("click", this.refresh);
    this.tabs.choose("selected");
  }

  private goTo({ cell, line }: Finding): void {
    const { selection, camera, work } = this.desk;
    if (cell && work.state.errors.length === 0) {
      this.isGoingToFault = true;
      selection.set({ rect: spanning(cell), feature: work.layout.thingsIn(cell).at(-1)?.ref });
      this.isGoingToFault = false;
      this.viewport.reveal(middleOf(cell));
      camera.lookAt(cell);
    } else if (line) {
      this.tabs.choose("text");
      this.text.selectLine(line);
    }
  }
}
