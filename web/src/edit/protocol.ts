// What the page asks of the document, and what it answers. Its side is in src/bin/gridcast/editor.

export type Side = "north" | "east" | "south" | "west";
export type Cell = [x: number, y: number];
/** In tiles. The middle of a cell is at a half. */
export type Point = [x: number, y: number];
/** Both corners are within it. */
export type Rect = [left: number, top: number, right: number, bottom: number];

/** In the map's own words. `kind` is the picture, the colour or the sort of thing. */
export interface Feature {
  class: string;
  kind?: string | null;
  properties?: Record<string, string>;
}

/** One of a cell's features, until that cell is next edited. */
export interface Ref {
  cell: Cell;
  index: number;
}

export type Shape =
  | { shape: "cells"; cells: Cell[] }
  | { shape: "line"; from: Cell; to: Cell }
  | { shape: "rect"; rect: Rect }
  | { shape: "outline"; rect: Rect }
  | { shape: "fill"; from: Cell };

/** What has a height. `top` is a roof's. */
export type Surface = "floor" | "ceiling" | "wall" | "top";
export type Erased = "top" | "things" | "walls" | "all";

export type Edit =
  | { edit: "paint"; area: Shape; feature: Feature; keep_walls?: boolean }
  | { edit: "erase"; area: Shape; what: Erased }
  | { edit: "room"; rect: Rect; wall: string; floor?: string; ceiling?: string }
  | { edit: "thin_wall"; from: Cell; to: Cell; picture: string | null; seen_from?: Side }
  | { edit: "height"; area: Shape; of: Surface; to?: number; by?: number }
  | { edit: "stairs"; rect: Rect; toward: Side; from?: number; to?: number }
  | { edit: "lift"; rect: Rect; to: number }
  | { edit: "place"; at: Point; feature: Feature }
  | { edit: "move_feature"; feature: Ref; to: Point }
  | { edit: "remove"; feature: Ref }
  | { edit: "set"; feature: Ref; name: string; value: string | null }
  | { edit: "wire"; from: Ref; to: { cell: Cell; index?: number } }
  | { edit: "unwire"; from: Ref; target: string }
  | { edit: "move"; rect: Rect; by: Cell }
  | { edit: "paste"; clip: string; at: Cell }
  | ({ edit: "resize" } & Record<Side, number>)
  | { edit: "setting"; name: string; value: string | null }
  | { edit: "picture"; name: string; phrase: string | null }
  | { edit: "text"; text: string };

/** The requests that are answered with a `Change`. */
export type Order =
  | ({ op: "edit"; gesture?: number; replace?: boolean } & Edit)
  | { op: "cancel"; gesture: number }
  | { op: "undo" | "redo" | "plan" }
  | { op: "skill"; skill: number }
  | { op: "select_level" | "remove_level"; level: number }
  | { op: "add_level"; copy?: boolean }
  | { op: "move_level"; level: number; to: number }
  | { op: "campaign"; name: string; value: string | null }
  | { op: "sample"; side: number; lights: number };

export type Question =
  | { op: "inspect"; cell: Cell }
  | { op: "copy"; rect: Rect }
  | { op: Exclude<keyof Answers, "inspect" | "copy"> };

export interface Answers {
  inspect: Inspected;
  copy: string;
  text: string;
  settings: { settings: Record<string, string>; pictures: Record<string, string> };
  schema: Schema;
  palette: PaletteEntry[];
  check: Finding[];
  project: Project;
  link: { text: string; left_out: string[] };
}

export interface Change {
  /** Grows with each change of the project. */
  revision: number;
  level: number;
  size: [width: number, height: number];
  /** Whether the plan and the thumbnails are to be forgotten. */
  whole: boolean;
  /** Replaces the cells and the things within `rect`. `cells` index `looks`, by rows. */
  plan: { rect: Rect; looks: Look[]; cells: number[]; things: PlanThing[] } | null;
  /** While there are any, the plan and the 3D view show the map as it last loaded. */
  errors: Finding[];
  start: [x: number, y: number, degrees: number, feet: number];
  undo: string | null;
  redo: string | null;
  made?: Ref | null;
  picture?: string | null;
}

/** A cell as the plan shows it. Its pictures are keys for thumbnails. */
export interface Look {
  wall: string | null;
  floor: string;
  /** None is the sky. */
  ceiling: string | null;
  /** To the north, east, south and west. */
  faces: (string | null)[];
  /** A door or a fence. */
  panel: { picture: string; slides: Side } | null;
  solid: boolean;
  /** The floor's height, or that of a block's top. */
  ground: number;
  ceiling_height: number | null;
  top: number | null;
  stairs: Side | null;
  lift: boolean;
}

/** Any feature that is not a plain surface. */
export interface PlanThing {
  ref: Ref;
  class: string;
  kind: string | null;
  at: Point;
  degrees: number | null;
  picture: string | null;
  light: { colour: string; radius: number } | null;
  key: string | null;
  id: string | null;
  targets: string[];
}

export interface Picked {
  cell: Cell;
  part: "wall" | "floor" | "ceiling" | "door" | "thing";
  face: Side | null;
  feature: Ref | null;
}

export interface Placed {
  ref: Ref;
  feature: Feature;
  at: Point;
  /** What its kind implies. */
  defaults: Record<string, string>;
  text: string;
}

export interface Inspected {
  features: Placed[];
  look: Look;
  line: number | null;
}

export interface Finding {
  severity: "error" | "fault" | "note";
  message: string;
  cell: Cell | null;
  line: number | null;
}

export type FieldKind =
  | { type: "flag" | "text" | "heading" }
  | { type: "colour"; or_none: boolean }
  | { type: "picture"; group: string; also: string[] }
  | { type: "number"; min: number; max: number; step: number }
  | { type: "choice"; choices: string[]; open: boolean };

export type Field = { name: string; meaning: string; usual: string } & FieldKind;

export interface FeatureClass {
  name: string;
  meaning: string;
  fields: Field[];
}

export interface Schema {
  classes: FeatureClass[];
  settings: Field[];
  campaign: Field[];
}

export interface PaletteEntry {
  name: string;
  group: string;
  picture: string | null;
  feature: Feature;
}

export interface Project {
  levels: { file: string; name: string }[];
  level: number;
  campaign: Record<string, string>;
  files: string[];
  /** What an import could not keep. */
  losses: string[];
}
