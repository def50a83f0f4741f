// The small figure: a neuron's limiters, Gaussian densities, or the radii of peeling.
// Each function draws one, and returns its caption.

import { clipped, drawAxes } from "netsim/axes.js";
import { Camera } from "netsim/camera.js";
import { count, counted, figure, pointName } from "netsim/format.js";
import { withholds } from "netsim/lesson-panel.js";
import { Phase } from "netsim/player.js";
import { peersOf } from "netsim/sums.js";
import { colors } from "netsim/theme.js";

/** @import { App } from "netsim/app.js" */
/** @import { Surface } from "netsim/surface.js" */

/**
 * The paper's Fig. 6: one hard limiter for each distance, and their sum.
 * @param {Surface} surface
 * @param {App} app
 */
export function drawLimiters(surface, app) {
  const { stage, frame, phase } = app.player;
  const { distances, ranks } = frame;
  if (!ranks) {
    surface.text("No ranks were recorded for this cycle.", [surface.width / 2, surface.height / 2], { size: 1 });
    return stage.n > stage.points.length ? "A replay has them only if it draws every point." : "A replay has them for the early cycles.";
  }
  const i = app.selected >= 0 ? app.selected : frame.winner;
  const peers = peersOf(stage, i);
  const { em, width, height } = surface;
  const [left, right] = [2.4 * em, width - (peers.length < 1000 ? 5.4 : 6.6) * em];
  const spacing = (right - left) / peers.length;
  const crowded = spacing < 0.75 * em;
  if (crowded) peers.sort((a, b) => ranks[a] - ranks[b]);
  const side = Math.min(1.5 * em, Math.max(1.15 * em, height / 7));
  const [top, base, row] = [1.1 * em, height - side - 0.4 * em, height - side - 1];
  const longest = Math.max(...peers.map((j) => distances[j] ?? 0)) || 1;
  /** @type {(j: number) => number} */
  const level = (j) => base - ((base - top) * (distances[j] ?? longest)) / longest;
  const ranked = phase > Phase.distance;

  peers.forEach((j, k) => {
    // The ranks record each limiter's output, ties included: it fired if its peer ranks no higher.
    const fired = ranked && ranks[j] <= ranks[i];
    const [x, across] = [left + (k + 0.5) * spacing, crowded ? spacing + 0.5 : Math.min(spacing - 2, 1.5 * em)];
    const bar = crowded ? across : 0.7 * across;
    surface.box(x - bar / 2, level(j), bar, base - level(j), ranked && j === frame.winner ? colors.winner : fired ? colors.point : colors.faint);
    surface.box(x - across / 2, row, across, side, fired ? colors.point : colors.grid);
    if (ranked && !crowded) surface.text(fired ? "1" : "0", [x, row + side / 2 + 1], { color: fired ? colors.paper : colors.muted, bold: fired });
  });
  if (ranked && crowded && ranks[i] * spacing > 5 * em) {
    surface.text(`${count(ranks[i])} × 1`, [left + (ranks[i] * spacing) / 2, row + side / 2 + 1], { color: colors.paper, bold: true });
  }
  surface.stroke([[[left, level(i)], [right + 0.3 * em, level(i)]]], { color: colors.ink, width: 1.5, dash: [2, 4] });
  ["threshold", figure(distances[i], 4)].forEach((line, k) => {
    surface.text(line, [right + 0.6 * em, Math.min(level(i), base - 1.1 * em) + (k - 0.5) * em], { color: colors.ink, align: "left" });
  });
  if (spacing > 1.9 * em) {
    const digits = spacing > 2.6 * em ? 3 : 2;
    peers.forEach((j, k) => surface.text(figure(distances[j], digits), [left + (k + 0.5) * spacing, level(j) - 0.55 * em], { size: 0.72, halo: true }));
  }
  surface.text("d", [left - 0.6 * em, (top + base) / 2], { align: "right" });
  surface.text("H(d)", [left - 0.3 * em, row + side / 2], { align: "right" });
  surface.text(`Σ = ${ranked ? count(ranks[i]) : "?"}`, [right + 0.6 * em, row + side / 2], { color: colors.ink, align: "left", size: 1.05, bold: true });

  const who = app.selected >= 0 ? `The neuron of ${pointName(stage, i)}` : "The winner";
  if (!ranked) return app.selected >= 0 ? `${who} takes its own distance as the threshold.` : "Click a middle neuron to see its limiters.";
  const outcome = ranks[i] === peers.length ? "so it fires" : "so it stays silent";
  return `${who}: ${count(ranks[i])} of ${counted(peers.length, "limiter")} give 1, ${outcome}.`;
}

