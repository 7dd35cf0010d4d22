// The ways out of the editor: Download, Share and Publish.

import { byId, element } from "../../common/dom";
import { download } from "../../common/download";
import type { Engine } from "../../common/engine";
import { messageOf } from "../../common/errors";
import { addressOf, bytesOf, fetchCounted } from "../../common/fetching";
import type { Given } from "../../common/wasm";
import type { Desk } from "../desk";
import { ask, order, taken, type EditorWasm, type LevelDocument } from "../wasm";
import { LINK_PREFIX } from "./opener";
import { PUBLISHED_CAMPAIGN } from "./published";

/** Many chat programs cut a longer message short. */
const SHORT_LINK = 2000;

export function downloadProject(document: LevelDocument): void {
  const { path, bytes } = taken(document.download());
  download(path, bytes);
}

function share({ work }: Desk): void {
  const { text, left_out: leftOut } = work.ask({ op: "link" });
  const link = addressOf("edit.html").href + LINK_PREFIX + text;
  const [field, copy] = [byId("link", HTMLInputElement), byId("copy-link", HTMLButtonElement)];
  const length = `The link has ${link.length.toLocaleString("en")} characters, which some chat programs cut short.`;
  const notes = link.length > SHORT_LINK ? [...leftOut, length] : leftOut;
  byId("link-notes", HTMLElement).replaceChildren(...notes.map((note) => element("li", {}, note)));
  field.value = link;
  copy.textContent = "Copy";
  copy.onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C";
    }
  };
  byId("sharing", HTMLDialogElement).showModal();
  field.select();
}

async function fetchFile(path: string): Promise<Given> {
  return { path, bytes: await bytesOf(await fetchCounted(addressOf(path), () => undefined)) };
}

/** The player's page, with the campaign's name and a script that makes it start that campaign. */
function frontPage(html: Uint8Array, name: string): Uint8Array {
  const page = new DOMParser().parseFromString(new TextDecoder().decode(html), "text/html");
  const script = Object.assign(page.createElement("script"), {
    type: "module",
    src: "js/published.js",
  });
  page.title = name;
  page.querySelector("script")?.before(script);
  return new TextEncoder().encode(`<!doctype html>\n${page.documentElement.outerHTML}\n`);
}

/** Throws the first error of any level. It frees the document, which must be a copy. */
function ensureAllLoad(copy: LevelDocument): void {
  try {
    ask(copy, { op: "project" }).levels.forEach(({ file }, level) => {
      const [error] = order(copy, { op: "select_level", level }).errors;
      if (error) throw new Error(`${file} has an error: ${error.message}`);
    });
  } finally {
    copy.free();
  }
}

async function publish({ work, toasts }: Desk, { wasm, art }: Engine): Promise<void> {
  toasts.tell("outlet", "Packing the game…");
  const editor = wasm as EditorWasm;
  const name = work.name();
  ensureAllLoad(editor.LevelDocument.fromSnapshot(work.document.snapshot()));
  const campaign = {
    path: PUBLISHED_CAMPAIGN,
    bytes: editor.zip(work.document.files().map(taken)),
  };
  const listed = JSON.parse(
    new TextDecoder().decode((await fetchFile("files.json")).bytes),
  ) as string[];
  const site = (await Promise.all(listed.map(fetchFile))).map(({ path, bytes }) => ({
    path,
    bytes: path === "index.html" ? frontPage(bytes, name) : bytes,
  }));
  const pictures = art.paths("all").flatMap((path) => {
    const bytes = art.get(path);
    return bytes ? { path: `art/${path}`, bytes } : [];
  });
  const file = `${
    name
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .toLowerCase() || "game"
  }-web.zip`;
  download(file, editor.zip([...site, ...pictures, campaign]));
  const advice =
    'On itch.io, make a project of the kind HTML, upload it, and tick "This file will be played in the browser".';
  toasts.tell("outlet", `${file} is the whole game. ${advice}`);
}

export function connectOutlets(desk: Desk, engine: Engine): void {
  const connect = (id: string, failure: string, act: () => Promise<void> | void): void => {
    byId(id, HTMLButtonElement).onclick = async () => {
      try {
        await act();
      } catch (fault) {
        desk.toasts.warn("outlet", `${failure}: ${messageOf(fault)}`);
      }
    };
  };
  connect("download", "It cannot be downloaded", () => downloadProject(desk.work.document));
  connect("share", "It cannot be shared", () => share(desk));
  connect("publish", "It cannot be published", () => publish(desk, engine));
}
