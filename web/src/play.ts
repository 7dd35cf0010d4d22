// The page that plays the game. This file joins its parts.

import { loadEngine } from "./common/engine";
import { messageOf } from "./common/errors";
import { Shelf } from "./common/shelf";
import type { Game } from "./common/wasm";
import { Errands } from "./play/errands";
import { Flags } from "./play/flags";
import { Fullscreen } from "./play/fullscreen";
import { Attention } from "./play/input/attention";
import { Gamepads } from "./play/input/gamepads";
import { listenToKeyboard } from "./play/input/keyboard";
import { listenToMouse } from "./play/input/mouse";
import { PointerLock } from "./play/input/pointer-lock";
import { listenToTouch } from "./play/input/touch";
import { Intake } from "./play/intake";
import { MenuLink } from "./play/menu-link";
import { Opener, needsAllArt } from "./play/opener";
import { Programme } from "./play/programme";
import { Runner } from "./play/runner";
import { Screen } from "./play/screen";
import { Sound } from "./play/sound";
import { isTrial, offerTrials } from "./play/trial";
import { floatBarWhenCramped } from "./play/ui/bar";
import { Curtain } from "./play/ui/curtain";
import { Dialogs } from "./play/ui/dialogs";
import { listenForFiles } from "./play/ui/dropping";
import { FilesPanel } from "./play/ui/files-panel";
import { guardTab } from "./play/ui/leaving";
import { Notices } from "./play/ui/notices";
import { Status } from "./play/ui/status";

declare global {
  /** For the browser's console, and for tests. */
  var gridcast: {
    readonly game: Game | undefined;
    /** Takes a query such as "demo=1", and returns what `gridcast replay --json` prints. */
    replay(query: string): Promise<string>;
  };
}

const screen = new Screen();
const runner = new Runner(screen);
const curtain = new Curtain();
const notices = new Notices();
const dialogs = new Dialogs(screen, notices);
const errands = new Errands(notices);
/** A trial of a level has the player's settings, and leaves no save or score behind. */
const shelf = isTrial() ? new Shelf().scratchCopy("settings/") : new Shelf();

function connectDevices(): void {
  const attention = new Attention(runner, screen);
  const lock = new PointerLock(runner, screen.element, attention);
  const sound = new Sound(runner, (message) => notices.warn(message));
  const gamepads = new Gamepads(() => {
    lock.doWithout();
    sound.unlock();
  });
  listenToKeyboard(runner, attention, lock);
  listenToMouse(runner, screen, lock);
  listenToTouch(runner, screen, lock);
  runner.add(attention, lock, sound, gamepads, new Fullscreen(runner, screen));
}

function showFailure(message: string): void {
  curtain.drop("failed", message, { label: "Try again", act: () => location.reload() });
}

/** Loads the module, and joins all that needs it. */
async function load(): Promise<{ opener: Opener; programme: Programme; intake: Intake }> {
  const engine = await loadEngine({
    art: needsAllArt(new Flags(location.search)) ? "all" : "first",
    onProgress: (loaded, total) => curtain.showProgress(loaded, total),
    tell: (message) => notices.note(message),
    panicked: (message) => runner.abandon(`gridcast has stopped: ${message}`),
  });
  const opener = new Opener({ engine, runner, screen, shelf, curtain, notices });
  const programme = new Programme(opener, shelf, notices);
  runner.add(new MenuLink(programme), {
    appeared() {
      performance.mark("gridcast appeared");
      curtain.lift();
      void engine.art.fetch(engine.art.paths("all"));
    },
    ended(view) {
      const message = view === "replay" ? "The recording is over." : "Thank you for playing.";
      const act = (): void => errands.run(() => programme.again());
      curtain.drop("ended", message, { label: "Play", act });
    },
  });
  globalThis.gridcast = {
    get game() {
      return runner.game;
    },
    replay: (query) => opener.replay(new Flags(query), programme.files),
  };
  new FilesPanel({ programme, runner, shelf, errands, notices }).connect();
  return { opener, programme, intake: new Intake(engine.wasm, programme, runner, notices) };
}

async function begin(programme: Programme): Promise<void> {
  try {
    await programme.begin();
  } catch (fault) {
    if (location.search === "") throw fault;
    const act = (): void => location.assign(location.pathname);
    curtain.drop("failed", messageOf(fault), { label: "Open the usual game", act });
  }
}

/** Opens what the address names, and then any files that the player gives. */
function serveVisitor(loading: ReturnType<typeof load>): void {
  errands.run(async () => {
    if (!shelf.isLasting) {
      notices.warn(
        "This browser forbids storage here, so the game cannot save past this visit. " +
          "To keep a save, download it under Games.",
      );
    }
    await loading
      .then(({ programme }) => begin(programme))
      .catch((fault: unknown) => showFailure(`gridcast could not start: ${messageOf(fault)}`));
  });
  listenForFiles((reading) => {
    // Its failure is told when its turn comes.
    reading.catch(() => undefined);
    errands.run(async () => {
      await (await loading).intake.take(await reading);
      dialogs.close();
    });
  });
}

floatBarWhenCramped();
connectDevices();
guardTab(runner);
runner.add(dialogs, new Status(), { failed: showFailure });

curtain.showProgress(0);
if (isTrial()) offerTrials(load(), runner, screen);
else serveVisitor(load());
