import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { DESKTOP } from "./places";

/** The exit status for bad input. */
const REFUSED = 2;

/** Runs the desktop program and returns what it printed. A failure throws, with its `stderr`. */
export function desktop(args: string[], cwd?: string): string {
  return execFileSync(DESKTOP, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

/** The desktop program's message for a command that it refuses, without the program's name. */
export function desktopRefusal(args: string[], cwd?: string): string {
  const { status, stderr } = spawnSync(DESKTOP, args, { cwd, encoding: "utf8" });
  if (status !== REFUSED) throw new Error(`the desktop did not refuse ${args.join(" ")}`);
  return stderr.trim().replace(/^(gridcast|error): /, "");
}

export function differingPixels(onePng: string, otherPng: string): number {
  const diff = spawnSync(DESKTOP, ["diff", onePng, otherPng, "--json"], { encoding: "utf8" });
  if (diff.error ?? diff.status === REFUSED) throw diff.error ?? new Error(diff.stderr);
  return (JSON.parse(diff.stdout) as { differing_pixels: number }).differing_pixels;
}

let scratch: string | undefined;

/** A new folder that lasts as long as this process. */
export function scratchFolder(): string {
  if (scratch === undefined) {
    const made = mkdtempSync(join(tmpdir(), "gridcast-web-"));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
    scratch = made;
  }
  return mkdtempSync(join(scratch, "test-"));
}