/**
 * @param {Surface} surface
 * @param {App} app
 */
export function drawDensities(surface, app) {
  const { stage, frame, ball, winnerKnown } = app.player;
  const { densities = [], averages = [] } = stage;
  const { exact = undefined, contacts = [] } = app.shows("exact") ? stage : {};
  const all = [...densities, exact?.density ?? [], averages[0]?.density ?? []].flat();
  const peak = Math.max(...all.map(([, y]) => y));
  const camera = new Camera().fit({ box: [[all[0][0], 0], [densities[0][densities[0].length - 1][0], 1.1 * peak]], equal: false });
  drawAxes(surface, camera, ["", "density"]);
  const { paths } = camera.lens();
  clipped(surface, camera, () => {
    surface.stroke(paths(densities), { color: colors.point, alpha: densities.length > 12 ? 0.35 : 0.7 });
    surface.stroke(paths(contacts.map((i) => densities[i])), { color: colors.contact, width: 1.4 });
    if (winnerKnown) surface.stroke(paths([densities[frame.winner]]), { color: colors.winner, width: 2.5 });
    surface.stroke(paths([densities[app.selected]]), { color: colors.ink, width: 2, dash: [2, 4] });
    surface.fill(paths([ball.density]), colors.learned, 0.1);
    const centers = [
      { name: "W", curve: ball.density, pen: { color: colors.learned, width: 3 } },
      { name: "MINMAX", curve: exact?.density, pen: { color: colors.exact, width: 2.5, dash: [6, 7] } },
      { name: "MINAVG", curve: averages[0]?.density, pen: { color: colors.average, width: 3 } },
    ];
    centers.filter(({ curve }) => curve).forEach(({ name, curve, pen }, k) => {
      const [x, y] = [surface.width - 4.4 * surface.em, (0.9 + 1.15 * k) * surface.em];
      surface.stroke([...paths([curve]), [[x - 1.9 * surface.em, y], [x - 0.4 * surface.em, y]]], pen);
      surface.text(name, [x, y], { color: colors.ink, align: "left", halo: true });
    });
  });
  return densities.length < stage.n ? `The first ${densities.length} of ${count(stage.n)} Gaussians.` : "Each point is a Gaussian, and so is each centre.";
}

/**
 * The paper's Fig. 8: the radius after each round of peeling.
 * @param {Surface} surface
 * @param {App} app
 */
export function drawRadii(surface, app) {
  const { radii: all = [], fault = "" } = app.extras.peeling ?? {};
  if (all.length === 0) return fault;
  const rounds = app.player.stage.peeled ?? [];
  const [done, removed] = [rounds.length, rounds.flatMap((round) => round.removed ?? [])];
  const radii = withholds(app) ? all.slice(0, done + 1) : all;
  const camera = new Camera().fit({ box: [[-0.5, 0], [all.length + 2, 1.4 * radii[0] || 1]], equal: false });
  drawAxes(surface, camera, ["rounds peeled", ""]);
  const { pixel, paths } = camera.lens();
  const curve = radii.map((radius, round) => [round, radius]);
  surface.stroke(paths([curve]), { color: colors.faint, width: 1.5 });
  surface.stroke(paths([curve.slice(0, done + 1)]), { color: colors.exact, width: 2.5 });
  curve.forEach((at, round) => surface.mark(pixel(at), "dot", (round === done ? 0.38 : 0.22) * surface.em, { color: round <= done ? colors.exact : colors.faint }));
  const [x, y] = pixel(curve[done]);
  const label = app.shows("exact") ? `radius ${figure(radii[done], 3)}` : "";
  surface.text(label, [x + 0.5 * surface.em, y - 0.8 * surface.em], { color: colors.ink, align: "left", bold: true, halo: true });
  return `${counted(done, "round")} peeled, ${counted(removed.length, "point")} removed. ${fault}`;
}
