// Starts the page: on a server's network, or on the run that a replay carries.

import { App, openScene } from "netsim/app.js";
import { boot, colors } from "netsim/boot.js";
import { byId, notify, report } from "netsim/dom.js";
import { defaults, parse } from "netsim/link.js";
import { Screen } from "netsim/screen.js";
import { Connection } from "netsim/socket.js";

async function start() {
  if (boot.replay) {
    const { stage, frames } = boot.replay;
    return new App({ ...defaults(), figure: stage.densities ? "densities" : "neuron" }, stage, frames, null);
  }
  const connection = new Connection((reason) => notify(reason, "fatal"));
  /** @param {string} link */
  const open = async (link) => {
    const state = parse(link);
    const { stage, frame } = await openScene(connection, state);
    return new App(state, stage, [frame], connection);
  };
  const live = await open(location.hash.slice(1)).catch((error) => {
    report(error);
    return open(""); // a bad link still leaves a page that works
  });
  addEventListener("hashchange", () => live.navigate());
  // Browsers limit how often an address may be rewritten.
  setInterval(() => live.writeAddress(), 400);
  return live;
}

for (const [name, color] of Object.entries(colors)) document.documentElement.style.setProperty(`--${name}`, color);
byId("message-close").addEventListener("click", () => notify(""));
byId("reload").addEventListener("click", () => location.reload());

/** The running page, for the console and for tests; undefined if the server turned it away. */
export const screen = await start().then((app) => new Screen(app), report);

let before = performance.now();
/** @param {number} now */
function animate(now) {
  if (!screen) return;
  requestAnimationFrame(animate);
  // Time spent in a hidden tab does not count.
  screen.app.player.tick(Math.max(0, Math.min(now - before, 250)) / 1000);
  before = now;
  screen.draw();
}
animate(before);
