// The figures and the sentence that say what is happening.

import { byId, make, setText } from "netsim/dom.js";
import { count, counted, figure, pointName, vector } from "netsim/format.js";
import { Phase } from "netsim/player.js";

/** @import { Player } from "netsim/player.js" */
/** @import { Stage } from "netsim/types.js" */

/** @type {Record<string, string>} */
const endings = {
  "gap": "the radius is within the tolerance of its lower bound, so no ball can be much smaller",
  "step": "W has almost stopped moving, which need not mean that it has arrived",
  "support": "the winner is one that W already remembers, so W is the exact centre",
  "cycles": "that is how many were asked for",
  "max-cycles": "that is the limit, and the gap has not closed",
  "interrupted": "the run was interrupted",
};

/** @param {Player} player */
function sentence({ stage, frame, phase, racing }) {
  if (phase === Phase.done) return `Stopped after ${counted(frame.cycle, "cycle")}: ${endings[frame.result?.stop ?? ""] ?? "the run is over"}.`;
  if (racing) {
    const move = stage.rule === "paper" ? `pulls W a share α = ${figure(frame.rate, 2)} of the way to it` : "W jumps to the centre of the winners";
    return `In each cycle the farthest point wins, and ${move}.`;
  }
  if (phase === Phase.distance) return "The top neuron sends W down. Every bottom neuron measures how far its own point is from W, all at once.";
  const winner = pointName(stage, frame.winner);
  if (phase === Phase.rank) {
    return frame.upper
      ? `Each middle neuron counts the distances in its group that do not exceed its own. The groups’ winners compete above, and ${winner} wins.`
      : `Each middle neuron counts the distances that do not exceed its own. The one for ${winner} counts all ${count(stage.n)}, and wins.`;
  }
  return stage.rule === "paper"
    ? `The top neuron moves W a share α = ${figure(frame.rate, 3)} of the way to the winner, ${winner}.`
    : `The top neuron remembers the winner, ${winner}, and jumps to the exact centre of the winners so far.`;
}

/** @param {Player} player */
export function narrate(player) {
  const { stage, frame, ball, phase, racing } = player;
  const final = player.finished ? frame.result : undefined;
  const unit = stage.kind === "map" ? " m" : "";
  const texts = {
    "cycle": count(frame.cycle),
    "radius": figure(final ? ball.radius : frame.radius) + unit,
    "lower-bound": figure((final ?? frame).lowerBound) + unit,
    "gap": figure((final ?? frame).gap, 2),
    "exact-radius": stage.exact ? figure(stage.exact.radius) + unit : "unknown",
    "center": vector(player.weight, stage),
    "narration": sentence(player),
  };
  for (const [id, text] of Object.entries(texts)) setText(byId(id), text);
  // A screen reader is told of steps, but not of every frame of a run.
  byId("narration").ariaLive = player.playing && !player.finished ? "off" : "polite";
  [...byId("phases").children].forEach((item, k) => (item.ariaCurrent = String(k === phase && !racing)));
}

/**
 * Says what stays the same during a run.
 * @param {Stage} stage
 * @param {boolean} movable
 */
export function describe(stage, movable) {
  const sampled = stage.points.length < stage.n ? `${count(stage.points.length)} of ${count(stage.n)} are drawn` : "";
  setText(byId("plane-note"), sampled || (movable ? "click to add, drag to move" : stage.kind === "solid" ? "drag to turn" : ""));
  setText(byId("caption"), stage.kind === "line" ? "F is tilted to be level at the exact centre, which changes no divergence." : stage.caption);
  const facts = [stage.wiring, stage.goroutines > 0 && counted(stage.goroutines, "goroutine"), stage.messages > 0 && `${counted(stage.messages, "message")} a cycle`];
  setText(byId("network-note"), facts.filter(Boolean).join(" · "));
  byId("network-note").title = stage.limiters > 0 ? `${counted(stage.limiters, "hard limiter")} a cycle` : "";
  const about = {
    Points: stage.name, Size: `${counted(stage.n, "point")}, ${counted(stage.dim, "dimension")}`,
    Divergence: stage.divergence, Side: stage.side, Rule: stage.rule, Rate: stage.rate, Note: stage.caveat, Wiring: stage.wiring,
  };
  byId("about-facts").replaceChildren(...Object.entries(about).flatMap(([name, value]) => (value ? [make("dt", {}, name), make("dd", {}, value)] : [])));
}
