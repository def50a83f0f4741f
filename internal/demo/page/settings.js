// The controls that choose the run, and dropped files.

import { boot } from "netsim/boot.js";
import { byId, find, make, notify, setText } from "netsim/dom.js";
import { counted } from "netsim/format.js";
import { defaults, lessonState, linkKey, withoutPoints } from "netsim/link.js";

/** @import { App } from "netsim/app.js" */
/** @import { State } from "netsim/types.js" */

/** Each schedule's formula, and a value of its parameter to start from. @type {Record<string, [string, number]>} */
const schedules = { power: ["P of 1/(t+2)ᴾ", 1], constant: ["A", 0.1], geometric: ["Q of Qᵗ⁺¹", 0.8] };

/** @param {string} id */
const select = (id) => find(id, HTMLSelectElement);
/** @param {string} id */
const input = (id) => find(id, HTMLInputElement);

/** @param {App} app */
export function bindSettings(app) {
  select("shape").append(...boot.shapes.map((name) => new Option(name)), make("option", { value: "", disabled: true }, "your own"));
  select("divergence").append(...boot.divergences.map((name) => new Option(name)), make("option", { disabled: true }, "great-circle"));
  input("n").max = String(boot.limits.points);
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
    "parameter": (value) => ({ rate: `${select("schedule").value}:${value}` }),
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
      app.change(controls[target.id](target.value));
    }
  });
  byId("reseed").addEventListener("click", () => app.change(generated({ seed: app.state.seed + 1 })));
  bindFiles(app);
}

/** @param {App} app */
function bindFiles(app) {
  const picker = input("file");
  byId("file-open").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    await openFile(app, picker.files?.[0]);
    picker.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openFile(app, event.dataTransfer?.files[0]);
    });
  }
}

/**
 * @param {App} app
 * @param {File | undefined} file
 */
async function openFile(app, file) {
  const { connection } = app;
  if (!file || !connection) return;
  let summary = "";
  const before = app.player.stage;
  await app.change(async () => {
    if (file.size > boot.limits.fileBytes) {
      throw new Error(`${file.name}: the demo takes files of at most ${boot.limits.fileBytes / 2 ** 20} MiB; netsim run takes more`);
    }
    const { table } = await connection.ask({ read: { name: file.name, content: await base64(file) } });
    const { points, labels = [], columns = [], unused = [], notes = [], geo } = table;
    summary = [
      `${file.name}: ${counted(points.length, "point")}, from ${columnList(columns)}`,
      ...(unused.length > 0 ? [`not used: ${columnList(unused)}`] : []), ...notes,
    ].join("; ");
    return { ...withoutLesson(app.state), ...withoutPoints(), lesson: "", file: file.name, points, labels, columns, geo };
  });
  if (app.player.stage !== before) notify(summary);
}

/** @param {string[]} names */
function columnList(names) {
  if (names.length > 8) return `${counted(names.length, "column")} (${names[0]} to ${names.at(-1)})`;
  return `column${names.length === 1 ? "" : "s"} ${names.join(", ")}`;
}

/**
 * Returns the defaults of the settings that a lesson chose, for its own points, and the user has not.
 * @param {State} state
 * @returns {Partial<State>}
 */
function withoutLesson(state) {
  const lesson = lessonState(state.lesson);
  const keys = /** @type {const} */ (["divergence", "side", "rule", "rate", "wiring", "show", "speed", "focus", "figure"]);
  const base = defaults();
  return Object.fromEntries(keys.filter((key) => String(state[key]) === String(lesson[key])).map((key) => [key, base[key]]));
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** @param {App} app */
export function showSettings({ state, player: { stage } }) {
  const [schedule, parameter = ""] = state.rate.split(":");
  const own = state.points.length > 0;
  const values = {
    "rule": state.rule, "side": state.side, "wiring": state.wiring, schedule, parameter, "fan-in": state.fanIn || "",
    "divergence": state.geo ? "great-circle" : state.divergence,
    "shape": own ? "" : state.shape, "n": own ? state.points.length : state.n, "dim": own ? state.points[0].length : state.dim,
  };
  for (const [id, value] of Object.entries(values)) Object.assign(byId(id), { value: String(value) });
  select("schedule").disabled = state.rule !== "paper";
  select("divergence").disabled = state.geo;
  select("side").disabled = state.geo || ["euclidean", "squared-euclidean", "mahalanobis"].includes(state.divergence);
  setText(byId("parameter-name"), schedules[schedule]?.[0] ?? "");
  byId("parameter").parentElement?.toggleAttribute("hidden", state.rule !== "paper" || !(schedule in schedules));
  byId("fan-in").parentElement?.toggleAttribute("hidden", state.wiring !== "tree");
  // A lesson about this very rate leaves the class to find out.
  setText(byId("caveat"), stage.caveat && lessonState(state.lesson).rate === defaults().rate ? `Note: ${stage.caveat}.` : "");
  byId("command").replaceChildren(...(own || stage.peeling ? [] : command(state)).flatMap((words) => [make("span", {}, words), " "]));
}

/**
 * Returns the command that makes the same run of a generated shape.
 * @param {State} state
 */
function command(state) {
  const base = defaults();
  const keys = /** @type {const} */ (["shape", "n", "dim", "seed", "divergence", "side", "rule", "rate", "wiring", "fanIn", "start"]);
  const flags = keys.filter((key) => String(state[key]) !== String(base[key]) && (key !== "rate" || state.rule === "paper"));
  return ["netsim run", ...flags.map((key) => `--${linkKey(key)} ${state[key]}`)];
}
