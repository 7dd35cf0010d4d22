import { element } from "../../common/dom";
import { icon, iconNamed, type IconName } from "../icons";
import type { PaletteEntry } from "../protocol";
import type { Work } from "../work";

/** A map's word, as a label. */
export function spoken(word: string): string {
  return word.replaceAll("_", " ");
}

export function pictureOrIcon(
  { thumbnails }: Work,
  { picture, feature }: Pick<PaletteEntry, "picture" | "feature">,
): Element {
  if (picture && thumbnails.get(picture)) return thumbnails.show(picture);
  return element("span", { className: "thumbnail" }, icon(iconNamed(feature.class)));
}

/** A button that shows a picture over its name. */
export function swatch(picture: Element, name: string, onclick: () => void): HTMLButtonElement {
  const label = element("span", {}, spoken(name));
  return element("button", { className: "swatch", title: spoken(name), onclick }, picture, label);
}

export function iconButton(name: IconName, label: string, onclick: () => void): HTMLButtonElement {
  return element(
    "button",
    { className: "plain", title: label, ariaLabel: label, onclick },
    icon(name),
  );
}
