import { byId } from "../../common/dom";
import { readDropped, readPicked } from "../../common/gathering";
import type { Given } from "../../common/wasm";

/** Takes files that are dropped anywhere on the page, or picked with its two buttons. */
export function listenForFiles(onFiles: (reading: Promise<Given[]>) => void): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  const mark = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);

  addEventListener("dragover", (event) => {
    if (mark(hasFiles(event))) event.preventDefault();
  });
  addEventListener("dragleave", () => mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    onFiles(readDropped(event.dataTransfer));
  });

  for (const id of ["pick-files", "pick-folder"]) {
    const input = byId(id, HTMLInputElement);
    byId(`${id}-button`, HTMLButtonElement).onclick = () => input.click();
    input.onchange = () => {
      onFiles(readPicked([...(input.files ?? [])]));
      // The same file can then be picked again, once it is mended.
      input.value = "";
    };
  }
}
