const NOT_TYPED_IN = ["checkbox", "color", "file"];

/** Whether a key or the clipboard is meant for the editor, and not for a field or a dialog. */
export function isForPage({ target }: Event): boolean {
  const isTyped =
    target instanceof HTMLTextAreaElement ||
    target instanceof HTMLSelectElement ||
    (target instanceof HTMLInputElement && !NOT_TYPED_IN.includes(target.type));
  return !isTyped && !document.querySelector("dialog[open]");
}
