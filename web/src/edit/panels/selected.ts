// The cards that describe what is selected.

import type { Clipboard } from "../clipboard";
import type { Desk } from "../desk";
import { SIDES, cellsOf, cornerOf, spanning } from "../geometry";
import { heightOf } from "../layout";
import type { Cell, Feature, Field, Inspected, Placed, Rect, Side, Surface } from "../protocol";
import { sizeLabel } from "../tools/select";
import type { Toolbox } from "../tools/toolbox";
import { SENDERS } from "../tools/wire";
import { addingRow, rowsFor, type Action, type Card, type Row } from "../ui/sheet";
import { pictureOrIcon, spoken } from "../ui/swatch";

const HEIGHTS: Record<Surface, [name: string, meaning: string]> = {
  floor: ["floor_height", "The height of every floor here, in tiles. A body climbs 0.25."],
  ceiling: ["ceiling_height", "The height of every ceiling here. A body needs 0.75 of headroom."],
  wall: ["wall_height", "The top of every wall here."],
  top: ["roof_top", "The top of every roof here, which makes a bridge to walk on."],
};

export class SelectedCards {
  constructor(
    private readonly desk: Desk,
    private readonly clipboard: Clipboard,
    private readonly toolbox: Toolbox,
  ) {}

  cards(): Card[] {
    const { selection, work } = this.desk;
    const { current, cell } = selection;
    if (!current || !work.layout.look(cornerOf(current.rect))) return [];
    if (!cell) return [this.areaCard(current.rect)];

    const inspected = work.ask({ op: "inspect", cell });
    const wanted = current.face ?? (current.isCeiling ? "ceiling" : undefined);
    const isChosen = ({ ref, feature }: Placed): boolean =>
      current.feature ? ref.index === current.feature.index : feature.class === wanted;
    const written = inspected.features.map((placed) => this.featureCard(placed, isChosen(placed)));
    const unwritten = this.unwritten(inspected, current.face).map((name) => ({
      ...this.unwrittenCard(cell, name),
      isMarked: name === wanted,
    }));
    // Things are written after the surfaces that they stand on, and matter more.
    const all = [...written.reverse(), ...unwritten];
    const sorted = all.toSorted((one, other) => Number(other.isMarked) - Number(one.isMarked));
    return [this.cellCard(cell, current.face), ...sorted, this.addingCard(cell)];
  }

  private clipboardActions(): Action[] {
    const { clipboard } = this;
    const pasting = clipboard.isEmpty ? [] : [{ label: "Paste", act: () => clipboard.paste() }];
    return [{ label: "Copy", act: () => clipboard.copy() }, ...pasting];
  }

  private cellCard(cell: Cell, face: Side | undefined): Card {
    const look = {
      label: "Look at it",
      act: () => this.desk.camera.lookAt(cell, this.outside(cell, face)),
    };
    const title = `Cell ${cell.join(", ")}${face ? `, ${face} face` : ""}`;
    return { title, actions: [look, ...this.clipboardActions()] };
  }

  /** The side to see a face from, if it is a block's. */
  private outside(cell: Cell, face: Side | undefined): Side | undefined {
    return this.desk.work.layout.isOpen(cell) ? undefined : face;
  }

  private areaCard(rect: Rect): Card {
    const { work, brush } = this.desk;
    const area = { shape: "rect", rect } as const;
    const rowFor = (of: Surface): Row => {
      const heights = new Set<number>();
      for (const cell of cellsOf(rect)) {
        const look = work.layout.look(cell);
        const height = look ? heightOf(look, of) : null;
        if (height !== null) heights.add(height);
      }
      const [name, meaning] = HEIGHTS[of];
      const usual = heights.size > 1 ? "various" : "";
      return {
        field: { name, meaning, usual, type: "number", min: -32, max: 32, step: 0.25 },
        value: heights.size === 1 ? String([...heights]) : undefined,
        commit: (to) => to !== null && work.edit({ edit: "height", area, of, to: Number(to) }),
      };
    };
    const paint = (): unknown => work.edit({ edit: "paint", area, feature: brush.feature });
    return {
      title: `${sizeLabel(rect)} cells`,
      note: `From ${cornerOf(rect).join(", ")}. With Select, drag them to move them.`,
      actions: [
        { label: "Paint", act: paint },
        { label: "Cut", act: () => this.clipboard.cut() },
        ...this.clipboardActions(),
        { label: "Delete", icon: "bin", act: () => this.clipboard.delete() },
      ],
      rows: (Object.keys(HEIGHTS) as Surface[]).map(rowFor),
    };
  }

