import { byId, element } from "../../common/dom";
import { coatOf } from "../brush";
import type { Desk } from "../desk";
import { distance, headingTo } from "../geometry";
import { icon } from "../icons";
import type { Cell } from "../protocol";
import { Signal } from "../signal";
import { pictureOrIcon, spoken } from "../ui/swatch";
import { roomTool, stairsTool, thinWallTool } from "./build";
import { HeightTool } from "./height";
import { Painter, eraseTool, sampleTool } from "./paint";
import { SelectTool } from "./select";
import type { Tool } from "./tool";
import { WireTool } from "./wire";

function cameraTool({ camera }: Desk): Tool {
  return {
    name: "Camera",
    icon: "eye",
    key: "C",
    hint: "Press where the 3D view is to stand, and drag to aim it. A right click does so with any tool.",
    press: ({ at: from, reach }) => ({
      move({ at }) {
        camera.put(from, distance(from, at) > reach ? headingTo(from, at) : camera.degrees);
        return undefined;
      },
    }),
  };
}

/** The tools, their buttons, and the options and the hint of the one in hand. */
export class Toolbox {
  readonly changed = new Signal();
  readonly tools: Tool[];
  current: Tool;
  private readonly painters: Tool[];
  private readonly wire: WireTool;
  private readonly buttons = new Map<Tool, HTMLButtonElement>();

  constructor(private readonly desk: Desk) {
    this.painters = new Painter(desk).tools();
    this.wire = new WireTool(desk);
    this.current = roomTool(desk);
    this.tools = [
      new SelectTool(desk),
      this.current,
      ...this.painters,
      eraseTool(desk),
      thinWallTool(desk),
      new HeightTool(desk, () => this.changed.send()),
      stairsTool(desk),
      this.wire,
      sampleTool(desk, () => this.suitBrush()),
      cameraTool(desk),
    ];
    for (const tool of this.tools) this.buttons.set(tool, this.buttonFor(tool));
    byId("tools", HTMLElement).append(...this.buttons.values());
    desk.brush.changed.listen(() => this.showOptions());
    desk.work.changed.listen(() => this.wire.reset());
    this.choose(this.current);
  }

  choose(tool: Tool | undefined): void {
    if (!tool) return;
    this.current.reset?.();
    this.current = tool;
    for (const [each, button] of this.buttons) button.ariaPressed = String(each === tool);
    byId("tool-hint", HTMLElement).textContent = tool.hint;
    document.body.dataset.tool = tool.icon;
    this.showOptions();
    this.changed.send();
  }

  /** Takes up a tool that can put down what was just chosen, unless the one in hand can. */
  suitBrush(): void {
    const coat = coatOf(this.desk.brush.feature);
    const { icon } = this.current;
    const isBuilding = (icon === "room" && coat) || (icon === "thin" && coat === "wall");
    if (!(coat && this.painters.includes(this.current)) && !isBuilding)
      this.choose(this.painters[0]);
  }

  beginWire(from: Cell): void {
    this.choose(this.wire);
    this.wire.touch(from);
  }

  private buttonFor(tool: Tool): HTMLButtonElement {
    const title = `${tool.name} (${tool.key}). ${tool.hint}`;
    const onclick = (): void => this.choose(tool);
    return element(
      "button",
      { title, ariaKeyShortcuts: tool.key, onclick },
      icon(tool.icon),
      tool.name,
    );
  }

  private showOptions(): void {
    const { brush, work } = this.desk;
    const bar = byId("tool-options", HTMLElement);
    const held = element("span", {}, pictureOrIcon(work, brush.entry), spoken(brush.entry.name));
    const hadFocus = bar.contains(document.activeElement);
    bar.replaceChildren(
      element("b", {}, this.current.name),
      ...(this.painters.includes(this.current) ? [held] : []),
      ...(this.current.options?.() ?? []),
    );
    if (hadFocus) bar.querySelector("select")?.focus();
  }
}
