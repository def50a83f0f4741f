// The points, W and its ball: the paper's Figs. 1-4.

import { clipped, drawAxes, drawFloor } from "netsim/axes.js";
import { figure, pointAt, pointName, vector } from "netsim/format.js";
import { drawCenters, drawDelaunay, drawGraph, drawGuides, drawPeeled } from "netsim/layers.js";
import { Phase } from "netsim/player.js";
import { along, partOf } from "netsim/surface.js";
import { colors } from "netsim/theme.js";

/** @import { App } from "netsim/app.js" */
/** @import { Camera } from "netsim/camera.js" */
/** @import { Pen, Surface } from "netsim/surface.js" */
/** @import { Ball, Pixel } from "netsim/types.js" */
/** @typedef {ReturnType<Camera["lens"]> & {surface: Surface, app: App}} Easel */

/** Up to this many points are numbered, and have their distances drawn. */
const fewPoints = 24;

/**
 * @param {Surface} surface
 * @param {App} app
 */
export function drawPlane(surface, app) {
  if (!surface.begin()) return;
  const { camera, player } = app;
  if (camera.solid) drawFloor(surface, camera, player.stage);
  else drawAxes(surface, camera, player.stage.axes, player.stage.kind === "radial" ? 0 : player.frame.drifted);
  const easel = { ...camera.lens(), surface, app };
  clipped(surface, camera, () => {
    drawGuides(easel);
    drawDelaunay(easel);
    drawPeeled(easel);
    drawBalls(easel);
    drawGraph(easel);
    if (app.shows("trail") && player.stage.centers === 1) drawTrail(easel);
    drawPhase(easel);
    drawPoints(easel);
    drawNames(easel);
    drawCenters(easel);
    drawW(easel);
  });
}

/** @param {Easel} easel */
function drawBalls(easel) {
  const { surface, paths, app } = easel;
  const { stage, ball, others, phase, progress, racing } = app.player;
  // Once W has moved, the ball is of where it was.
  const alpha = phase === Phase.update && !racing ? 1 - 0.35 * progress : 1;
  const line = stage.kind === "line";
  for (const learned of [...others, ball]) {
    if (!app.camera.solid) surface.fill(paths(learned.outline), colors.learned, 0.06);
    drawOutline(easel, learned, { color: colors.learned, width: line ? 12 : app.camera.solid ? 1.4 : 2.5, alpha: line ? 0.3 : alpha });
  }
  for (const exact of app.shows("exact") && stage.exact ? [stage.exact, ...stage.lesser ?? []] : []) {
    drawOutline(easel, exact, { color: colors.exact, width: app.camera.solid ? 1.2 : 2.2, dash: [6, 7] });
  }
}

/**
 * Draws a ball's edge. The far side of a solid one is faint.
 * @param {Easel} easel
 * @param {Ball} ball
 * @param {Pen} pen
 */
function drawOutline({ surface, paths, project, app }, { outline = [], at }, pen) {
  if (!app.camera.solid || !at) return surface.stroke(paths(outline), pen);
  const middle = project(at)[2];
  /** @type {Pixel[][]} */
  const near = [[]];
  for (const wire of outline) {
    for (const [x, y, depth] of wire.map(project)) {
      if (depth >= middle) near[near.length - 1].push([x, y]);
      else near.push([]);
    }
    near.push([]);
  }
  if (!pen.dash) surface.stroke(paths(outline), { ...pen, alpha: 0.16 });
  return surface.stroke(near, { ...pen, alpha: 0.8 });
}

/** @param {Easel} easel */
function drawTrail({ surface, pixel, paths, app }) {
  const { steps, frame, stage } = app.player;
  if (stage.kind === "line") return;
  const recent = frame.recent ?? (frame.at ? [frame.at] : []);
  const early = steps.flatMap(({ cycle, at }) => (at && cycle <= frame.cycle - recent.length ? [at] : []));
  surface.stroke(paths([[...early, ...recent.slice(0, 1)]]), { color: colors.learned, alpha: 0.3 });
  surface.stroke(paths([recent]), { color: colors.learned, width: 1.3, alpha: 0.6 });
  if (steps[0]?.at) surface.mark(pixel(steps[0].at), "ring", 0.22 * surface.em, { color: colors.learned, width: 1.5 });
}

/**
 * Draws the distances being measured, or the winner's pull.
 * @param {Easel} easel
 */
