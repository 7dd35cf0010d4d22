/** `drafts` lists the keys of this tab's own, and `opening` is set until a draft has been drawn. */
type Topic = "drafts" | "opening";

const PREFIX = "gridcast:editor-";

/** What a tab remembers across a reload. Where that is forbidden, it remembers nothing. */
export const tabNotes = {
  read(topic: Topic): string {
    try {
      return sessionStorage.getItem(PREFIX + topic) ?? "";
    } catch {
      return "";
    }
  },

  write(topic: Topic, note: string): void {
    try {
      sessionStorage.setItem(PREFIX + topic, note);
    } catch {
      // A reload then opens the newest draft.
    }
  },
};
