// The axes behind a picture.

import { figure, ticks } from "netsim/format.js";
import { along } from "netsim/surface.js";
import { colors } from "netsim/theme.js";

/** @import { Camera } from "netsim/camera.js" */
/** @import { Surface } from "netsim/surface.js" */
/** @import { Stage } from "netsim/types.js" */

/**
 * Draws a grid and its labels, and leaves the camera the area inside them.
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {string[]} names of the axes
 * @param {number} travel how far along the first axis the picture has followed drifting points
 */
export function drawAxes(surface, camera, names, travel = 0) {
  const { em, width, height } = surface;
  const area = (camera.area = { left: 2.9 * em, top: 0.2 * em, right: width - 1, bottom: height - 1.3 * em });
  const [across, up] = [0, 1].map((j) => Math.max(0, ...ticks(camera.sight[0][j], camera.sight[1][j], 8).map((x) => figure(x, 13).length)));
  area.left = Math.max(names[1] === "F" ? 3.8 * em : area.left, (0.55 * up + 0.4) * em);
  const [low, high] = camera.sight;
  const { pixel } = camera.lens();
  for (const value of ticks(low[0] + travel, high[0] + travel, width / (Math.max(4, 0.8 * across) * em))) {
    const [x] = pixel([value - travel, low[1]]);
    surface.stroke([[[x, area.top], [x, area.bottom]]], { color: colors.grid });
    surface.text(figure(value, 13), [x, area.bottom + 0.75 * em], { size: 0.8 });
  }
  for (const value of ticks(low[1], high[1], height / (2.6 * em))) {
    const [, y] = pixel([low[0], value]);
    surface.stroke([[[area.left, y], [area.right, y]]], { color: colors.grid });
    if (y > 0.4 * em) surface.text(figure(value, 13), [area.left - 0.35 * em, y], { size: 0.8, align: "right" });
  }
  surface.stroke([[[area.left, area.top], [area.left, area.bottom], [area.right, area.bottom]]], { color: colors.faint });
  surface.text(names[0], [area.right - 0.3 * em, area.bottom - 0.7 * em], { align: "right" });
  surface.text(names[1], [area.left + 0.4 * em, area.top + 0.6 * em], { align: "left" });
}

/**
 * Draws the floor of a solid picture's box, and its three axes.
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Stage} stage
 */
export function drawFloor(surface, camera, { box: [low, high], axes }) {
  camera.area = { left: 0, top: 0, right: surface.width, bottom: surface.height - 1.5 * surface.em };
  const { project, pixel, paths } = camera.lens();
  const lines = [0, 0.25, 0.5, 0.75, 1].flatMap((share) => {
    const [x, y] = low.map((from, j) => from + share * (high[j] - from));
    return [[[x, low[1], low[2]], [x, high[1], low[2]]], [[low[0], y, low[2]], [high[0], y, low[2]]]];
  });
  surface.stroke(paths(lines), { color: colors.faint, alpha: 0.5 });
  // Each axis takes the edge that the ball hides least: the nearest, or for z the leftmost.
  const corners = [low, low.with(0, high[0]), low.with(1, high[1]), [high[0], high[1], low[2]]];
  const [nearest] = corners.toSorted((a, b) => project(b)[2] - project(a)[2]);
  const [leftmost] = corners.toSorted((a, b) => project(a)[0] - project(b)[0]);
  axes.forEach((name, j) => {
    const edge = [low[j], high[j]].map((end) => pixel((j === 2 ? leftmost : nearest).with(j, end)));
    surface.stroke([edge], { color: colors.faint, width: 1.5 });
    const [x, y] = along(edge, j === 2 ? 1 : 0.5);
    surface.text(`${name}: ${figure(low[j], 2)} to ${figure(high[j], 2)}`, [x, y + (j === 2 ? -0.7 : 1.1) * surface.em], { halo: true });
  });
}

/**
 * Draws within the camera's area only.
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {() => void} draw
 */
export function clipped(surface, { area }, draw) {
  const { context } = surface;
  context.save();
  context.beginPath();
  context.rect(area.left, area.top, area.right - area.left, area.bottom - area.top);
  context.clip();
  surface.margin = area.left;
  draw();
  surface.margin = 0;
  context.restore();
}
