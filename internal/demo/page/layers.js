// What can be laid over the points: construction lines, other centres, F and peeled circles.

import { figure } from "netsim/format.js";
import { withholds } from "netsim/lesson-panel.js";
import { along } from "netsim/surface.js";
import { colors } from "netsim/theme.js";

/** @import { Easel } from "netsim/plane.js" */
/** @import { Pixel } from "netsim/types.js" */

/** More names of peeled points would hide the picture. */
const maxNamed = 40;

/** @param {Easel} easel */
export function drawGuides(easel) {
  const { surface, paths, app } = easel;
  const { stage } = app.player;
  surface.stroke(paths(stage.graticule), { color: colors.guide });
  if (app.shows("voronoi")) drawVoronoi(easel);
  if (!app.shows("bisectors")) return;
  const [bisectors, geodesics] = [paths(stage.bisectors), paths(stage.geodesics)];
  surface.stroke(bisectors, { color: colors.point, width: 1.6, dash: [5, 6] });
  surface.stroke(geodesics, { color: colors.contact, width: 1.8 });
  /** @type {(name: string, at: Pixel) => void} */
  const label = (name, [x, y]) => surface.text(name, [x + 0.5 * surface.em, y + 0.9 * surface.em], { color: colors.ink, align: "left", halo: true });
  if (geodesics[0]) label("geodesic", along(geodesics[0], 0.3));
  const { left, top, right, bottom } = app.camera.area;
  const margin = 2.5 * surface.em;
  const inSight = Array.from({ length: bisectors[0] ? 100 : 0 }, (_, k) => along(bisectors[0], k / 100))
    .filter(([x, y]) => x > left + margin && x < right - 2 * margin && y > top + margin && y < bottom - margin)
    .sort((a, b) => a[1] - b[1])[0];
  if (inSight) label("bisector", inSight);
}

/** @param {Easel} easel */
function drawVoronoi({ surface, paths, app }) {
  const { stage, frame, winnerKnown, racing } = app.player;
  for (const { site, outline } of stage.cells ?? []) {
    // At speed the winner's cell would flash.
    if (site === frame.winner && winnerKnown && !racing) surface.fill(paths([outline]), colors.winner, 0.13);
    if (site === app.selected && site >= 0) surface.fill(paths([outline]), colors.ink, 0.07);
  }
  surface.stroke(paths(stage.edges), { color: colors.guide, width: 1.6 });
}

/**
 * Draws the nearest-point cells and their dual, and the empty disks of the selected point's triangles.
 * @param {Easel} easel
 */
export function drawDelaunay({ surface, pixel, paths, app }) {
  const { borders, edges, disks = [] } = (app.shows("delaunay") && app.extras.delaunay) || {};
  surface.stroke(paths(borders), { color: colors.guide, width: 1.6 });
  for (const { ball: { outline, at } } of disks.filter(({ sites }) => sites.includes(app.selected))) {
    surface.fill(paths(outline), colors.ink, 0.04);
    surface.stroke(paths(outline), { color: colors.point, dash: [2, 4], width: 1.3 });
    if (at) surface.mark(pixel(at), "square", 0.2 * surface.em, { color: colors.point });
  }
  surface.stroke(paths(edges), { color: colors.ink, width: 1.6 });
}

/** @param {Easel} easel */
export function drawPeeled({ surface, pixel, paths, app }) {
  const { em } = surface;
  const rounds = app.player.stage.peeled ?? [];
  const removed = rounds.flatMap((round) => round.removed ?? []);
  const outliers = app.state.figure === "peeling" && !withholds(app) ? app.extras.peeling?.outliers ?? [] : [];
  surface.stroke(paths(rounds.flatMap(({ outline = [] }) => outline)), { color: colors.exact, alpha: 0.45 });
  for (const { at } of removed) {
    if (at) surface.mark(pixel(at), "cross", 0.22 * em, { color: colors.point, width: 1.5 });
  }
  for (const { at } of outliers) {
    if (at) surface.mark(pixel(at), "ring", 0.8 * em, { color: colors.outlier, width: 1.5 });
  }
  for (const { at, row, label } of removed.slice(0, maxNamed)) {
    if (at) surface.text(label ?? String(row), [pixel(at)[0] + 0.75 * em, pixel(at)[1] + 0.85 * em], { align: "left", size: 0.8, halo: true });
  }
}

/**
 * Draws F above a line of points, with the tangent whose gap is the divergence.
 * @param {Easel} easel
 */
export function drawGraph({ surface, pixel, paths, app }) {
  const { stage, ball } = app.player;
  if (!stage.curve || !ball.at) return;
  const { em } = surface;
  const baseline = pixel(ball.at)[1];
  const [curve] = paths([stage.curve]);
  surface.stroke([[[0, baseline], [surface.width, baseline]]], { color: colors.point });
  surface.stroke([curve], { color: colors.ink, width: 2.5 });
  /** @type {(at: Pixel) => void} */
  const plumb = (at) => {
    surface.stroke([[at, [at[0], baseline]]], { color: colors.point, dash: [2, 5] });
    surface.mark(at, "dot", 0.28 * em, { color: colors.ink });
  };
  // The first tangent and height are the winner's; the rest are the contact points'.
  paths(ball.tangents).forEach((tangent, k) => {
    surface.stroke([tangent], k === 0 && !app.player.finished ? { color: colors.winner, width: 2 } : { color: colors.point, width: 1.2 });
    plumb(tangent[1]);
  });
  paths(ball.heights).forEach(([foot, head], k) => {
    surface.stroke([[foot, head]], { color: colors.learned, width: k === 0 ? 4 : 2 });
    plumb(head);
    if (k > 0) return;
    const name = stage.divergence === "euclidean" ? "distance²" : `${stage.side === "first" ? "D(W, p)" : "D(p, W)"} = ${figure(ball.radius, 4)}`;
    surface.text(name, [head[0] + 0.6 * em, (2 * head[1] + foot[1]) / 3], { color: colors.learned, align: "left", size: 1, bold: true, halo: true });
  });
}

/** @param {Easel} easel */
export function drawCenters({ surface, pixel, app }) {
  const { exact, lesser = [], averages = [] } = app.player.stage;
  const { em } = surface;
  for (const { at } of exact && app.shows("exact") ? [exact, ...lesser] : []) {
    if (at) surface.mark(pixel(at), "cross", 0.45 * em, { color: colors.exact, width: 2.5 });
  }
  if (!app.shows("centers") || !averages[0]?.at) return;
  const [first, center] = [pixel(averages[0].at), pixel(exact?.at ?? averages[0].at)];
  // The names change sides if they would run into each other.
  const side = first[0] < center[0] && center[0] - first[0] < 12 * em && Math.abs(center[1] - first[1]) < 2 * em ? -1 : 1;
  /** @type {(name: string, at: Pixel, dx: number, dy: number) => void} */
  const label = (name, [x, y], dx, dy) => surface.text(name, [x + dx * em, y + dy * em], { color: colors.ink, align: dx < 0 ? "right" : "left", bold: true, halo: true });
  if (exact?.at && app.shows("exact")) label("MINMAX", center, -0.8 * side, -0.85 * side);
  averages.forEach(({ at, name = "" }, k) => {
    if (!at) return;
    const [x, y] = pixel(at);
    const shape = k === 0 ? "square" : "triangle";
    surface.mark([x, y], shape, 0.55 * em, { color: colors.paper });
    surface.mark([x, y], shape, 0.42 * em, { color: colors.average });
    label(name, [x, y], 0.75 * side, averages.some((other) => other.at && pixel(other.at)[1] > y) ? -0.5 : 0.6);
  });
}
