import { byId, element } from "../../common/dom";
import { icon } from "../icons";
import type { Work } from "../work";
import { swatch } from "./swatch";

/** Their pictures fill a square, so that any of them will do for any surface. */
const SURFACES = ["wall", "floor", "ceiling", "door", "fence"];
const SPRITES = ["decoration", "pickup", "key", "treasure", "enemy"];

/** Asks for a picture, and offers those of one group first. `words` are other answers, such as "sky". */
export function pickPicture(
  work: Work,
  group: string,
  words: string[],
  take: (picture: string) => void,
): void {
  const dialog = byId("picker", HTMLDialogElement);
  const offer = (picture: Element, name: string): Element =>
    swatch(picture, name, () => {
      dialog.close();
      take(name);
    });
  const kin =
    group === "sky" ? [] : SPRITES.includes(group) || group === "sprite" ? SPRITES : SURFACES;
  const entries = work.ask({ op: "palette" });
  const pictures = [...new Set([group, "own", ...kin])].flatMap((each) =>
    entries.filter((entry) => entry.group === each && !words.includes(entry.picture ?? "")),
  );
  byId("picker-swatches", HTMLElement).replaceChildren(
    ...words.map((word) =>
      offer(element("span", { className: "thumbnail" }, icon("ambient")), word),
    ),
    ...pictures.flatMap(({ picture }) =>
      picture ? offer(work.thumbnails.show(picture), picture) : [],
    ),
  );
  dialog.showModal();
}
