import { messageOf } from "./errors";

/** Why the browser did not store something, in the player's words. */
export function storageFault(cause: unknown): Error {
  const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
  const reason = isFull ? "is full" : `cannot be used (${messageOf(cause)})`;
  return new Error(`the browser's storage ${reason}`, { cause });
}
