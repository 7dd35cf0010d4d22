import { Job } from "./job";
import type { News } from "./news";
import { Report } from "./report";
import { Results } from "./results";
import { Summary } from "./summary";

/** Starts and stops the check, and takes its news to the parts of the page. */
export class Checkup {
  private readonly summary = new Summary();
  private readonly results = new Results();
  private readonly report = new Report();
  private job: Job | undefined;

  constructor(private readonly flags: string[]) {
    this.summary.button.onclick = () => {
      if (this.job) this.cutShort("stopped", "The check was stopped before its end.");
      else this.start();
    };
  }

  start(): void {
    this.summary.begin();
    this.results.clear();
    this.report.restart();
    this.job = new Job({ kind: "check", flags: this.flags }, (news) => this.hear(news));
  }

  private hear(news: News): void {
    switch (news.kind) {
      case "adapter":
        this.summary.showAdapter(news);
        break;
      case "progress":
        this.summary.showProgress(news);
        break;
      case "failure":
        this.summary.showDifference();
        this.results.addFailure(news);
        break;
      case "compared":
        this.results.addTrial(news);
        break;
      case "verdict":
        this.summary.showVerdict(news);
        break;
      case "timed":
        this.results.addRace(news);
        break;
      case "report":
        this.report.add(news.lines);
        break;
      case "unavailable":
        this.end(`There is no WebGPU. ${news.reason}`);
        this.summary.showUnavailable(news.reason);
        break;
      case "done":
        this.end("The check is complete.");
        this.summary.finish();
        break;
      case "failed":
        this.cutShort("failed", `The check could not finish: ${news.message}`);
        break;
    }
  }

  private cutShort(state: "stopped" | "failed", message: string): void {
    this.end(message);
    this.summary.cutShort(state, message);
  }

  private end(lastLine: string): void {
    this.job?.stop();
    this.job = undefined;
    this.report.add(`\n${lastLine}`);
  }
}
