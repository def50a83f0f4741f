// The three layers of the paper's Fig. 5, and the clock's barrier. The distances and
// ranks are the neurons' own. The network reports a phase only when it is over, so the
// travel of messages and the filling of the barrier are slowed for the eye.

import { Diagram, spaced } from "netsim/diagram.js";
import { count } from "netsim/format.js";
import { Phase } from "netsim/player.js";
import { along } from "netsim/surface.js";
import { colors } from "netsim/theme.js";

/** @import { App } from "netsim/app.js" */
/** @import { Row } from "netsim/diagram.js" */
/** @import { Surface } from "netsim/surface.js" */
/** @import { Pixel } from "netsim/types.js" */
/** @typedef {{surface: Surface, app: App, diagram: Diagram, share: (phase: number, from: number, to: number) => number}} Bench */

/**
 * @param {Surface} surface
 * @param {App} app
 */
export function drawNetwork(surface, app) {
  if (!surface.begin()) return;
  const { player } = app;
  /** How far the present is through a part of a phase, from 0 to 1. @type {Bench["share"]} */
  const share = (phase, from, to) => Math.max(0, Math.min(1, (player.phase + player.progress - phase - from) / (to - from)));
  const bench = { surface, app, share, diagram: new Diagram(surface, player.stage, player.frame) };
  drawWires(bench);
  drawDistances(bench);
  drawMessages(bench);
  drawNeurons(bench);
  drawBarrier(bench);
}

/**
 * Returns the wires among the middle neurons.
 * @param {Bench} bench
 */
function laterals({ app, diagram }) {
  const [middle] = diagram.levels;
  if (app.player.stage.wiring !== "mesh") {
    return diagram.lanes.flatMap((i) => diagram.group(i, middle).map((end) => diagram.lateral(i, end, false)));
  }
  const ends = spaced(middle.xs.length, 16);
  return ends.flatMap((i) => ends.filter((j) => j !== i).map((j) => diagram.lateral(i, j, true)));
}

/**
 * Returns the wires from the winner up to the top neuron.
 * @param {Bench} bench
 */
function winningPath({ app, diagram }) {
  const { winner } = app.player.frame;
  return winner < 0 ? [] : diagram.levels.flatMap((_, level) => diagram.axon(level, diagram.ancestor(level, winner)));
}

/** @param {Bench} bench */
function drawWires(bench) {
  const { surface, app, diagram, share } = bench;
  const { bottom, levels, lanes } = diagram;
  surface.stroke(lanes.map((i) => diagram.feedback(i)), { color: colors.learned, alpha: 0.4, width: 1.3 });
  surface.stroke(lanes.map((i) => [[bottom.xs[i], bottom.y], [bottom.xs[i], levels[0].y]]), { color: colors.faint });
  surface.stroke(levels.flatMap((row, level) => spaced(row.xs.length).map((i) => diagram.axon(level, i))), { color: colors.faint, alpha: 0.6 });
  const mesh = app.player.stage.wiring === "mesh";
  surface.stroke(laterals(bench), { color: colors.point, alpha: mesh ? 0.3 : 0.8, width: mesh ? 0.8 : 1.4 });
  if (share(Phase.rank, 0.7, 0.71) > 0) surface.stroke([winningPath(bench)], { color: colors.winner, width: 3 });
}

/**
 * Draws each distance as a bar on its way up.
 * @param {Bench} bench
 */
function drawDistances({ surface, app, diagram, share }) {
  const { distances, winner } = app.player.frame;
  const { bottom, levels, spacing } = diagram;
  const longest = Math.max(...distances.map((d) => d ?? 0)) || 1;
  const base = bottom.y - bottom.r - 2;
  const room = (base - levels[0].y - levels[0].r - 4) * share(Phase.distance, 0.5, 0.9);
  const width = diagram.crowded ? spacing : Math.min(spacing * 0.45, surface.em);
  /** @type {(i: number, color: string, alpha: number, least: number) => void} */
  const bar = (i, color, alpha, least) => {
    const [across, height] = [Math.max(width, least), room * ((distances[i] ?? longest) / longest)];
    surface.box(bottom.xs[i] - across / 2, base - height, across, height, color, alpha);
  };
  distances.forEach((_, i) => bar(i, colors.point, 0.6, 0));
  if (winner >= 0 && share(Phase.rank, 0.7, 0.71) > 0) bar(winner, colors.winner, 1, 3);
}

