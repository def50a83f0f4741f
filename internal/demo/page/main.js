// Starts the page: on an engine's network, or on the run that a replay carries.

import { catchUp, readAddress } from "netsim/address.js";
import { App, openScene } from "netsim/app.js";
import { boot } from "netsim/boot.js";
import { byId, notify, report, setText } from "netsim/dom.js";
import { Engine } from "netsim/engine.js";
import { defaults } from "netsim/link.js";
import { Screen } from "netsim/screen.js";
import { Recording } from "netsim/tape.js";
import { bindTheme } from "netsim/theme.js";

async function start() {
  if (boot.replay) {
    const { stage, frames } = boot.replay;
    const state = { ...defaults(), figure: stage.densities ? "densities" : "neuron" };
    return new App({ state, stage, extras: {}, tape: new Recording(frames) }, null);
  }
  const engine = new Engine((trouble) => setText(byId("connection"), trouble));
  catchUp();
  const { hash } = location;
  const scene = await readAddress(hash).then((state) => openScene(engine, state)).catch(async (error) => {
    report(error);
    return openScene(engine, await readAddress("")); // a bad link still leaves a page that works
  });
  const app = new App(scene, engine);
  app.address.arrive();
  app.player.enqueue(() => app.arrive(hash));
  addEventListener("hashchange", () => app.navigate());
  addEventListener("pagehide", () => app.address.leave(app.link));
  if (location.hash !== hash) app.navigate();
  setInterval(() => app.writeAddress(), 200);
  return app;
}

bindTheme();
byId("message-close").addEventListener("click", () => notify(""));

/** The running page, for the console and for tests; undefined if it could not start. */
export const started = start().then((app) => animate(new Screen(app))).catch(report);

/** @param {Screen} screen */
function animate(screen) {
  let before = performance.now();
  /** @param {number} now */
  const frame = (now) => {
    requestAnimationFrame(frame);
    // Time spent in a hidden tab does not count.
    screen.app.player.tick(Math.max(0, Math.min(now - before, 250)) / 1000);
    before = now;
    screen.draw();
  };
  frame(before);
  return screen;
}
