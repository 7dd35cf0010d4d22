import { element } from "../common/dom";
import { lowBytes } from "../common/fetching";
import type { Pictured } from "./news";

/** A browser opens a blob's address in a tab, and refuses to open a `data:` one. */
function blobUrl(dataUrl: string): string {
  const bytes = lowBytes(atob(dataUrl.slice(dataUrl.indexOf(",") + 1)));
  return URL.createObjectURL(new Blob([bytes.slice()], { type: "image/png" }));
}

/** One wrong pixel would be lost in a picture that is scaled down, so it gets a frame. */
function frameAround({ size, bounds: [left, top, width, height] }: Pictured): HTMLElement {
  const percent = (pixels: number, axis: 0 | 1): string => `${(100 * pixels) / size[axis]}%`;
  const frame = element("span", { className: "bounds" });
  Object.assign(frame.style, {
    left: percent(left, 0),
    top: percent(top, 1),
    width: percent(width, 0),
    height: percent(height, 1),
  });
  return frame;
}

/** Two frames and their difference, side by side. Each opens at its full size. */
export function picturesOf(shown: Pictured): HTMLElement {
  const [width, height] = shown.size;
  const figures = shown.pictures.map(([caption, dataUrl], index) => {
    const href = blobUrl(dataUrl);
    const picture = element("img", { src: href, alt: caption });
    const link = element("a", { href, target: "_blank", title: "Open at full size" }, picture);
    if (index === shown.pictures.length - 1) link.append(frameAround(shown));
    return element("figure", {}, link, element("figcaption", {}, caption));
  });
  const row = element("div", { className: "pictures" }, ...figures);
  row.style.setProperty("--aspect", String(width / height));
  return row;
}

/** Empties an element, and frees the pictures that were in it. */
export function clearPictures(holder: HTMLElement): void {
  for (const { src } of holder.querySelectorAll("img")) URL.revokeObjectURL(src);
  holder.replaceChildren();
}
