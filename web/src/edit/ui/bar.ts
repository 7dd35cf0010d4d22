import { byId } from "../../common/dom";
import type { Shelf } from "../../common/shelf";
import { oncePerFrame } from "../signal";
import type { Work } from "../work";

/** On the shelf, once the first-time hint has been put away. */
const HINT_SEEN = "page/editor-hint";

/** Undo, redo, the list of levels and the page's title. */
export function connectBar(work: Work): void {
  const levels = byId("levels", HTMLSelectElement);
  levels.onchange = () => work.order({ op: "select_level", level: levels.selectedIndex });
  for (const op of ["undo", "redo"] as const)
    byId(op, HTMLButtonElement).onclick = () => work.order({ op });

  const showNames = oncePerFrame(() => {
    const project = work.ask({ op: "project" });
    const names = project.levels.map(({ name }, index) => `${index + 1}. ${name}`);
    if (String(names) !== String(Array.from(levels.options, ({ text }) => text))) {
      levels.replaceChildren(...names.map((name) => new Option(name)));
    }
    levels.selectedIndex = project.level;
    document.title = `${work.name()} - gridcast editor`;
  });
  work.changed.listen((change) => {
    for (const [op, label] of [
      ["undo", "Undo"],
      ["redo", "Redo"],
    ] as const) {
      const button = byId(op, HTMLButtonElement);
      button.disabled = change[op] === null;
      button.title = `${label} ${change[op] ?? ""} (Ctrl+${op === "undo" ? "Z" : "Y"})`;
    }
    byId("size", HTMLElement).textContent = change.size.join(" × ");
    showNames();
  });
}

export function connectDialogs(): void {
  byId("open-help", HTMLButtonElement).onclick = () => byId("help", HTMLDialogElement).showModal();
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("[data-closes]")) dialog.close();
    });
  }
}

/** Shows the hint until the user has put it away, or has made an edit. */
export function showFirstHint(work: Work, shelf: Shelf): void {
  const hint = byId("first-hint", HTMLElement);
  hint.hidden = shelf.load(HINT_SEEN) !== undefined;
  const putAway = (): void => {
    if (hint.hidden) return;
    hint.hidden = true;
    try {
      shelf.store(HINT_SEEN, new Uint8Array());
    } catch {
      // It then shows again on the next visit.
    }
  };
  byId("first-hint-close", HTMLButtonElement).onclick = putAway;
  work.changed.listen(({ undo }) => {
    if (undo !== null) putAway();
  });
}
