import { byId } from "../../common/dom";

/** Shows a size or a height beside the pointer, or hides it. */
export function showReadout(text: string | undefined, at?: MouseEvent): void {
  const readout = byId("readout", HTMLElement);
  readout.hidden = text === undefined;
  if (text === undefined || !at) return;
  readout.textContent = text;
  readout.style.translate = `${at.clientX}px ${at.clientY}px`;
}
