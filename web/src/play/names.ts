import type { Given } from "../common/wasm";

const PICTURE_OR_SOUND = /\.(png|jpe?g|gif|bmp|tga|xpm|webp|wav|ogg|mp3|flac)$/i;

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** What to call files that were given together: their folder, or the likeliest of them. */
export function bundleName(files: Given[]): string {
  const tops = [...new Set(files.map(({ path }) => path.split("/")[0] ?? path))];
  const isLoose = (top: string): boolean => files.some(({ path }) => path === top);
  const chief = tops.find((top) => isLoose(top) && !PICTURE_OR_SOUND.test(top)) ?? tops[0] ?? "";
  return tops.length > 1 ? `${chief} and ${tops.length - 1} more` : chief;
}

/** The first of run.rec, run-2.rec and so on that is not taken. */
export function freeRecordingName(taken: string[]): string {
  let name = "run.rec";
  for (let number = 2; taken.includes(name); number++) name = `run-${number}.rec`;
  return name;
}
