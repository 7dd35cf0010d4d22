import { setTimeout as sleep } from "node:timers/promises";

/** A software adapter on a busy machine is slow to compile shaders. */
export const PATIENCE_MS = 120_000;
const POLL_MS = 50;

/** Asks again and again, until the answer is truthy. */
export async function until<Answer>(
  what: string,
  ask: () => Answer | Promise<Answer>,
): Promise<NonNullable<Answer>> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(POLL_MS);
  }
  throw new Error(`gave up waiting for ${what}`);
}
