// Draws what lies over the plan: wires, faults, the selection, the camera and a tool's ghost.

import type { Camera } from "../camera";
import type { Desk } from "../desk";
import {
  DEGREES,
  advanced,
  clamp,
  cornerOf,
  distance,
  edgeOf,
  headingTo,
  isSame,
  middleOf,
} from "../geometry";
import type { Finding, PlanThing, Point } from "../protocol";
import type { Selected } from "../selection";
import { facingHandle } from "../tools/select";
import type { Ghost } from "../tools/tool";
import { INK, type Pen } from "./pen";

/** In pixels. */
const HANDLE_RADIUS = 5;
const CONE_LENGTH = 46;
const CONE_DEGREES = 36;

export function drawMarks(pen: Pen, desk: Desk, ghost: Ghost | undefined): void {
  const { work, selection, checker, camera } = desk;
  pen.context.clearRect(0, 0, pen.viewport.width, pen.viewport.height);
  pen.frame(work.layout.bounds, "#5a5068", 1);
  for (const [from, to] of work.layout.wires()) drawWire(pen, from.at, to.at);
  for (const finding of checker.findings) drawFinding(pen, finding);
  drawCamera(pen, camera, [work.state.start[0], work.state.start[1]]);
  const selected = selection.current;
  if (selected) drawSelected(pen, selected, work.layout.thing(selected.feature));
  if (ghost) drawGhost(pen, ghost);
}

/** It bows, so that it hides neither a wall that it runs along nor a wire that runs back. */
function drawWire(pen: Pen, from: Point, to: Point): void {
  const [heading, length] = [headingTo(from, to), distance(from, to)];
  const bow = advanced(
    advanced(from, heading, length / 2),
    heading + 90,
    clamp(length / 4, 1.3, 2),
  );
  const tip = advanced(to, headingTo(to, bow), 0.4);
  const { context, viewport } = pen;
  context.beginPath();
  context.moveTo(...viewport.toScreen(advanced(from, headingTo(from, bow), 0.4)));
  context.quadraticCurveTo(...viewport.toScreen(bow), ...viewport.toScreen(tip));
  pen.stroke(INK.night, 4);
  pen.stroke(INK.brass, 2);
  pen.icon("right", tip, 18, INK.brass, headingTo(bow, to));
}

function drawFinding(pen: Pen, { cell, severity }: Finding): void {
  if (!cell) return;
  const colour = severity === "note" ? INK.brass : INK.ember;
  const radius = Math.max(pen.scale * 0.72, 7);
  const badge = advanced(middleOf(cell), 45, radius / pen.scale);
  pen.ring(middleOf(cell), radius, colour, 2.5);
  pen.dot(badge, 6, colour);
  pen.icon("fault", badge, 11, INK.night);
}

function drawCamera(pen: Pen, { at, degrees }: Camera, start: Point): void {
  const { context } = pen;
  const [x, y] = pen.viewport.toScreen(at);
  const radians = (offset: number): number => (-(degrees + offset) * Math.PI) / 180;
  const glow = context.createRadialGradient(x, y, 0, x, y, CONE_LENGTH);
  glow.addColorStop(0, "#ffffffb0");
  glow.addColorStop(1, "#ffffff10");
  context.beginPath();
  context.moveTo(x, y);
  context.arc(x, y, CONE_LENGTH, radians(CONE_DEGREES), radians(-CONE_DEGREES));
  context.fillStyle = glow;
  context.fill();
  if (isSame(at, start)) return;
  pen.dot(at, 4.5, INK.night);
  pen.dot(at, 3, "white");
}

function drawSelected(pen: Pen, { rect, face }: Selected, thing: PlanThing | undefined): void {
  if (thing) {
    pen.ring(thing.at, Math.max(pen.scale * 0.58, 6), INK.verdigris, 2.5);
    drawHandles(pen, thing);
    return;
  }
  pen.fill(pen.box(rect), `${INK.verdigris}28`);
  pen.frame(rect, INK.verdigris, face ? 1 : 2);
  if (face) pen.line(edgeOf(cornerOf(rect), face), INK.verdigris, 5);
}

function drawHandles(pen: Pen, thing: PlanThing): void {
  const handle = (at: Point): void => {
    pen.dot(at, HANDLE_RADIUS + 1.5, INK.night);
    pen.dot(at, HANDLE_RADIUS, INK.verdigris);
  };
  const facing = facingHandle(thing);
  if (facing) {
    pen.line([advanced(thing.at, thing.degrees ?? 0, 0.58), facing], INK.verdigris, 2);
    handle(facing);
  }
  if (!thing.light) return;
  const { colour, radius } = thing.light;
  pen.context.globalAlpha = 0.12;
  pen.dot(thing.at, radius * pen.scale, colour);
  pen.context.globalAlpha = 1;
  pen.ring(thing.at, radius * pen.scale, colour, 1.5);
  for (const degrees of Object.values(DEGREES)) handle(advanced(thing.at, degrees, radius));
}

function drawGhost(pen: Pen, { rect, line, facing }: Ghost): void {
  if (rect) pen.frame(rect, "white", 1.5);
  if (!line) return;
  pen.line(line, INK.brass, 3);
  if (!facing) return;
  const middle: Point = [(line[0][0] + line[1][0]) / 2, (line[0][1] + line[1][1]) / 2];
  pen.icon("eye", advanced(middle, DEGREES[facing], 16 / pen.scale), 18, INK.brass);
}
