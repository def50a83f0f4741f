// Files of points: dropped or picked, and the choice of their columns.

import { boot } from "netsim/boot.js";
import { byId, find, notify, setText } from "netsim/dom.js";
import { counted } from "netsim/format.js";
import { defaults, lessonState, withoutPoints } from "netsim/link.js";

/** @import { App } from "netsim/app.js" */
/** @import { Choices, State, Table } from "netsim/types.js" */

/** @param {App} app */
export function bindFiles(app) {
  const [picker, dialog] = [find("file", HTMLInputElement), find("reading", HTMLDialogElement)];
  const [columns, sheet, skip] = ["columns", "sheet", "skip-invalid"].map((id) => find(id, HTMLInputElement));
  const geo = find("geo", HTMLSelectElement);
  /** @type {File | undefined} */
  let latest;

  /** @param {string} fault */
  const offerChoices = async (fault) => {
    setText(byId("reading-title"), latest?.name ?? "");
    setText(byId("reading-fault"), fault);
    const start = await latest?.slice(0, 2000).text().catch(() => "") ?? "";
    setText(byId("reading-start"), start.includes("\0") ? "" : start.split(/\r\n?|\n/).slice(0, 5).join("\n"));
    if (!dialog.open) dialog.showModal();
  };
  const choices = () => ({ columns: columns.value, sheet: sheet.value, skipInvalid: skip.checked, geo: geo.value });
  const read = () => latest && openFile(app, latest, choices(), offerChoices);
  /** @param {File | undefined} file */
  const take = (file) => {
    if (!file) return;
    latest = file;
    find("reading-form", HTMLFormElement).reset();
    byId("file-columns").dataset.file = file.name;
    read();
  };

  byId("file-open").addEventListener("click", () => picker.click());
  byId("file-columns").addEventListener("click", () => offerChoices(""));
  byId("reading-form").addEventListener("submit", read);
  byId("reading-cancel").addEventListener("click", () => dialog.close());
  picker.addEventListener("change", () => {
    take(picker.files?.[0]);
    picker.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      dialog.close();
      take(event.dataTransfer?.files[0]);
    });
  }
}

/**
 * @param {App} app
 * @param {File} file
 * @param {Choices} choices
 * @param {(fault: string) => Promise<void>} onFault hears why the file could not be read
 */
async function openFile(app, file, choices, onFault) {
  if (file.size > boot.limits.fileBytes) {
    notify(`${file.name}: the demo takes files of at most ${boot.limits.fileBytes / 2 ** 20} MiB; netsim run takes more`, "error");
    return;
  }
  let summary = "";
  const before = app.player.tape;
  await app.change(async () => {
    const upload = { name: file.name, content: await base64(file), ...choices };
    const kept = { ...app.state, ...withoutLesson(app.state) };
    const table = await app.engine?.ask({ read: { ...upload, divergence: kept.divergence } }).then((reply) => reply.table, (error) => onFault(error.message));
    if (!table) return null;
    const { points, labels = [], columns = [], geo, divergence } = table;
    summary = summarise(file.name, table);
    return { ...withoutLesson(app.state), ...withoutPoints(), lesson: "", file: file.name, points, labels, columns, geo, divergence };
  });
  if (app.player.tape !== before && byId("message").hidden) notify(summary);
}

/**
 * @param {string} name
 * @param {Table} table
 */
function summarise(name, { points, columns = [], unused = [], notes = [] }) {
  const left = unused.length > 0 ? [`not used: ${columnList(unused)}`] : [];
  return [`${name}: ${counted(points.length, "point")}, from ${columnList(columns)}`, ...left, ...notes].join("; ");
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
  const keys = /** @type {const} */ ([
    "divergence", "side", "rule", "rate", "wiring", "competition", "centers", "startSeed", "noise", "bits", "delay", "loss", "drift",
    "click", "show", "speed", "focus", "figure",
  ]);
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
