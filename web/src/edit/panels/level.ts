// The cards of the level's settings, and of the campaign.

import { SIDES } from "../geometry";
import type { Side } from "../protocol";
import { addingRow, rowsFor, textField, type Action, type Card, type Row } from "../ui/sheet";
import type { Work } from "../work";

const MOST_CELLS = 1024;

function resize(work: Work, side: Side, cells: number): void {
  work.edit({ edit: "resize", north: 0, east: 0, south: 0, west: 0, [side]: cells });
}

function sizeCard(work: Work): Card {
  const whole = { usual: "", type: "number", step: 1, max: MOST_CELLS } as const;
  const lengthRow = (name: string, length: number, side: Side): Row => ({
    field: { ...whole, name, min: 1, meaning: `In cells. The ${side} edge moves.` },
    value: String(length),
    commit: (value) => value !== null && resize(work, side, Math.round(Number(value)) - length),
  });
  const edgeRow = (side: Side): Row => ({
    field: {
      ...whole,
      name: `add ${side}`,
      min: -MOST_CELLS,
      meaning: "Cells to add. Less than 0 cuts them off.",
    },
    value: undefined,
    commit: (value) => value !== null && resize(work, side, Math.round(Number(value))),
  });
  const { width, height } = work.layout;
  return {
    title: "Size",
    note: "A room that you draw past the edge also makes the map grow.",
    rows: [
      lengthRow("width", width, "east"),
      lengthRow("height", height, "south"),
      ...SIDES.filter((side) => side === "north" || side === "west").map(edgeRow),
    ],
  };
}

function picturesCard(work: Work, pictures: Record<string, string>): Card {
  const set = (name: string, phrase: string | null): unknown =>
    work.edit({ edit: "picture", name, phrase });
  const meaning =
    "A file, and then any of crop=LEFT,TOP,WIDTH,HEIGHT flip=hvd transparent=#ff00ff frames=4 seconds=0.15";
  const fields = Object.keys(pictures).map((name) => textField(name, meaning));
  return {
    title: "Your pictures",
    note: "Drop picture files anywhere on the page to add them.",
    rows: [
      ...rowsFor(fields, pictures, set),
      addingRow("another", "Names a part of a file, or a colour.", set),
    ],
  };
}

export function levelCards(work: Work): Card[] {
  const { settings, pictures } = work.ask({ op: "settings" });
  const set = (name: string, value: string | null): unknown =>
    work.edit({ edit: "setting", name, value });
  const rows = [
    ...rowsFor(work.schema.settings, settings, set),
    addingRow("other", "Adds a setting of your own.", set),
  ];
  return [sizeCard(work), { title: "Settings", rows }, picturesCard(work, pictures)];
}

export function campaignCards(work: Work): Card[] {
  const project = work.ask({ op: "project" });
  const count = project.levels.length;
  const levels = project.levels.map(({ name, file }, level): Card => {
    const move = (label: string, icon: Action["icon"], to: number): Action[] =>
      to >= 0 && to < count
        ? [{ label, icon, act: () => work.order({ op: "move_level", level, to }) }]
        : [];
    const edit = { label: "Edit", act: () => work.order({ op: "select_level", level }) };
    const remove: Action = {
      label: "Remove",
      icon: "bin",
      act: () =>
        confirm(`Remove ${name} from the campaign?`) && work.order({ op: "remove_level", level }),
    };
    return {
      title: `${level + 1}. ${name}`,
      note: file,
      isMarked: level === project.level,
      actions: [
        ...(level === project.level ? [] : [edit]),
        ...move("Play it earlier", "up", level - 1),
        ...move("Play it later", "down", level + 1),
        ...(count > 1 ? [remove] : []),
      ],
    };
  });
  const set = (name: string, value: string | null): unknown =>
    work.order({ op: "campaign", name, value });
  const heading: Card = {
    title: "Levels",
    note: "They are played in this order.",
    actions: [
      { label: "Add a level", act: () => work.order({ op: "add_level" }) },
      { label: "Duplicate this one", act: () => work.order({ op: "add_level", copy: true }) },
    ],
  };
  return [
    heading,
    ...levels,
    { title: "Campaign", rows: rowsFor(work.schema.campaign, project.campaign, set) },
  ];
}
