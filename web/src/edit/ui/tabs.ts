import { Signal } from "../signal";

/** A list of tabs, each of which has its name in `data-tab`. The arrow keys go from one to the next. */
export class Tabs {
  readonly changed = new Signal();
  current = "";

  constructor(private readonly list: HTMLElement) {
    list.onclick = ({ target }) => {
      const tab = this.tabs().find((each) => each.contains(target as Node));
      if (tab) this.choose(tab.dataset.tab ?? "");
    };
    list.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step === undefined) return;
      const tabs = this.tabs();
      const index = tabs.findIndex((tab) => tab.dataset.tab === this.current);
      const next = tabs.at((index + step) % tabs.length);
      next?.focus();
      next?.click();
    };
  }

  choose(name: string): void {
    this.current = name;
    for (const tab of this.tabs()) {
      const isChosen = tab.dataset.tab === name;
      [tab.ariaSelected, tab.tabIndex] = [String(isChosen), isChosen ? 0 : -1];
    }
    this.changed.send();
  }

  private tabs(): HTMLElement[] {
    return [...this.list.querySelectorAll<HTMLElement>("[role=tab]")];
  }
}