/** @param {Bench} bench */
function drawMessages(bench) {
  const { surface, diagram, share } = bench;
  /** @type {(wires: () => Pixel[][], way: number, color: string, size: number) => void} */
  const send = (wires, way, color, size) => {
    if (way === 0 || way === 1) return;
    for (const wire of wires()) if (wire.length > 0) surface.mark(along(wire, way), "dot", size * surface.em, { color });
  };
  const { bottom, levels, lanes } = diagram;
  send(() => lanes.map((i) => diagram.feedback(i)), share(Phase.distance, 0, 0.5), colors.learned, 0.24);
  send(() => lanes.map((i) => [[bottom.xs[i], bottom.y], [bottom.xs[i], levels[0].y]]), share(Phase.distance, 0.5, 0.95), colors.ink, 0.2);
  send(() => laterals(bench), share(Phase.rank, 0, 0.7), colors.ink, 0.15);
  send(() => [winningPath(bench)], share(Phase.rank, 0.7, 1.35), colors.winner, 0.42);
}

/** @param {Bench} bench */
function drawNeurons({ surface, app, diagram, share }) {
  const { frame, stage } = app.player;
  const { em } = surface;
  const ranked = share(Phase.rank, 0.7, 0.71) > 0;
  drawRow(surface, diagram, diagram.bottom, stage.n, stage.rows, (i) => (stage.dead?.includes(i) ? colors.faint : colors.paper));
  diagram.levels.forEach((row, level) => {
    const winner = diagram.ancestor(level, frame.winner);
    drawRow(surface, diagram, row, level === 0 ? stage.n : row.xs.length, ranked ? row.ranks : undefined, (i) => (ranked && i === winner ? colors.winner : colors.paper));
  });
  surface.mark(diagram.top, "dot", diagram.topRadius, { color: colors.learned });
  const several = stage.centers > 1;
  surface.text(several ? `${stage.centers} W` : "W", diagram.top, { color: colors.paper, size: (diagram.topRadius / em) * (several ? 0.75 : 1.1), bold: true });
  if (app.selected >= 0) {
    const [{ xs, y, r }] = diagram.levels;
    surface.mark([xs[app.selected], y], "ring", r + 0.3 * em, { color: colors.ink, width: 2, dash: [2, 4] });
  }
}

/**
 * Draws a row of neurons, each with its number; or a crowd of them as one band.
 * @param {Surface} surface
 * @param {Diagram} diagram
 * @param {Row} row
 * @param {number} neurons which may be more than are drawn
 * @param {number[] | undefined} numbers
 * @param {(i: number) => string} color
 */
function drawRow(surface, { left, right }, { xs, y, r }, neurons, numbers, color) {
  const { em } = surface;
  if ((right - left) / xs.length < 0.6 * em) {
    const half = 0.5 * em;
    surface.box(left, y - half, right - left, 2 * half, colors.band);
    xs.forEach((x, i) => color(i) !== colors.paper && surface.box(x - 2, y - half, 4, 2 * half, color(i)));
    surface.text(`${count(neurons)} neurons`, [(left + right) / 2, y + 1], { color: colors.ink, size: 0.78 });
    return;
  }
  xs.forEach((x, i) => {
    surface.mark([x, y], "dot", r, { color: color(i) });
    surface.mark([x, y], "ring", r, { color: colors.point, width: 1.3 });
    if (numbers && r > 0.42 * em) surface.text(String(numbers[i]), [x, y + 0.5], { color: color(i) === colors.winner ? "#000" : colors.ink, size: Math.min(1, (1.15 * r) / em) });
  });
}

/**
 * Draws, beside each layer, how many of its neurons the clock has heard from.
 * @param {Bench} bench
 */
function drawBarrier({ surface, app, diagram, share }) {
  const { em, width } = surface;
  const { stage, phase, racing } = app.player;
  const [left, across] = [diagram.right + 0.7 * em, width - diagram.right - 0.8 * em];
  const middle = stage.levels.reduce((a, b) => a + b);
  const layers = [
    { name: "bottom: d", y: diagram.bottom.y, neurons: stage.n, done: share(Phase.distance, 0.5, 0.95) },
    { name: stage.competition === "ranknet" ? "middle: rank" : "middle: race", y: diagram.levels[0].y, neurons: middle, done: share(Phase.rank, 0.3, 0.9) },
    { name: "top: W", y: diagram.top[1] + 0.5 * em, neurons: stage.centers, done: share(Phase.update, 0.35, 0.9) },
  ];
  layers.forEach(({ name, y, neurons, done }, k) => {
    const active = k === phase && !racing;
    const arrived = Math.floor(done * neurons);
    surface.text(name, [left, y - 0.85 * em], { align: "left", color: active ? colors.ink : colors.muted, bold: active });
    surface.box(left, y - 0.25 * em, across, 0.42 * em, colors.grid);
    surface.box(left, y - 0.25 * em, (across * arrived) / neurons, 0.42 * em, active ? colors.ink : colors.faint);
    if (diagram.bottom.y - diagram.levels[0].y < 2.6 * em) return;
    surface.text(neurons < 1000 ? `barrier ${arrived}/${neurons}` : `barrier ${Math.floor(100 * done)}%`, [left, y + 0.72 * em], { align: "left", size: 0.72 });
  });
}
