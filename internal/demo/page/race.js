// MAXNET's race: each middle neuron's activity, step by step, until one is left.

import { clipped, drawAxes } from "netsim/axes.js";
import { Camera } from "netsim/camera.js";
import { count, counted } from "netsim/format.js";
import { Phase } from "netsim/player.js";
import { colors } from "netsim/theme.js";

/** @import { App } from "netsim/app.js" */
/** @import { Surface } from "netsim/surface.js" */

/**
 * Draws the figure, and returns its caption.
 * @param {Surface} surface
 * @param {App} app
 */
export function drawRace(surface, app) {
  const { frame: { race, winner, cycle }, phase, winnerKnown } = app.player;
  if (!race) return "A replay has the activities only of a small network, in its early cycles.";
  const { steps, total, at, activities } = race;
  const peak = Math.max(...activities[0]) || 1;
  const camera = new Camera().fit({ box: [[0, 0], [Math.max(1.04 * steps, 8), 1.2 * peak]], equal: false });
  drawAxes(surface, camera, ["steps", "activity"]);
  const { pixel, paths } = camera.lens();
  if (phase === Phase.distance) return "The farther its point, the more active a middle neuron will start.";
  const curves = activities[0].map((_, i) => activities.map((all, k) => [at[k], all[i]]));
  clipped(surface, camera, () => {
    surface.stroke(paths(curves), { color: colors.point, width: 1.3, alpha: 0.7 });
    for (const [start] of curves) surface.mark(pixel(start), "dot", 0.25 * surface.em, { color: colors.point });
    surface.stroke(paths([curves[app.selected]]), { color: colors.ink, width: 2, dash: [2, 4] });
    if (winnerKnown) surface.stroke(paths([curves[winner]]), { color: colors.winner, width: 3 });
    const [x, y] = pixel([1, peak]);
    surface.stroke([[pixel([1, 0]), [x, y]]], { color: colors.ink, dash: [5, 5] });
    surface.text("RANKNET has finished", [x + 0.4 * surface.em, y + 0.3 * surface.em], { color: colors.ink, align: "left", halo: true });
  });
  return `MAXNET took ${counted(steps, "step")}, and RANKNET takes 1. So far: ${count(total)} against ${count(cycle)}.`;
}
