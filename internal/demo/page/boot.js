// What the program wrote into the page.

import { byId } from "netsim/dom.js";

/** @type {import("netsim/types.js").Boot} */
export const boot = JSON.parse(byId("boot").textContent ?? "");
