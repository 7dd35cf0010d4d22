import { addressOf } from "../common/fetching";
import type { News, Task } from "./news";

/** A task in a worker of its own. Its end frees all of its memory and devices. */
export class Job {
  private readonly worker = new Worker(addressOf("js/check-worker.js"), { type: "module" });
  private isOver = false;

  constructor(task: Task, onNews: (news: News) => void) {
    const hear = (news: News): void => {
      if (this.isOver) return;
      if (news.kind === "done" || news.kind === "failed") this.stop();
      onNews(news);
    };
    this.worker.onmessage = ({ data }: MessageEvent<News>) => hear(data);
    this.worker.onerror = (event: Event) => {
      event.preventDefault();
      const message = event instanceof ErrorEvent ? event.message : "its script did not load";
      hear({ kind: "failed", message });
    };
    this.worker.postMessage(task);
  }

  /** No news comes after this. */
  stop(): void {
    this.isOver = true;
    this.worker.terminate();
  }
}
