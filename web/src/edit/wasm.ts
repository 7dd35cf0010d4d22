// What the WebAssembly module offers the editor. Its side is in src/bin/gridcast/cli/page/editor.

import type { Given, Page, Wasm } from "../common/wasm";
import type { Answers, Change, Order, Question } from "./protocol";

/** x, y, degrees, the height of the feet, and the horizon's share of the way down the frame. */
export type Pose = Float64Array;

/** A file that lies in the module's memory until it is freed. */
export interface ProjectFile extends Given {
  free(): void;
}

export interface LevelDocument {
  request(json: string): string;
  /** A square of RGBA. */
  thumbnail(picture: string, side: number): Uint8Array<ArrayBuffer>;
  /** Gives a `Change` in JSON. */
  addPicture(name: string, bytes: Uint8Array): string;
  snapshot(): Uint8Array;
  download(): ProjectFile;
  files(): ProjectFile[];
  trial(from: Pose | undefined): ProjectFile[];
  free(): void;
}

export interface Viewer {
  readonly isOnGpu: boolean;
  aim(pose: Pose, width: number, height: number, isLit: boolean): void;
  /** Says false if the GPU is still busy. */
  draw(document: LevelDocument): boolean;
  /** Gives a `Picked`, or null, in JSON. */
  pick(document: LevelDocument, x: number, y: number): string;
  project(document: LevelDocument, x: number, y: number, z: number): Float64Array | undefined;
}

/** Whatever fails throws a sentence for the user. */
export interface EditorWasm extends Wasm {
  LevelDocument: {
    blank(): LevelDocument;
    fromSite(page: Pick<Page, "fetchNow">, path: string): LevelDocument;
    fromFiles(files: Given[]): LevelDocument;
    fromLink(text: string): LevelDocument;
    fromSnapshot(bytes: Uint8Array): LevelDocument;
  };
  openViewer(page: Pick<Page, "newCanvas" | "present">, renderer: string): Promise<Viewer>;
  zip(files: Given[]): Uint8Array;
}

function send(document: LevelDocument, request: Order | Question): unknown {
  const reply = JSON.parse(document.request(JSON.stringify(request))) as {
    ok?: unknown;
    error?: string;
  };
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.ok;
}

export function order(document: LevelDocument, request: Order): Change {
  return send(document, request) as Change;
}

export function ask<Asked extends Question>(
  document: LevelDocument,
  question: Asked,
): Answers[Asked["op"]] {
  return send(document, question) as Answers[Asked["op"]];
}

/** Moves a file out of the module's memory. */
export function taken(file: ProjectFile): Given {
  const { path, bytes } = file;
  file.free();
  return { path, bytes };
}
