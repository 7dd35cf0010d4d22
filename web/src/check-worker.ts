// Does one task of "Check my GPU" off the page's thread, as the reference may take seconds a view.

import { nameByWebGl, whyNoWebGpu } from "./check/adapter";
import type { News, Pictured, Task } from "./check/news";
import { loadEngine } from "./common/engine";
import { messageOf } from "./common/errors";
import type { Given, Wasm } from "./common/wasm";

/** Both answer in JSON, and throw the desktop's message. */
interface Checker extends Wasm {
  checkGpu(flags: string[], tell: (news: string) => void): Promise<void>;
  compareFiles(first: Given, second: Given): string;
}

function tell(news: News): void {
  postMessage(news);
}

async function load(art: "all" | "none"): Promise<Checker> {
  const { wasm } = await loadEngine({
    art,
    onProgress: (done, total) => tell({ kind: "progress", doing: "Downloading", done, total }),
    tell: (lines) => tell({ kind: "report", lines }),
    panicked: (message) => tell({ kind: "failed", message }),
  });
  return wasm as Checker;
}

async function check(flags: string[]): Promise<void> {
  const [model, reason] = [nameByWebGl(), await whyNoWebGpu()];
  if (model !== undefined) tell({ kind: "report", lines: `WebGL draws on ${model}` });
  if (reason !== undefined) {
    tell({ kind: "unavailable", reason });
    return;
  }
  const checker = await load("all");
  await checker.checkGpu(flags, (news) => tell(JSON.parse(news) as News));
}

async function pair(files: [Given, Given]): Promise<void> {
  const checker = await load("none");
  tell({ kind: "paired", shown: JSON.parse(checker.compareFiles(...files)) as Pictured });
}

addEventListener("message", ({ data: task }: MessageEvent<Task>) => {
  (task.kind === "check" ? check(task.flags) : pair(task.files)).then(
    () => tell({ kind: "done" }),
    (fault: unknown) => tell({ kind: "failed", message: messageOf(fault) }),
  );
});
