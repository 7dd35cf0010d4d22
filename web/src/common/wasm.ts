// What the WebAssembly module offers and asks for. Its side is in src/bin/gridcast/host/web.

/** A file of the player's, by its path within what was dropped. */
export interface Given {
  path: string;
  bytes: Uint8Array;
}

/** What the module needs of any page or worker. None of these may call back into it. */
export interface Services {
  /** Takes a line that the desktop program writes to standard error. */
  tell(message: string): void;
  /** The module is of no use after this. */
  panicked(message: string): void;
  art(path: string): Uint8Array | undefined;
}

/** What one game needs of the page. */
export interface Page {
  /** A canvas that has had WebGPU can never have a 2D context, so each display gets its own. */
  newCanvas(): HTMLCanvasElement;
  /** Shows a frame of the CPU's. `rgba` lasts only as long as the call. */
  present(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, height: number): void;
  /** A file on the site, or `undefined` if there is none. */
  fetchNow(path: string): Uint8Array | undefined;
  load(name: string): Uint8Array | undefined;
  /** Keeps a file whole, or throws the reason. */
  store(name: string, bytes: Uint8Array): void;
  /** Hands the player a screenshot. */
  offer(name: string, bytes: Uint8Array): void;
}

export interface Game {
  readonly mode: "title" | "menu" | "play" | "paused" | "quit";
  readonly view: "free" | "crawler" | "replay";
  readonly showsMap: boolean;
  readonly wantsPointer: boolean;
  readonly wantsFullscreen: boolean;
  /** The name of what draws the frames. */
  readonly display: string;
  readonly isOnGpu: boolean;
  /** What the desktop's title bar would say. */
  readonly title: string;
  /** The flags that put `render` where the player stands. */
  readonly whereabouts: string | undefined;
  /** The query that opens this game, if it is a built-in one. The menu may change it. */
  readonly builtIn: string | undefined;
  /** Whether the player has done anything since the last save. It reads storage, so ask seldom. */
  readonly wouldLosePlay: boolean;
  /** The width and height that `size` asked for. */
  readonly fixedSize: Uint32Array | undefined;
  /** In frames a second, unless the game is mute. */
  readonly soundRate: number | undefined;

  /** Takes the room in device pixels, and says whether it drew. Throws if nothing can draw. */
  frame(width: number, height: number): boolean;
  /** Takes a `KeyboardEvent.code`, and says whether the game has a use for it now. */
  key(code: string, isDown: boolean, isRepeat: boolean): boolean;
  button(button: number, isDown: boolean): void;
  /** Each is from 0 to 1 across the canvas. */
  pointAt(x: number, y: number): void;
  /** In a mouse's counts. */
  look(right: number, down: number): void;
  /** In pixels. */
  scroll(right: number, down: number): void;
  pad(control: string, travel: number): void;
  /** Moves the full map, by shares of the frame's width and height. */
  slideMap(right: number, down: number): void;
  /** Asks for an action by its name in the settings file, whatever is bound to it. */
  action(name: string, strength: number): void;
  setFocused(isFocused: boolean): void;
  setHidden(isHidden: boolean): void;
  setFullscreen(isFullscreen: boolean): void;
  /** Says whether the touch controls are showing, so that the menus speak of those. */
  setTouch(isShowing: boolean): void;
  /** What the player has asked of the page, in the game's menu, since the last call. */
  takeErrand(): "files" | "editor" | undefined;
  /** For the editor's trials. It holds for the level being played, so it is said before each frame. */
  favour(isUnhurt: boolean, hasAllKeys: boolean): void;
  /** Does nothing outside play. */
  openMenu(): void;
  /** Checks a save, keeps it in a free slot and loads it. */
  openSave(name: string, bytes: Uint8Array): void;
  /** The next frames of sound, left and right by turns. */
  mix(frames: number): Int16Array;
  /** Stores the recording so far, if there is one. */
  finish(): void;
  free(): void;
}

/** A flag is "name" or "name=value". Whatever fails throws the desktop's message. */
export interface Wasm {
  default(options: { module_or_path: Response }): Promise<unknown>;
  connect(services: Services): void;
  play(page: Page, flags: string[], files: Given[]): Promise<Game>;
  /** The line that `gridcast replay --json` prints. */
  replay(page: Page, flags: string[], files: Given[]): string;
  kindOf(bytes: Uint8Array): "save" | "recording" | undefined;
}
