// One cycle's arithmetic with its numbers, so that a student can check each step.

import { byId, make } from "netsim/dom.js";
import { coordinates, count, figure, pointAt, pointName, vector } from "netsim/format.js";
import { formulas, updates } from "netsim/formulas.js";
import { Phase } from "netsim/player.js";

/** @import { App } from "netsim/app.js" */
/** @import { Frame, Stage } from "netsim/types.js" */

/** A longer sum of limiters is only counted. */
const maxTerms = 16;

/** @type {(values: number[], stage: Stage) => string[]} */
const operands = (values, stage) => coordinates(values, stage).map((x) => (x.startsWith("-") ? `(${x})` : x));

/**
 * Returns the neurons of the RANKNET that holds neuron i.
 * @param {Stage} stage
 * @param {number} i
 */
export function peersOf({ groupSize, points }, i) {
  const first = i - (i % groupSize);
  return Array.from({ length: Math.min(groupSize, points.length - first) }, (_, k) => first + k);
}

/** @type {(stage: Stage, frame: Frame, i: number) => string[]} */
function distanceSum(stage, frame, i) {
  if (stage.dead?.includes(i)) return [`The neuron of ${pointName(stage, i)} is dead, and reports nothing that can win.`];
  const [point, { center }] = [pointAt(stage, frame, i), frame.others?.[frame.nearest?.[i] ?? -1] ?? frame.ball];
  const [w, p] = [center.slice(0, point.length), point].map((values) => operands(values, stage));
  const [a, b] = stage.side === "first" ? [w, p] : [p, w];
  const sum = formulas[stage.divergence]?.measure(a, b, stage.dim > point.length ? " + …" : "") ?? "d";
  const matrix = stage.matrix ? [`A = (${stage.matrix.map((row) => row.map((x) => figure(x, 5)).join(", ")).join("; ")})`] : [];
  return [
    `${frame.nearest ? "The nearest W" : "W"} is ${vector(center, stage)}, and ${pointName(stage, i)} is ${vector(point, stage)}.`, ...matrix,
    `${sum} = ${figure((frame.truth ?? frame.distances)[i], 5)}`, ...(frame.truth ? [`Its neuron reports ${figure(frame.distances[i], 5)}.`] : []),
  ];
}

/** @type {(stage: Stage, frame: Frame, i: number) => string[]} */
function rankSum(stage, { ranks, distances, race }, i) {
  if (race) {
    const [first, second] = race.activities;
    if (!second) return ["One step of inhibition was enough."];
    const others = first.reduce((sum, activity, j) => (j === i ? sum : sum + activity), 0);
    const step = `max(0, ${figure(first[i], 5)} − ${figure(others, 5)}/${stage.n}) = ${figure(second[i], 5)}`;
    return [`In each step its activity loses 1/${stage.n} of the others’ sum. Step 2 of ${count(race.steps)} is:`, step];
  }
  if (!ranks) return ["No ranks were recorded for this cycle."];
  const peers = peersOf(stage, i);
  const terms = peers.length <= maxTerms ? peers.map((j) => Number(ranks[j] <= ranks[i])).join(" + ") : `${count(ranks[i])} × 1 + ${count(peers.length - ranks[i])} × 0`;
  const losesATie = peers.some((j) => j < i && ranks[j] > ranks[i] && distances[j] === distances[i]);
  const tie = losesATie ? " Of equals, the earlier point counts as the farther." : "";
  return [`Its threshold is ${figure(distances[i], 5)}. Each distance up to that gives 1.${tie}`, `${terms} = ${count(ranks[i])}`];
}

/** @type {(stage: Stage, frame: Frame) => string[]} */
function updateSum(stage, frame) {
  const { ball, next, winner, rate } = frame;
  const point = pointAt(stage, frame, winner);
  const outcome = `The winner is ${vector(point, stage)}, and the next W is ${vector(next, stage)}.`;
  if (rate === 0 || rate === 1) return [outcome];
  const [w, p] = [ball.center.slice(0, point.length), point].map((values) => operands(values, stage));
  const results = coordinates(next.slice(0, point.length), stage);
  return [outcome, ...updates(stage, w, p, figure(rate, 5), figure(1 - rate, 5)).map((sum, j) => `${sum} = ${results[j]}`)];
}

/**
 * Shows the sums of the selected point, or of the winner, as far as the phase has come.
 * @param {App} app
 */
export function showSums({ player: { stage, frame, phase, racing }, selected }) {
  const i = selected >= 0 ? selected : phase > Phase.distance ? frame.winner : 0;
  const sums = frame.winner < 0 ? [] : [distanceSum(stage, frame, i), rankSum(stage, frame, i), updateSum(stage, frame)];
  ["distance", "rank", "update"].forEach((name, k) => {
    byId(`sum-${name}`).replaceChildren(...((k <= phase && sums[k]) || ["?"]).map((line) => make("p", {}, line)));
  });
  byId("sum-table").hidden = racing || frame.winner < 0;
  if (racing || frame.winner < 0) return;
  byId("sum-rows").replaceChildren(...peersOf(stage, i).map((j) => {
    const rank = phase > Phase.distance && frame.ranks ? count(frame.ranks[j]) : frame.race ? "" : "?";
    const cells = [pointName(stage, j).slice("point ".length), vector(pointAt(stage, frame, j), stage), stage.dead?.includes(j) ? "dead" : figure(frame.distances[j], 5), rank];
    return make("tr", { ariaCurrent: String(j === i) }, ...cells.map((text) => make("td", {}, text)));
  }));
}