  private describe(feature: Feature, defaults: Record<string, string>): Card & { fields: Field[] } {
    const { work } = this.desk;
    const known = work.schema.classes.find(({ name }) => name === feature.class);
    const picture = feature.properties?.picture ?? feature.kind ?? defaults.kind ?? null;
    return {
      title: spoken(feature.class),
      note: known?.meaning,
      picture: () => pictureOrIcon(work, { picture, feature }),
      fields: (known?.fields ?? []).map((field) => ({
        ...field,
        usual: defaults[field.name] ?? field.usual,
      })),
    };
  }

  private featureCard({ ref, feature, defaults }: Placed, isMarked: boolean): Card {
    const { work, selection } = this.desk;
    const set = (name: string, value: string | null): void => {
      const change = work.edit({ edit: "set", feature: ref, name, value });
      if (change?.made && isMarked && selection.current?.feature) selection.setFeature(change.made);
    };
    const remove = (): void => {
      if (work.edit({ edit: "remove", feature: ref })) selection.set({ rect: spanning(ref.cell) });
    };
    const wiring = { label: "Draw a wire", act: () => this.toolbox.beginWire(ref.cell) };
    const { fields, ...card } = this.describe(feature, defaults);
    const values = { ...(feature.kind ? { kind: feature.kind } : {}), ...feature.properties };
    return {
      ...card,
      isMarked,
      actions: [
        ...(SENDERS.includes(feature.class) ? [wiring] : []),
        { label: `Remove the ${spoken(feature.class)}`, icon: "bin", act: remove },
      ],
      rows: [
        ...rowsFor(fields, values, set),
        addingRow("other", "Adds a property of your own.", set),
      ],
    };
  }

  /** The surfaces that a cell has, although the map says nothing of them. */
  private unwritten({ features, look }: Inspected, face: Side | undefined): string[] {
    const surfaces = [...(face ? [face] : []), ...(look.wall === null ? ["floor", "ceiling"] : [])];
    return surfaces.filter((name) => !features.some(({ feature }) => feature.class === name));
  }

  private unwrittenCard(cell: Cell, name: string): Card {
    const { work } = this.desk;
    const usual = work.schema.settings.find((field) => field.name === name)?.usual;
    const kind = work.ask({ op: "settings" }).settings[name] ?? usual;
    const { fields, ...card } = this.describe({ class: name }, kind ? { kind } : {});
    const set = (property: string, value: string | null): void => {
      if (value === null) return;
      const said = property === "kind" ? { kind: value } : { properties: { [property]: value } };
      this.paint(cell, { class: name, ...said });
    };
    return { ...card, rows: rowsFor(fields, {}, set) };
  }

  private addingCard(cell: Cell): Card {
    const { work, brush } = this.desk;
    const choices = work.schema.classes.map(({ name }) => name);
    const add = (name: string | null): void => {
      if (name === null) return;
      const offered = work.ask({ op: "palette" }).find(({ feature }) => feature.class === name);
      const kind = SIDES.some((side) => side === name) ? brush.pictures.wall : null;
      const rect = spanning(cell);
      const to = (work.layout.look(cell)?.ground ?? 0) + 1;
      if (name === "stairs") work.edit({ edit: "stairs", rect, toward: "north" });
      else if (name === "lift") work.edit({ edit: "lift", rect, to });
      else this.paint(cell, offered?.feature ?? { class: name, kind });
    };
    const meaning =
      "Any feature that a map can have, such as a light, a face or the cell's own ambient light.";
    const field: Field = {
      name: "add",
      meaning,
      usual: "choose",
      type: "choice",
      choices,
      open: false,
    };
    return { title: "More in this cell", rows: [{ field, value: undefined, commit: add }] };
  }

  private paint(cell: Cell, feature: Feature): void {
    this.desk.work.edit({ edit: "paint", area: { shape: "cells", cells: [cell] }, feature });
  }
}
