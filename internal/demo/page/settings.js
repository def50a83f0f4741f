// The controls that choose the run.

import { boot } from "netsim/boot.js";
import { byId, find, make, setText } from "netsim/dom.js";
import { defaults, lessonState, linkKey, withoutPoints } from "netsim/link.js";

/** @import { App } from "netsim/app.js" */
/** @import { State } from "netsim/types.js" */

/** Each schedule's formula, and a value of its parameter to start from. @type {Record<string, [string, string]>} */
const schedules = { power: ["P of 1/(t+2)ᴾ", "1"], constant: ["A", "0.1"], geometric: ["Q of Qᵗ⁺¹", "0.8"], inverse: ["C of C/(t+K)", "2:3"] };
/** The settings under Laboratory. */
const experiments = /** @type {const} */ (["competition", "centers", "noise", "bits", "delay", "loss", "drift", "kill", "click"]);

/** The rate that netsim run would choose. @param {number} centers */
const usualRate = (centers) => (centers > 1 ? boot.severalRate : defaults().rate);
/** @param {string} id */
const select = (id) => find(id, HTMLSelectElement);
/** @param {string} id */
const input = (id) => find(id, HTMLInputElement);

/** @param {App} app */
export function bindSettings(app) {
  select("shape").append(...boot.shapes.map((name) => new Option(name)), make("option", { value: "", disabled: true }, "your own"));
  select("divergence").append(...boot.divergences.map((name) => new Option(name)), make("option", { disabled: true }, "great-circle"));
  input("n").max = String(boot.limits.points);
  input("centers").max = String(boot.limits.centers);
  input("dim").max = String(boot.limits.dim);

  /** @type {(changes: Partial<State>) => Partial<State>} */
  const generated = (changes) => {
    const { points, n, dim } = app.state;
    return { ...withoutPoints(), n: points.length || n, dim: points[0]?.length ?? dim, ...changes };
  };
  /** @type {(value: string) => number} */
  const whole = (value) => Math.max(1, Math.min(1e9, Math.round(Number(value))));
  /** @type {Record<string, (value: string) => Partial<State>>} */
  const controls = {
    "rule": (rule) => ({ rule }),
    "side": (side) => ({ side }),
    "schedule": (name) => ({ rate: name in schedules ? `${name}:${schedules[name][1]}` : name }),
    "parameter": (value) => ({ rate: app.state.rate.split(":").with(1, value).join(":") }),
    "offset": (value) => ({ rate: app.state.rate.split(":").with(2, value).join(":") }),
    "competition": (competition) => ({ competition, ...(app.state.wiring === "tree" && { wiring: "auto", fanIn: 0 }) }),
    "centers": (value) => ({ centers: whole(value), rate: app.state.rate === usualRate(app.state.centers) ? usualRate(whole(value)) : app.state.rate }),
    ...Object.fromEntries(["noise", "loss", "drift"].map((key) => [key, (value) => ({ [key]: Math.max(0, Number(value)) })])),
    ...Object.fromEntries(["bits", "delay"].map((key) => [key, (value) => ({ [key]: Number(value) > 0 ? whole(value) : 0 })])),
    "wiring": (wiring) => ({ wiring, fanIn: wiring === "tree" ? Math.max(2, Math.ceil(Math.sqrt(app.player.stage.n))) : 0 }),
    "fan-in": (value) => ({ fanIn: whole(value) }),
    "divergence": (divergence) => ({ divergence, start: [], dim: divergence === "gaussian" ? 2 : app.state.dim }),
    "shape": (shape) => generated({ shape }),
    "n": (value) => generated({ n: whole(value) }),
    "dim": (value) => generated({ dim: whole(value) }),
  };
  const form = byId("settings");
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    if ((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.id in controls) {
      const { id, value } = target;
      // A box that has no meaning when empty gets its number back.
      if (value === "" && target instanceof HTMLInputElement && target.placeholder === "") app.view({});
      else app.change(() => controls[id](value));
    }
  });
  byId("click-kills").addEventListener("click", () => app.view({ click: app.state.click === "kill" ? "select" : "kill" }));
  byId("revive").addEventListener("click", () => app.change({ kill: [] }));
  byId("restart").addEventListener("click", () => app.change(() => ({ start: [], startSeed: (app.state.startSeed || app.state.seed) + 1 })));
  byId("reseed").addEventListener("click", () => app.change(() => generated({ seed: app.state.seed + 1 })));
}

/** @param {App} app */
export function showSettings({ state, player: { stage } }) {
  const [schedule, parameter = "", offset = ""] = state.rate.split(":");
  const own = state.points.length > 0;
  const values = {
    "rule": state.rule, "side": state.side, "wiring": state.wiring, schedule, parameter, offset, "fan-in": state.fanIn || "",
    "competition": state.competition, "centers": state.centers,
    "noise": state.noise || "", "bits": state.bits || "", "delay": state.delay || "", "loss": state.loss || "", "drift": state.drift || "",
    "divergence": state.geo ? "great-circle" : state.divergence,
    "shape": own ? "" : state.shape, "n": own ? state.points.length : state.n, "dim": own ? state.points[0].length : state.dim,
  };
  for (const [id, value] of Object.entries(values)) Object.assign(byId(id), { value: String(value) });
  select("schedule").disabled = state.rule !== "paper";
  select("divergence").disabled = state.geo;
  select("side").disabled = state.geo || ["euclidean", "squared-euclidean", "mahalanobis"].includes(state.divergence);
  setText(byId("parameter-name"), schedules[schedule]?.[0] ?? "");
  byId("parameter").parentElement?.toggleAttribute("hidden", state.rule !== "paper" || !(schedule in schedules));
  byId("offset").parentElement?.toggleAttribute("hidden", state.rule !== "paper" || schedule !== "inverse");
  byId("file-columns").hidden = byId("file-columns").dataset.file !== state.file;
  input("click-kills").checked = state.click === "kill";
  find("revive", HTMLButtonElement).disabled = state.kill.length === 0;
  // Settings that are in force are not left out of sight, unless the user has folded them away.
  const [laboratory, inForce] = [find("laboratory", HTMLDetailsElement), experiments.some((key) => String(state[key]) !== String(defaults()[key]))];
  if (laboratory.dataset.inForce !== String(inForce) && (inForce || !laboratory.matches(":focus-within, :hover"))) laboratory.open = inForce;
  laboratory.dataset.inForce = String(inForce);
  byId("fan-in").parentElement?.toggleAttribute("hidden", state.wiring !== "tree");
  // A lesson about this very rate leaves the class to find out.
  setText(byId("caveat"), stage.caveat && lessonState(state.lesson).rate === defaults().rate ? `Note: ${stage.caveat}.` : "");
  byId("command").replaceChildren(...(own || stage.peeled ? [] : command(state)).flatMap((words) => [make("span", {}, words), " "]));
}

/**
 * Returns the command that makes the same run of a generated shape.
 * @param {State} state
 */
function command(state) {
  const base = { ...defaults(), rate: usualRate(state.centers) };
  const keys = /** @type {const} */ ([
    "shape", "n", "dim", "seed", "divergence", "side", "rule", "rate", "wiring", "fanIn", state.start.length > 0 ? "start" : "startSeed",
    "competition", "centers", "noise", "bits", "delay", "loss", "drift",
  ]);
  const flags = keys.filter((key) => String(state[key]) !== String(base[key]) && (key !== "rate" || state.rule === "paper"));
  return ["netsim run", ...flags.map((key) => `--${linkKey(key)} ${state[key]}`), ...state.kill.map((kill) => `--kill ${kill}`)];
}