function drawPhase({ surface, pixel, paths, app }) {
  const { frame, stage, phase, progress } = app.player;
  if (!frame.at || phase === Phase.done) return;
  const w = pixel(frame.at);
  if (phase < Phase.update) {
    const stride = Math.ceil(stage.points.length / 120);
    const spokes = stage.points.flatMap((at, i) => {
      const from = frame.others?.[frame.nearest?.[i] ?? -1]?.at;
      const drawn = at && i % stride === 0 && !stage.dead?.includes(i);
      return drawn ? [partOf([from ? pixel(from) : w, pixel(at)], phase === Phase.rank ? 1 : 1.5 * progress)] : [];
    });
    surface.stroke(spokes, { color: colors.point, alpha: phase === Phase.rank ? 0.18 : 0.4 });
  }
  if (app.player.winnerKnown && frame.pull) {
    const [pull] = paths([frame.pull]);
    const length = Math.hypot(pull[pull.length - 1][0] - w[0], pull[pull.length - 1][1] - w[1]);
    surface.arrow(partOf(pull, 1 - (0.6 * surface.em) / length), { color: colors.winner, width: 2.5 });
  }
}

/** @param {Easel} easel */
function drawPoints({ surface, pixel, app }) {
  const { stage, frame, winnerKnown } = app.player;
  const { em, context } = surface;
  const room = Math.min(surface.width, surface.height) / 30;
  const r = Math.max(0.11 * em, Math.min(0.33 * em, room / stage.points.length ** 0.33));
  const dead = new Set(stage.dead);
  for (const at of stage.points.filter((_, i) => dead.has(i))) {
    if (at) surface.mark(pixel(at), "ring", Math.max(r, 0.3 * em), { color: colors.point, width: 1.3 });
  }
  context.beginPath();
  for (const [i, at] of stage.points.entries()) {
    if (!at || dead.has(i)) continue;
    const [x, y] = pixel(at);
    context.moveTo(x + r, y);
    context.arc(x, y, r, 0, 2 * Math.PI);
  }
  Object.assign(context, { fillStyle: colors.point, globalAlpha: stage.points.length > 200 ? 0.7 : 1 }).fill();

  const winner = stage.points[frame.winner];
  if (winner && winnerKnown) surface.mark(pixel(winner), "dot", 0.68 * em, { color: colors.winner });
  for (const i of app.shows("exact") ? stage.contacts ?? [] : []) {
    const at = stage.points[i];
    if (!at) continue;
    surface.mark(pixel(at), "diamond", 0.48 * em, { color: colors.paper });
    surface.mark(pixel(at), "diamond", 0.38 * em, { color: colors.contact });
  }
  const selected = stage.points[app.selected];
  if (selected) surface.mark(pixel(selected), "ring", 0.95 * em, { color: colors.ink, width: 2, dash: [2, 4] });
}

/** @param {Easel} easel */
function drawW({ surface, pixel, paths, app }) {
  const { frame, phase, progress, ball, others, racing } = app.player;
  const { em } = surface;
  for (const { at } of others) {
    if (at) surface.mark(pixel(at), "plus", 0.55 * em, { color: colors.learned, width: 3 });
  }
  if (!ball.at) return;
  let w = pixel(ball.at);
  if (phase === Phase.update && frame.move && !racing) {
    const [move] = paths([frame.move]);
    const share = Math.max(0, Math.min(1, (progress - 0.35) / 0.55));
    surface.mark(w, "plus", 0.45 * em, { color: colors.learned, width: 2, alpha: 0.4 });
    surface.stroke([partOf(move, share)], { color: colors.learned, width: 3 });
    w = along(move, share);
  }
  surface.mark(w, "plus", 0.55 * em, { color: colors.paper, width: 6 });
  surface.mark(w, "plus", 0.55 * em, { color: colors.learned, width: 3 });
  if (others.length > 0) return;
  surface.text("W", [w[0] + 0.95 * em, w[1] - 0.85 * em], { color: colors.learned, size: 1.05, bold: true, halo: true });
}

/** @param {Easel} easel */
function drawNames({ surface, pixel, app }) {
  const { stage, frame } = app.player;
  const { em } = surface;
  // On a line, numbers would be taken for values; and the centres' names need the room.
  const numbered = stage.points.length <= fewPoints && stage.kind !== "line" && !app.shows("centers");
  stage.points.forEach((at, i) => {
    if (!at) return;
    const [x, y] = pixel(at);
    if (i === app.selected) {
      const distance = stage.dead?.includes(i) ? ": dead" : app.player.finished ? "" : `: d = ${figure(frame.distances[i], 4)}`;
      surface.text(pointName(stage, i) + distance, [x, y + (y < 3 * em ? 1.7 : -1.7) * em], { color: colors.ink, bold: true, halo: true });
      const { left, bottom } = app.camera.area;
      surface.text(`point ${stage.rows[i]} is at ${vector(pointAt(stage, frame, i), stage)}`, [left + 0.4 * em, bottom - 0.7 * em], { color: colors.ink, align: "left", halo: true });
    } else if (numbered || (stage.labels && app.shows("exact") && stage.contacts?.includes(i))) {
      surface.text(stage.labels?.[i] || String(stage.rows[i]), [x + 0.65 * em, y + 0.75 * em], { align: "left", size: 0.8, halo: true });
    }
  });
}
