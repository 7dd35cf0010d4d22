// Checks the editor's level off the page's thread.

import { loadEngine } from "./common/engine";
import { messageOf } from "./common/errors";
import type { CheckReply, CheckTask } from "./edit/checker";
import type { Finding } from "./edit/protocol";
import { ask, order, type EditorWasm } from "./edit/wasm";

let panic: string | undefined;
const loading = loadEngine({
  art: "none",
  onProgress: () => undefined,
  tell: () => undefined,
  panicked: (message) => (panic = message),
});

async function check({ snapshot, level, skill }: CheckTask): Promise<Finding[]> {
  const wasm = (await loading).wasm as EditorWasm;
  const document = wasm.LevelDocument.fromSnapshot(snapshot);
  if (ask(document, { op: "project" }).level !== level)
    order(document, { op: "select_level", level });
  order(document, { op: "skill", skill });
  const findings = ask(document, { op: "check" });
  document.free();
  return findings;
}

function reply(message: CheckReply): void {
  postMessage(message);
}

addEventListener("message", ({ data: task }: MessageEvent<CheckTask>) => {
  check(task).then(
    (findings) => reply({ findings }),
    (fault: unknown) => reply({ failure: panic ?? messageOf(fault) }),
  );
});
