import { byId, element } from "../../common/dom";
import type { Desk } from "../desk";
import type { Finding } from "../protocol";

const MOST_LISTED = 200;
const WAYS_OUT = ["exit", "passage", "hole"];

/** The list of what `check` found, and the count on its tab. */
export function connectFaults({ checker, work }: Desk, goTo: (finding: Finding) => void): void {
  const [list, count] = [byId("findings", HTMLElement), byId("fault-count", HTMLElement)];
  const skill = byId("skill", HTMLSelectElement);
  skill.value = String(work.skill);
  skill.onchange = () => {
    work.skill = Number(skill.value);
    work.order({ op: "skill", skill: work.skill });
  };

  const itemFor = (finding: Finding): Node => {
    const { severity, message, cell, line } = finding;
    const place = cell ? `cell ${cell.join(", ")}` : line ? `line ${line}` : "";
    const parts = [
      element("b", {}, severity),
      element("span", {}, message),
      element("small", {}, place),
    ];
    return element(
      "li",
      {},
      element("button", { className: severity, onclick: () => goTo(finding) }, ...parts),
    );
  };

  let listed: Finding[] | undefined;
  checker.changed.listen(() => {
    const { findings, isCurrent } = checker;
    const faults = findings.filter(({ severity }) => severity !== "note").length;
    list.ariaBusy = String(!isCurrent);
    const hasWayOut = work.layout.things.some((thing) => WAYS_OUT.includes(thing.class));
    const advice = hasWayOut ? "" : " The level has no exit yet: there are two under Mechanisms.";
    const verdict = faults > 0 ? "Click a fault to go to it." : `No faults were found.${advice}`;
    byId("verdict", HTMLElement).textContent = isCurrent ? verdict : "Checking…";
    if (findings === listed) return;
    listed = findings;
    count.hidden = findings.length === 0;
    count.textContent = String(faults || findings.length);
    count.classList.toggle("mild", faults === 0);
    list.replaceChildren(...findings.slice(0, MOST_LISTED).map(itemFor));
  });
}
