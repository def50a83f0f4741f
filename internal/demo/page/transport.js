// The controls of time and of what is shown, and their keys.

import { byId, find, make, notify, setText } from "netsim/dom.js";
import { Diagram } from "netsim/diagram.js";
import { turnLesson } from "netsim/lesson-panel.js";
import { holdsPoints } from "netsim/link.js";

/** @import { App } from "netsim/app.js" */
/** @import { Editor } from "netsim/editor.js" */
/** @import { Surface } from "netsim/surface.js" */

export const panels = ["plane", "network", "figure", "charts"];
export const layers = ["trail", "exact", "voronoi", "bisectors", "centers"];
export const figures = ["neuron", "densities", "peeling"];
/** In cycles a second; 0 gathers pace. */
const speeds = [0, 0.15, 0.4, 1, 3, 10, 30, 100, 1000, 10000];

/**
 * @param {App} app
 * @param {Editor} editor
 * @param {Surface} network
 */
export function bindTransport(app, editor, network) {
  const { player } = app;
  /** @type {(step: () => unknown) => () => void} */
  const paused = (step) => () => {
    player.playing = false;
    step();
  };
  /** @type {(layer: string) => void} */
  const flip = (layer) => app.view({ show: layers.filter((other) => app.shows(other) !== (other === layer)) });
  /** @type {(by: number) => void} */
  const peel = (by) => {
    app.edit(() => {
      const { peeling } = player.stage;
      if (!peeling) return { figure: "peeling" };
      return peeling.done + by in peeling.radii ? { figure: "peeling", peel: peeling.done + by } : null;
    });
  };
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    "play": () => app.toggle(),
    "step-back": paused(() => player.stepBack()),
    "step-phase": paused(() => player.stepPhase()),
    "step-cycle": paused(() => player.stepCycle()),
    "reset": () => app.reset(),
    "peel": () => peel(1),
    "unpeel": () => peel(-1),
    "tab-neuron": () => app.view({ figure: "neuron" }),
    "tab-densities": () => app.view({ figure: "densities" }),
    "tab-peeling": () => (player.stage.peeling ? app.view({ figure: "peeling" }) : peel(0)),
    "help-open": () => find("help", HTMLDialogElement).showModal(),
    "copy": () => copyLink(app),
  };
  for (const focus of panels) buttons[`enlarge-${focus}`] = () => app.view({ focus });
  for (const layer of layers) buttons[`show-${layer}`] = () => flip(layer);
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);

  const scrub = find("scrub", HTMLInputElement);
  scrub.addEventListener("input", () => {
    const index = scrub.valueAsNumber;
    paused(() => player.enqueue(() => player.scrub(index)))();
  });
  const speed = find("speed", HTMLSelectElement);
  speed.append(...speeds.map((rate) => new Option(speedName(rate), String(rate))));
  speed.addEventListener("change", () => app.view({ speed: Number(speed.value) }));
  network.canvas.addEventListener("click", (event) => {
    const i = new Diagram(network, player.stage, player.frame).neuronAt(network.locate(event)[0]);
    app.select(i === app.selected ? -1 : i);
    app.view({ figure: "neuron" });
  });

  /** @type {(by: number) => void} */
  const pace = (by) => app.view({ speed: speeds[speeds.findLastIndex((rate) => rate <= app.state.speed) + by] ?? app.state.speed });
  /** @type {(by: number) => void} */
  const choose = (by) => app.select(app.selected < 0 && by < 0 ? player.stage.points.length - 1 : app.selected + by);
  bindKeys(app, [
    { label: "Space", does: "play or pause", keys: { " ": buttons.play } },
    { label: "← →", does: "a phase back, or on", keys: { ArrowLeft: buttons["step-back"], ArrowRight: buttons["step-phase"] } },
    { label: ", .", does: "a cycle back, or on", keys: { ",": paused(() => player.enqueue(() => player.scrub(player.index - 1))), ".": buttons["step-cycle"] } },
    { label: "S F", does: "slower, faster", keys: { s: () => pace(-1), f: () => pace(1) } },
    { label: "R", does: "reset", keys: { r: buttons.reset } },
    { label: "[ ]", does: "select a neuron and its point", keys: { "[": () => choose(-1), "]": () => choose(1) } },
    { label: "Esc", does: "select none", keys: { Escape: () => { app.select(-1); notify(""); } } },
    { label: "Shift + arrows", does: "move that point; else pan or turn", keys: {
      ShiftArrowLeft: () => editor.nudge(-1, 0), ShiftArrowRight: () => editor.nudge(1, 0),
      ShiftArrowUp: () => editor.nudge(0, -1), ShiftArrowDown: () => editor.nudge(0, 1),
    } },
    { label: "A, Delete", does: "add a point, delete it", live: true, keys: {
      a: () => editor.add(), Delete: () => editor.remove(app.selected), Backspace: () => editor.remove(app.selected),
    } },
    { label: "P U", does: "peel, put back", live: true, keys: { p: buttons.peel, u: buttons.unpeel } },
    { label: "+ − 0", does: "zoom in, out, fit", keys: {
      "+": () => editor.zoom(2), "=": () => editor.zoom(2), "-": () => editor.zoom(0.5), "0": () => app.camera.fit(player.stage),
    } },
    { label: "T E V B C", does: "trail, exact, Voronoi, bisectors, centres", keys: Object.fromEntries(layers.map((layer) => [layer[0], () => flip(layer)])) },
    { label: "1 2 3 4", does: "enlarge a panel", keys: Object.fromEntries(panels.map((focus, k) => [k + 1, () => app.view({ focus })])) },
    { label: "Page Up, Down", does: "previous, next lesson", live: true, keys: { PageUp: () => turnLesson(app, -1), PageDown: () => turnLesson(app, 1) } },
    { label: "?", does: "this help", keys: { "?": buttons["help-open"] } },
  ]);
}

