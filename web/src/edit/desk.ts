import type { Brush } from "./brush";
import type { Camera } from "./camera";
import type { Checker } from "./checker";
import type { Selection } from "./selection";
import type { Toasts } from "./ui/toasts";
import type { Work } from "./work";

/** What the tools, the views and the panels share. */
export interface Desk {
  work: Work;
  selection: Selection;
  camera: Camera;
  brush: Brush;
  checker: Checker;
  toasts: Toasts;
}
