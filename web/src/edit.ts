// The level editor's page. This file joins its parts.

import { byId } from "./common/dom";
import { loadEngine, type Engine } from "./common/engine";
import { messageOf } from "./common/errors";
import { Shelf } from "./common/shelf";
import { Brush } from "./edit/brush";
import { Camera } from "./edit/camera";
import { Checker } from "./edit/checker";
import { Clipboard } from "./edit/clipboard";
import type { Desk } from "./edit/desk";
import { listenForOwnFiles } from "./edit/files/intake";
import { Keeper } from "./edit/files/keeper";
import { Opener } from "./edit/files/opener";
import { connectOutlets, downloadProject } from "./edit/files/outlets";
import { fillInIcons } from "./edit/icons";
import { Panels } from "./edit/panels/panels";
import { SelectedCards } from "./edit/panels/selected";
import { listenToPlanKeys } from "./edit/plan/cursor";
import { PlanPane } from "./edit/plan/pane";
import { Pointing } from "./edit/plan/pointing";
import { Playing } from "./edit/playing";
import { Selection } from "./edit/selection";
import { Toolbox } from "./edit/tools/toolbox";
import { connectBar, connectDialogs, showFirstHint } from "./edit/ui/bar";
import { Palette } from "./edit/ui/palette";
import { listenToShortcuts } from "./edit/ui/shortcuts";
import { Toasts } from "./edit/ui/toasts";
import { ViewPane } from "./edit/view/pane";
import { listenToView } from "./edit/view/pointing";
import { Steering } from "./edit/view/steering";
import type { EditorWasm } from "./edit/wasm";
import { Work } from "./edit/work";
import { Flags } from "./play/flags";
import { Curtain } from "./play/ui/curtain";

declare global {
  /** For the browser's console, the tests and the benchmark. */
  var editor: Desk & { plan: PlanPane; view: ViewPane };
}

const curtain = new Curtain();
const toasts = new Toasts();
/** Downloads the work after the module has stopped. */
let rescue: (() => void) | undefined;

function showFailure(message: string): void {
  curtain.drop("failed", message, { label: "Reload", act: () => location.reload() });
  if (rescue)
    toasts.warn("storage", "You can take a copy of your work first.", {
      label: "Download it",
      act: rescue,
    });
}

function openDesk(wasm: EditorWasm): Desk {
  const work = new Work(wasm.LevelDocument.blank());
  work.refused.listen((message) => toasts.refuse(message));
  const [selection, camera, checker] = [new Selection(work), new Camera(work), new Checker(work)];
  return { work, selection, camera, checker, brush: new Brush(), toasts };
}

async function start(engine: Engine): Promise<void> {
  const wasm = engine.wasm as EditorWasm;
  const desk = openDesk(wasm);
  const { work } = desk;

  const toolbox = new Toolbox(desk);
  const clipboard = new Clipboard(desk);
  const palette = new Palette(desk, () => toolbox.suitBrush());
  const plan = new PlanPane(desk, toolbox);
  const view = await ViewPane.open(
    desk,
    wasm,
    new Flags(location.search).get("renderer") ?? "auto",
  );
  new Panels(desk, new SelectedCards(desk, clipboard, toolbox), plan.viewport);
  connectBar(work);

  const pointing = new Pointing(desk, plan, toolbox);
  listenToPlanKeys(desk, plan, toolbox);
  listenToView(desk, view, toolbox);
  new Steering(desk.camera, view.element);
  listenToShortcuts({ desk, toolbox, plan, pointing, clipboard });

  const keeper = new Keeper(work, toasts, () => downloadProject(work.document));
  const opener = new Opener({ wasm, work, keeper, toasts });
  rescue = () =>
    downloadProject(
      keeper.snapshot ? wasm.LevelDocument.fromSnapshot(keeper.snapshot) : work.document,
    );
  listenForOwnFiles(desk, opener, palette);
  connectOutlets(desk, engine);
  new Playing(desk);

  if (await opener.begin()) showFirstHint(work, new Shelf());
  else toolbox.choose(toolbox.tools[0]);
  globalThis.editor = { ...desk, plan, view };
  byId("desk", HTMLElement).inert = false;
  curtain.lift();
}

fillInIcons();
connectDialogs();
curtain.showProgress(0);
loadEngine({
  art: "all",
  onProgress: (loaded, total) => curtain.showProgress(loaded, total),
  tell: (message) => console.info(message),
  panicked: (message) => showFailure(`The editor has stopped: ${message}`),
})
  .then(start)
  .catch((fault: unknown) => showFailure(`The editor could not start: ${messageOf(fault)}`));