/** @param {number} rate */
const speedName = (rate) => (rate === 0 ? "Gather pace" : `${rate.toLocaleString("en-GB")} cycle${rate === 1 ? "" : "s"}/s`);

/**
 * @param {App} app
 * @param {{label: string, does: string, live?: boolean, keys: Record<string, () => unknown>}[]} all
 */
function bindKeys(app, all) {
  const bindings = all.filter(({ live }) => !live || app.connection);
  byId("keys").append(...bindings.flatMap(({ label, does }) => [make("dt", {}, label), make("dd", {}, does)]));
  const actions = new Map(bindings.flatMap(({ keys }) => Object.entries(keys)));
  // A control that was worked by the pointer gives up the keyboard, so that Space still pauses.
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true));
  for (const [type, controls] of [["click", "button, a, summary"], ["change", "select, input"]]) {
    addEventListener(type, ({ target }) => byPointer && target instanceof HTMLElement && target.matches(controls) && target.blur());
  }
  addEventListener("keydown", (event) => {
    byPointer = false;
    const { key, target } = event;
    if (event.metaKey || event.ctrlKey !== event.altKey || !(target instanceof HTMLElement)) return;
    // A control keeps the keys that it has a use for.
    const typing = target.closest("dialog, select, [type=number]");
    if (typing || (key === " " && target.matches("button, summary, input")) || (key.startsWith("Arrow") && target.matches("[type=range]"))) return;
    const act = actions.get(key.length === 1 ? key.toLowerCase() : (event.shiftKey ? "Shift" : "") + key);
    if (!act) return;
    event.preventDefault();
    act();
  });
}

/** @param {App} app */
async function copyLink(app) {
  const address = new URL(`#${app.link}`, location.href).href;
  const lacks = holdsPoints(app.state) ? "" : " It holds the settings, but the points are too many: hand out their file with it.";
  try {
    await navigator.clipboard.writeText(address);
    notify(`The link to this scene is copied.${lacks}`);
  } catch {
    // Browsers keep the clipboard from a page that another machine serves over HTTP.
    notify(`Copy the link from the address bar, which holds this scene.${lacks}`);
  }
}

/** @param {App} app */
export function showTransport({ player, state }) {
  setText(byId("play"), player.finished ? "Again" : player.playing ? "Pause" : "Play");
  Object.assign(byId("scrub"), { max: player.frames.length - 1, value: player.index, ariaValueText: `cycle ${player.frame.cycle}` });
  const speed = find("speed", HTMLSelectElement);
  if (speed.value === String(state.speed)) return;
  if (![...speed.options].some(({ value }) => value === String(state.speed))) speed.append(new Option(speedName(state.speed), String(state.speed)));
  speed.value = String(state.speed);
}
