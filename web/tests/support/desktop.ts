import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { DESKTOP } from "./places";

/** Runs the desktop program and returns what it printed. A failure throws, with its `stderr`. */
export function desktop(args: string[], cwd?: string): string {
  return execFileSync(DESKTOP, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

/** A new folder that lasts as long as this process. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "gridcast-web-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
