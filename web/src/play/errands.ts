import { messageOf } from "../common/errors";
import { Declined } from "./ui/leaving";
import type { Notices } from "./ui/notices";

/** Does what the player asks for, one thing at a time, and says why if it fails. */
export class Errands {
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly notices: Notices) {}

  run(errand: () => Promise<void> | void): void {
    this.last = this.last.then(async () => {
      this.notices.clear();
      document.body.ariaBusy = "true";
      try {
        await errand();
      } catch (fault) {
        if (!(fault instanceof Declined)) this.notices.warn(messageOf(fault));
      } finally {
        document.body.ariaBusy = "false";
      }
    });
  }
}
