// The figures and the sentence that say what is happening.

import { byId, make, setText } from "netsim/dom.js";
import { count, counted, figure, vector } from "netsim/format.js";
import { formulas } from "netsim/formulas.js";

/** @import { App } from "netsim/app.js" */
/** @import { Player } from "netsim/player.js" */
/** @import { Stage } from "netsim/types.js" */

/**
 * The engine words each cycle, as it does for the terminal.
 * @param {Player} player
 */
function sentence({ frame, phase, finished, racing, target, tape }) {
  if (target > 0) return `Going to cycle ${count(target)}…`;
  if (finished) return frame.result?.story ?? "";
  if (racing) return frame.summary;
  const missing = tape.missing(frame);
  return (missing > 0 ? `This replay leaves out the ${counted(missing, "cycle")} before this one. ` : "") + frame.story[phase];
}

/** @param {App} app */
export function narrate(app) {
  const { player } = app;
  const { stage, frame, ball, phase, racing } = player;
  const final = player.finished ? frame.result : undefined;
  const unit = stage.kind === "map" ? " m" : "";
  const texts = {
    "cycle": count(frame.cycle),
    "radius": figure(final ? ball.radius : frame.radius) + unit,
    "lower-bound": figure((final ?? frame).lowerBound) + unit,
    "gap": figure((final ?? frame).gap, 2),
    "exact-radius": !stage.exact ? "unknown" : app.shows("exact") ? figure(stage.exact.radius) + unit : "hidden",
    "center": stage.centers > 1 ? `${count(stage.centers)} centres` : vector(player.weight, stage),
    "narration": sentence(player),
  };
  for (const [id, text] of Object.entries(texts)) setText(byId(id), text);
  // A screen reader is told of steps, but not of every frame of a run.
  byId("narration").ariaLive = player.playing && !player.finished ? "off" : "polite";
  [...byId("phases").children].forEach((item, k) => (item.ariaCurrent = String(k === phase && !racing)));
}

/** @param {Stage} stage */
function graphCaption({ divergence }) {
  const F = formulas[divergence]?.F;
  return `${F ? `F(x) = ${F},` : "F is"} tilted to be level at the exact centre, which changes no divergence.`;
}

/**
 * Says what stays the same during a run.
 * @param {App} app
 * @param {boolean} movable
 */
export function describe({ player: { stage }, state }, movable) {
  // Imperfect neurons could not know which W was the best, so their radius is the latest.
  setText(byId("radius-name"), stage.imperfect ? "Radius" : "Best radius");
  setText(byId("exact-name"), stage.unproved ? "Best known" : "Exact radius");
  const edits = state.click === "kill" ? "click a point to kill its neuron" : matchMedia("(pointer: coarse)").matches ? "tap to add, hold to drag" : "click to add, drag to move";
  const sampled = stage.points.length < stage.n ? `${count(stage.points.length)} of ${count(stage.n)} are drawn` : "";
  setText(byId("plane-note"), sampled || (movable ? edits : stage.kind === "solid" ? "drag to turn" : ""));
  setText(byId("caption"), stage.kind === "line" ? graphCaption(stage) : stage.caption);
  const counts = Object.entries({ goroutine: stage.goroutines, message: stage.messages, [stage.competition === "ranknet" ? "limiter" : "weight"]: stage.limiters });
  setText(byId("network-note"), [stage.competition === "ranknet" ? stage.wiring : `${stage.competition} on a ${stage.wiring}`, ...counts.flatMap(([noun, n]) => (n > 0 ? [counted(n, noun)] : []))].join(" · "));
  byId("network-note").title = "Messages and limiters are those of a cycle of one step";
  const about = {
    Points: stage.name, Size: `${counted(stage.n, "point")}, ${counted(stage.dim, "dimension")}`,
    Divergence: stage.divergence, Side: stage.side, Rule: stage.rule, Rate: stage.rate, Note: stage.caveat, Wiring: stage.wiring,
    Competition: stage.competition, Centres: stage.centers > 1 ? count(stage.centers) : "", Faults: stage.faults,
    Drift: stage.drift ? `${stage.drift} radii a cycle` : "", Deaths: stage.kills?.map(({ cycle }) => `at cycle ${count(cycle)}`).join(", "),
  };
  byId("about-facts").replaceChildren(...Object.entries(about).flatMap(([name, value]) => (value ? [make("dt", {}, name), make("dd", {}, value)] : [])));
}
