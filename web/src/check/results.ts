import { byId, element } from "../common/dom";
import type { NewsOf, Row } from "./news";
import { clearPictures, picturesOf } from "./pictures";

/** The contenders of `gridcast bench`, in the order shown. The GPU's passes follow the first. */
const CONTENDERS = {
  gpu: "GPU, whole frame",
  gpu_fill: "GPU, one colour",
  cpu: "CPU, whole frame",
  cpu_fill: "CPU, one colour",
  textbook: "CPU, textbook loop",
};

function tableRow(name: string, cells: string[], className = ""): HTMLElement {
  const data = cells.map((cell) => element("td", {}, cell));
  return element("tr", { className }, element("th", { scope: "row" }, name), ...data);
}

function timeRow(name: string, [, ...times]: Row, className?: string): HTMLElement {
  const cells = times.map((milliseconds) => milliseconds.toFixed(2));
  return tableRow(name, cells, className);
}

/** The tables and pictures, which grow as the check goes. */
export class Results {
  private readonly comparison = byId("comparison", HTMLElement);
  private readonly trials = byId("trials", HTMLElement);
  private readonly failures = byId("failures", HTMLElement);
  private readonly timing = byId("timing", HTMLElement);
  private readonly races = byId("races", HTMLElement);

  clear(): void {
    this.comparison.hidden = this.timing.hidden = true;
    this.trials.replaceChildren();
    this.races.replaceChildren();
    clearPictures(this.failures);
  }

  addTrial({ title, views, differingPixels }: NewsOf<"compared">): void {
    const cells = [views, differingPixels].map((count) => count.toLocaleString("en"));
    this.trials.append(tableRow(title, cells, differingPixels > 0 ? "bad" : ""));
    this.comparison.hidden = false;
  }

  addFailure({ view, level, command, shown }: NewsOf<"failure">): void {
    const failure = element(
      "article",
      {},
      element("h3", {}, `View ${view}, in ${level}`),
      element("p", {}, shown.cause),
      picturesOf(shown),
    );
    if (command !== null) failure.append(element("pre", {}, command));
    this.failures.append(failure);
    this.comparison.hidden = false;
  }

  addRace({ level, size, contenders, passes }: NewsOf<"timed">): void {
    const rows = Object.entries(CONTENDERS).flatMap(([key, label]) =>
      contenders.filter(([name]) => name === key).map((row) => timeRow(label, row)),
    );
    rows.splice(1, 0, ...passes.map((row) => timeRow(`${row[0]} pass`, row, "pass")));
    const heads = ["Work", "Median", "p99"].map((head) => element("th", { scope: "col" }, head));
    const head = element("thead", {}, element("tr", {}, ...heads));
    const race = element(
      "div",
      {},
      element("h3", {}, `${level}, ${size.join("×")}`),
      element("table", {}, head, element("tbody", {}, ...rows)),
    );
    if (passes.length === 0) {
      const note = "This browser gives no timestamps, so the passes are not timed.";
      race.append(element("p", { className: "muted" }, note));
    }
    this.races.append(race);
    this.timing.hidden = false;
  }
}
