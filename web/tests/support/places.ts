import { accessSync, constants } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

// This code runs from a bundle in web/build/tests or web/build/tools.
export const WEB = fileURLToPath(new URL("../..", import.meta.url));
export const REPOSITORY = resolve(WEB, "..");

const TARGET = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = resolve(process.env.GRIDCAST_SITE ?? join(REPOSITORY, "target", "site"));
export const DESKTOP = resolve(process.env.GRIDCAST ?? join(TARGET, "debug", "gridcast"));

/** A path within the test data, which is not in the repository. */
export function testData(name: string): string {
  const folder = process.env.GRIDCAST_TEST_DATA;
  if (folder === undefined) throw new Error("set GRIDCAST_TEST_DATA to the folder of test data");
  return resolve(folder, name);
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The first of these programs that is on PATH. */
export function findProgram(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(canRun);
  if (found === undefined) throw new Error(`there is no ${names.join(" or ")} on PATH`);
  return found;
}
