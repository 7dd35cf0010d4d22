import { element } from "../../common/dom";
import type { IconName } from "../icons";
import type { Field } from "../protocol";
import type { Work } from "../work";
import { controlFor, type Commit, type Control } from "./fields";
import { iconButton, spoken } from "./swatch";

/** A field, with its value and its meaning. */
export interface Row {
  field: Field;
  value: string | undefined;
  commit: Commit;
}

export interface Action {
  label: string;
  /** With an icon, the label is only its tooltip. */
  icon?: IconName;
  act: () => void;
}

export interface Card {
  title: string;
  note?: string;
  picture?: () => Element;
  isMarked?: boolean;
  actions?: Action[];
  rows?: Row[];
}

export function textField(name: string, meaning: string, usual = ""): Field {
  return { name, meaning, usual, type: "text" };
}

/** A row for each field, and one for each value that has no field. */
export function rowsFor(
  fields: Field[],
  values: Record<string, string>,
  set: (name: string, value: string | null) => void,
): Row[] {
  const own = Object.keys(values).filter((name) => !fields.some((field) => field.name === name));
  const meaning = "Your own data, for other programs. Empty it to take it out.";
  return [...fields, ...own.map((name) => textField(name, meaning))].map((field) => ({
    field,
    value: Object.hasOwn(values, field.name) ? values[field.name] : undefined,
    commit: (value) => set(field.name, value),
  }));
}

/** A row that takes NAME=VALUE. */
export function addingRow(
  label: string,
  meaning: string,
  set: (name: string, value: string) => void,
): Row {
  const commit = (text: string | null): void => {
    const [name = "", ...value] = text?.split("=") ?? [];
    if (text) set(name.trim(), value.join("=").trim() || "true");
  };
  return { field: textField(label, meaning, "name=value"), value: undefined, commit };
}

let rowCount = 0;

/** Cards of fields. While only values change, the controls stay, and so does the user's place in them. */
export class Sheet {
  private cards: Card[] = [];
  private shape = "";
  private controls: Control[][] = [];
  private pictures: HTMLElement[] = [];

  /** `onCommitted` follows each value that is given, so that a refused one can be put back. */
  constructor(
    private readonly holder: HTMLElement,
    private readonly work: Work,
    private readonly onCommitted: () => void,
  ) {}

  show(cards: Card[]): void {
    this.cards = cards;
    const shape = JSON.stringify(
      cards.map(({ title, note, isMarked, actions, rows }) => [
        [title, note, isMarked, actions],
        rows?.map(({ field }) => [field.name, field.type]),
      ]),
    );
    if (shape !== this.shape) this.build();
    this.shape = shape;
    cards.forEach(({ rows = [], picture }, card) => {
      this.pictures[card]?.replaceChildren(...(picture ? [picture()] : []));
      rows.forEach(({ value, field }, row) => this.controls[card]?.[row]?.show(value, field.usual));
    });
  }

  private build(): void {
    const stops = (): HTMLElement[] => [
      ...this.holder.querySelectorAll<HTMLElement>("input, select, button"),
    ];
    const focused = stops().findIndex((stop) => stop === document.activeElement);
    // A field that leaves the page gives up its value, which must not go to what takes its place.
    for (const { input } of this.controls.flat()) input.onchange = null;
    this.controls = this.cards.map(() => []);
    this.pictures = this.cards.map(() => element("span"));
    this.holder.replaceChildren(...this.cards.map((card, index) => this.buildCard(card, index)));
    if (focused >= 0) stops()[focused]?.focus({ preventScroll: true });
  }

  private buildCard(
    { title, note = "", isMarked, actions = [], rows = [] }: Card,
    card: number,
  ): Node {
    const buttons = actions.map(({ label, icon }, index) => {
      const onclick = (): void => this.cards[card]?.actions?.[index]?.act();
      return icon ? iconButton(icon, label, onclick) : element("button", { onclick }, label);
    });
    const words = element("div", {}, element("h3", {}, title), element("p", {}, note));
    const header = element("header", {}, this.pictures[card] ?? "", words, ...buttons);
    const properties = {
      className: isMarked ? "fields marked" : "fields",
      role: "group",
      ariaLabel: title,
    };
    return element(
      "div",
      properties,
      header,
      ...rows.map(({ field }, row) => this.buildRow(field, card, row)),
    );
  }

  private buildRow(field: Field, card: number, row: number): Node {
    const control = controlFor(field, this.work, (value) => {
      this.cards[card]?.rows?.[row]?.commit(value);
      this.onCommitted();
    });
    this.controls[card]?.push(control);
    const id = `field-${rowCount++}`;
    control.input.id = id;
    control.input.setAttribute("aria-describedby", `${id}-meaning`);
    return element(
      "div",
      { className: "field" },
      element("label", { htmlFor: id }, spoken(field.name)),
      element("span", { className: "control" }, ...control.parts),
      element("small", { id: `${id}-meaning` }, field.meaning),
    );
  }
}
