// The controls of time and of what is shown, and their keys.

import { boot } from "netsim/boot.js";
import { Diagram } from "netsim/diagram.js";
import { byId, find, notify, setText } from "netsim/dom.js";
import { bindKeys } from "netsim/keys.js";
import { turnLesson } from "netsim/lesson-panel.js";
import { holdsPoints } from "netsim/link.js";

/** @import { App } from "netsim/app.js" */
/** @import { Editor } from "netsim/editor.js" */
/** @import { Surface } from "netsim/surface.js" */

export const panels = ["plane", "network", "figure", "charts"];
export const layers = ["trail", "exact", "voronoi", "bisectors", "centers", "delaunay"];
export const figures = ["neuron", "sums", "densities", "peeling"];
const { speeds } = boot;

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
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    "play": () => app.toggle(),
    "step-back": paused(() => player.backPhase()),
    "step-phase": paused(() => player.stepPhase()),
    "step-cycle": paused(() => player.stepCycle()),
    "reset": () => app.reset(),
    "peel": () => editor.peel(1),
    "unpeel": () => editor.peel(-1),
    "undo": () => app.address.undo(),
    "redo": () => app.address.redo(),
    "delete": () => editor.remove(app.state.neuron),
    "zoom-in": () => editor.zoom(2),
    "zoom-out": () => editor.zoom(0.5),
    "zoom-fit": () => app.fit(),
    "help-open": () => find("help", HTMLDialogElement).showModal(),
    "copy": () => copyLink(app),
  };
  for (const focus of panels) buttons[`enlarge-${focus}`] = () => app.view({ focus });
  for (const figure of figures) buttons[`tab-${figure}`] = () => app.view({ figure });
  for (const layer of layers) buttons[`show-${layer}`] = () => flip(layer);
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);

  const scrub = find("scrub", HTMLInputElement);
  scrub.addEventListener("input", paused(() => player.scrub(player.tape.cycleAt(scrub.valueAsNumber))));
  const speed = find("speed", HTMLSelectElement);
  speed.append(...speeds.map((rate) => new Option(speedName(rate), String(rate))));
  speed.addEventListener("change", () => app.view({ speed: Number(speed.value) }));
  network.canvas.addEventListener("click", (event) => {
    const i = new Diagram(network, player.stage, player.frame).neuronAt(network.locate(event)[0]);
    app.pick(i === app.selected && app.state.click !== "kill" ? 0 : player.stage.rows[i]);
    if (app.state.figure !== "sums") app.view({ figure: "neuron" });
  });

  // A run that gathers pace may be at any speed, so these go from the present one.
  const faster = () => app.view({ speed: speeds.find((rate) => rate > player.rate) ?? app.state.speed });
  const slower = () => app.view({ speed: speeds.findLast((rate) => rate > 0 && rate < player.rate) ?? app.state.speed });
  /** @type {(by: number) => void} */
  const choose = (by) => app.select(app.selected < 0 && by < 0 ? player.stage.points.length - 1 : app.selected + by);
  /** @type {import("netsim/keys.js").Binding[]} */
  const bindings = [
    { label: "Space", does: "play or pause", keys: { " ": buttons.play } },
    { label: "← →", does: "a phase back, or on", keys: { ArrowLeft: buttons["step-back"], ArrowRight: buttons["step-phase"] } },
    { label: ", .", does: "a cycle back, or on", keys: { ",": paused(() => player.backCycle()), ".": buttons["step-cycle"] } },
    { label: "S F", does: "slower, faster", keys: { s: slower, f: faster } },
    { label: "R", does: "reset", keys: { r: buttons.reset } },
    { label: "[ ]", does: "select a neuron and its point", keys: { "[": () => choose(-1), "]": () => choose(1) } },
    { label: "Esc", does: "select none", keys: { Escape: () => { app.select(-1); notify(""); } } },
    { label: "Shift + arrows", does: "move that point; else pan or turn", keys: {
      ShiftArrowLeft: () => editor.nudge(-1, 0), ShiftArrowRight: () => editor.nudge(1, 0),
      ShiftArrowUp: () => editor.nudge(0, -1), ShiftArrowDown: () => editor.nudge(0, 1),
    } },
    { label: "A, Delete", does: "add a point, delete it", live: true, keys: { a: () => editor.add(), Delete: buttons.delete, Backspace: buttons.delete } },
    { label: "Ctrl+Z, Ctrl+Y", does: "undo, redo", live: true, keys: { "Ctrl+z": buttons.undo, "Ctrl+y": buttons.redo, "Ctrl+Shift+z": buttons.redo } },
    { label: "K", does: "kill the selected neuron", live: true, keys: { k: () => app.kill(app.state.neuron) } },
    { label: "P U", does: "peel, put back", live: true, keys: { p: buttons.peel, u: buttons.unpeel } },
    { label: "+ − 0", does: "zoom in, out, fit", keys: { "+": buttons["zoom-in"], "=": buttons["zoom-in"], "-": buttons["zoom-out"], "0": buttons["zoom-fit"] } },
    { label: "T E V B C D", does: "trail, exact, Voronoi, bisectors, centres, Delaunay", keys: Object.fromEntries(layers.map((layer) => [layer[0], () => flip(layer)])) },
    { label: "1 2 3 4", does: "enlarge a panel", keys: Object.fromEntries(panels.map((focus, k) => [k + 1, () => app.view({ focus })])) },
    { label: "Page Up, Down", does: "previous, next lesson", live: true, keys: { PageUp: () => turnLesson(app, -1), PageDown: () => turnLesson(app, 1) } },
    { label: "?", does: "this help", keys: { "?": buttons["help-open"] } },
  ];
  bindKeys(bindings.filter(({ live }) => !live || app.engine));
}

/** @param {number} rate */
const speedName = (rate) => (rate === 0 ? "Gather pace" : `${rate.toLocaleString("en-GB")} cycle${rate === 1 ? "" : "s"}/s`);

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
  const { tape, frame, target } = player;
  Object.assign(byId("scrub"), { max: tape.length, ariaValueText: `cycle ${target || frame.cycle}` }, !target && { value: tape.position(frame) });
  const speed = find("speed", HTMLSelectElement);
  if (speed.value === String(state.speed)) return;
  if (![...speed.options].some(({ value }) => value === String(state.speed))) speed.append(new Option(speedName(state.speed), String(state.speed)));
  speed.value = String(state.speed);
}
