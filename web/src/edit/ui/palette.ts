import { byId, element } from "../../common/dom";
import type { Desk } from "../desk";
import type { PaletteEntry } from "../protocol";
import { pictureOrIcon, spoken, swatch } from "./swatch";
import { Tabs } from "./tabs";

/** The groups on each tab. */
const SHELVES: Record<string, string[]> = {
  Walls: ["wall"],
  Floors: ["floor"],
  Ceilings: ["ceiling"],
  Doors: ["door", "fence"],
  Scenery: ["decoration"],
  Items: ["key", "pickup", "treasure"],
  Enemies: ["enemy"],
  Mechanisms: ["mechanism"],
  Markers: ["marker"],
  Yours: ["own"],
};

/** The pictures and things to paint with. */
export class Palette {
  private readonly tabs: Tabs;
  private readonly shelf = byId("swatches", HTMLElement);
  private readonly search = byId("search", HTMLInputElement);
  private readonly adding = byId("add-pictures", HTMLButtonElement);
  private entries: PaletteEntry[] = [];
  private buttons = new Map<PaletteEntry, HTMLButtonElement>();

  /** `onChosen` follows each choice that the user makes here. */
  constructor(
    private readonly desk: Desk,
    private readonly onChosen: () => void,
  ) {
    const list = byId("shelves", HTMLElement);
    for (const name of Object.keys(SHELVES)) {
      const tab = element("button", { role: "tab" }, name);
      tab.dataset.tab = name;
      list.append(tab);
    }
    this.tabs = new Tabs(list);
    this.tabs.changed.listen(() => {
      this.search.value = "";
      this.show();
    });
    this.adding.onclick = () => byId("pick-files", HTMLInputElement).click();
    this.search.oninput = () => this.show();
    this.shelf.onkeydown = (event) => this.moveFocus(event);
    desk.brush.changed.listen(() => this.mark());
    desk.work.changed.listen(({ whole, picture }) => {
      if (whole || picture) this.restock();
    });
    this.tabs.choose("Walls");
  }

  /** Shows one of the user's own pictures, and takes it up. */
  chooseOwn(name: string): void {
    this.tabs.choose("Yours");
    const entry = this.entries.find((each) => each.group === "own" && each.name === name);
    if (entry) this.choose(entry);
  }

  private restock(): void {
    const { work, brush } = this.desk;
    this.entries = work.ask({ op: "palette" });
    brush.keepOnly((picture) => work.thumbnails.get(picture) !== undefined);
    this.show();
  }

  private choose(entry: PaletteEntry): void {
    this.desk.brush.take(entry);
    this.onChosen();
  }

  private show(): void {
    const { work } = this.desk;
    const wanted = spoken(this.search.value.trim().toLowerCase());
    const meaningOf = ({ feature }: PaletteEntry): string | undefined =>
      work.schema.classes.find(({ name }) => name === feature.class)?.meaning;
    // A picture is known by its name, and a mechanism also by what it does.
    const wordsOf = (entry: PaletteEntry): string =>
      [spoken(entry.name), entry.group, entry.group === "mechanism" ? meaningOf(entry) : ""].join();
    const isShown = (entry: PaletteEntry): boolean =>
      wanted
        ? entry.group !== "sky" && wordsOf(entry).toLowerCase().includes(wanted)
        : (SHELVES[this.tabs.current]?.includes(entry.group) ?? false);
    const buttonFor = (entry: PaletteEntry): [PaletteEntry, HTMLButtonElement] => {
      const button = swatch(pictureOrIcon(work, entry), entry.name, () => this.choose(entry));
      const meaning = meaningOf(entry);
      if (meaning) button.title += `. ${meaning}`;
      return [entry, button];
    };
    this.buttons = new Map(this.entries.filter(isShown).map(buttonFor));
    const adding = !wanted && this.tabs.current === "Yours" ? [this.adding] : [];
    this.shelf.replaceChildren(...adding, ...this.buttons.values());
    if (wanted && this.buttons.size === 0)
      this.shelf.append(element("span", { className: "muted" }, "Nothing is called that."));
    this.mark();
  }

  /** Tab stops at one swatch, and the arrows lead to the rest. */
  private mark(): void {
    const held = this.desk.brush.entry;
    let [stop] = this.buttons.values();
    for (const [{ name, group }, button] of this.buttons) {
      const isHeld = name === held.name && group === held.group;
      [button.ariaPressed, button.tabIndex] = [String(isHeld), -1];
      if (isHeld) stop = button;
    }
    if (stop) stop.tabIndex = 0;
  }

  private moveFocus(event: KeyboardEvent): void {
    const buttons = [...this.buttons.values()];
    const row = buttons.filter(({ offsetTop }) => offsetTop === buttons[0]?.offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    buttons[buttons.findIndex((button) => button === event.target) + step]?.focus();
  }
}
