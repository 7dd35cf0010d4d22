import { addressOf } from "../common/fetching";
import type { Finding } from "./protocol";
import { Signal } from "./signal";
import type { Work } from "./work";

/** How long the user must pause before a check begins. */
const PAUSE_MS = 400;

export interface CheckTask {
  snapshot: Uint8Array;
  level: number;
  skill: number;
}

export type CheckReply = { findings: Finding[] } | { failure: string };

/** Runs `check` in a worker whenever the user pauses, so that a large level never holds up a tool. */
export class Checker {
  readonly changed = new Signal();
  findings: Finding[] = [];
  /** Whether the findings are of the level as it now is. */
  isCurrent = false;
  private worker: Worker | undefined;
  private timer: number | undefined;
  private changes = 0;
  /** The count of changes when the check that is under way began. */
  private checking: number | undefined;

  constructor(private readonly work: Work) {
    work.entered.listen(() => (this.findings = []));
    work.shifted.listen(() => (this.findings = []));
    work.changed.listen(({ errors }) => {
      this.changes++;
      this.isCurrent = errors.length > 0;
      if (this.isCurrent) this.findings = errors;
      this.changed.send();
      this.schedule();
    });
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.begin(), PAUSE_MS);
  }

  private begin(): void {
    if (this.isCurrent || this.checking !== undefined) return;
    const { document, state, skill } = this.work;
    const task: CheckTask = { snapshot: document.snapshot(), level: state.level, skill };
    this.checking = this.changes;
    (this.worker ??= this.hire()).postMessage(task);
  }

  private hire(): Worker {
    const worker = new Worker(addressOf("js/edit-worker.js"), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<CheckReply>) => this.end(data);
    worker.onerror = () => this.end({ failure: "its script did not load" });
    return worker;
  }

  private end(reply: CheckReply): void {
    const isStale = this.checking !== this.changes;
    this.checking = undefined;
    if ("failure" in reply) {
      this.worker?.terminate();
      this.worker = undefined;
    }
    if (isStale) {
      this.schedule();
      return;
    }
    const failed = (failure: string): Finding[] => [
      { severity: "error", message: `The check could not run: ${failure}`, cell: null, line: null },
    ];
    this.findings = "failure" in reply ? failed(reply.failure) : reply.findings;
    this.isCurrent = true;
    this.changed.send();
  }
}
