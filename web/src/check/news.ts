// What passes between the page and its worker. The module's side is in src/bin/gridcast/cli/checkup.

import type { Given } from "../common/wasm";

export type Task = { kind: "check"; flags: string[] } | { kind: "pair"; files: [Given, Given] };

/** How two frames differ. */
export interface Pictured {
  cause: string;
  /** The two frames and then their difference, or nothing if they are alike. */
  pictures: [caption: string, dataUrl: string][];
  size: [width: number, height: number];
  /** A box around all that differs. */
  bounds: [left: number, top: number, width: number, height: number];
}

/** In milliseconds. */
export type Row = [name: string, median: number, p99: number];

export type News =
  // From the module.
  | { kind: "adapter"; name: string; isSoftware: boolean }
  | { kind: "progress"; doing: string; done: number; total: number }
  | { kind: "failure"; view: number; level: string; command: string | null; shown: Pictured }
  | { kind: "compared"; title: string; views: number; differingPixels: number }
  | { kind: "verdict"; text: string; isExact: boolean }
  | { kind: "timed"; level: string; size: [number, number]; contenders: Row[]; passes: Row[] }
  | { kind: "report"; lines: string }
  // From the worker itself.
  | { kind: "unavailable"; reason: string }
  | { kind: "paired"; shown: Pictured }
  // One of these is the last.
  | { kind: "done" }
  | { kind: "failed"; message: string };

export type NewsOf<Kind extends News["kind"]> = Extract<News, { kind: Kind }>;
