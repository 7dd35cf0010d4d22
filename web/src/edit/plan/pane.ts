import { byId } from "../../common/dom";
import type { Desk } from "../desk";
import { cellsOf, holds, overlap, spanning, union, widened } from "../geometry";
import type { Rect, Surface } from "../protocol";
import { oncePerFrame } from "../signal";
import type { Ghost } from "../tools/tool";
import type { Toolbox } from "../tools/toolbox";
import { CellPainter, Overview } from "./cells";
import { drawMarks } from "./marks";
import { Pen } from "./pen";
import { drawThing } from "./things";
import { Viewport } from "./viewport";

export const ZOOM_STEP = 1.3;
/** A map of no more cells than this across is shown whole. Of a larger one, only what is open is. */
const SMALL_MAP = 40;

/** The level from above. An edit draws again only the cells that it touched. */
export class PlanPane {
  readonly element = byId("plan", HTMLElement);
  readonly viewport = new Viewport();
  private readonly ground = byId("plan-ground", HTMLCanvasElement);
  private readonly marks = byId("plan-marks", HTMLCanvasElement);
  private readonly overview: Overview;
  private readonly redraw = oncePerFrame(() => this.draw());
  private stale: Rect | "all" | undefined = "all";
  private surface: Surface | undefined;
  private ghost: Ghost | undefined;

  constructor(
    private readonly desk: Desk,
    toolbox: Toolbox,
  ) {
    const { work, selection, checker, camera } = desk;
    const { viewport } = this;
    this.overview = new Overview(work);
    work.changed.listen(({ plan, whole }) => {
      const rect = plan && overlap(widened(plan.rect, 1), work.layout.bounds);
      if (rect) this.overview.update(rect);
      this.outdate(whole ? "all" : (rect ?? undefined));
    });
    work.entered.listen(() => this.fit());
    work.shifted.listen(([east, south]) =>
      viewport.pan(-east * viewport.scale, -south * viewport.scale),
    );
    viewport.changed.listen(() => this.outdate("all"));
    toolbox.changed.listen(() => {
      if (this.surface !== toolbox.current.surface) this.outdate("all");
      this.surface = toolbox.current.surface;
    });
    for (const signal of [selection.changed, checker.changed, camera.moved])
      signal.listen(this.redraw);
    new ResizeObserver(() => this.measure()).observe(this.element);

    byId("zoom-in", HTMLButtonElement).onclick = () => viewport.zoom(ZOOM_STEP);
    byId("zoom-out", HTMLButtonElement).onclick = () => viewport.zoom(1 / ZOOM_STEP);
    byId("zoom-fit", HTMLButtonElement).onclick = () => this.fit();
  }

  fit(): void {
    const { layout } = this.desk.work;
    let open: Rect | undefined;
    if (Math.max(layout.width, layout.height) > SMALL_MAP) {
      for (const cell of cellsOf(layout.bounds)) {
        if (layout.isOpen(cell)) open = union(open ?? spanning(cell), spanning(cell));
      }
    }
    this.measure();
    this.viewport.fit(open ? widened(open, 1) : layout.bounds);
  }

  showGhost(ghost: Ghost | undefined): void {
    this.ghost = ghost;
    this.redraw();
  }

  private measure(): void {
    const { clientWidth, clientHeight } = this.element;
    [this.viewport.width, this.viewport.height] = [
      Math.max(clientWidth, 1),
      Math.max(clientHeight, 1),
    ];
    this.outdate("all");
  }

  private outdate(rect: Rect | "all" | undefined): void {
    if (rect === "all" || this.stale === "all") this.stale = "all";
    else if (rect) this.stale = union(this.stale ?? rect, rect);
    this.redraw();
  }

  private draw(): void {
    if (this.stale) this.drawGround(this.stale === "all" ? this.viewport.cells : this.stale);
    this.stale = undefined;
    drawMarks(new Pen(this.marks, this.viewport), this.desk, this.ghost);
  }

  private drawGround(stale: Rect): void {
    const { work } = this.desk;
    const pen = new Pen(this.ground, this.viewport);
    pen.context.save();
    pen.context.beginPath();
    pen.context.rect(...pen.box(stale));
    pen.context.clip();
    pen.context.clearRect(...pen.box(stale));
    // Lines and things reach into the cells beside their own.
    const seen = overlap(widened(stale, 1), widened(this.viewport.cells, 1));
    const cells = seen && overlap(seen, work.layout.bounds);
    if (cells) {
      new CellPainter(pen, work, this.surface).draw(cells, this.overview);
      for (const thing of work.layout.things) {
        if (holds(cells, thing.ref.cell)) drawThing(pen, thing, work.thumbnails);
      }
    }
    pen.context.restore();
  }
}
