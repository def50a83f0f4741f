// The colours, for the canvases and the style sheets alike: light, dark, or the user's own.

import { boot } from "netsim/boot.js";
import { byId, make } from "netsim/dom.js";

const light = {
  ...boot.colors,
  ink: "#1c2430", muted: "#566173", faint: "#c5ccd6", band: "#dfe3ea", grid: "#edf0f4", paper: "#ffffff", ground: "#f2f4f7",
};
/** The hues keep their meanings. Only those too dark to see are lightened. */
const dark = {
  ...light,
  point: "#a7afbb", learned: "#3d9bff", bound: "#a5dcf7", exact: "#1fc495", contact: "#f5762a", outlier: "#ffffff", guide: "#6b7482",
  ink: "#e8ecf2", muted: "#a9b3c2", faint: "#56606f", band: "#39424f", grid: "#2a313c", paper: "#1a1f27", ground: "#10141a",
};

/** The present colours. */
export const colors = { ...light };
/** Counts changes, so that still pictures are drawn again. */
export const theme = { version: 0 };

/** @param {string} name of a system colour */
function systemColor(name) {
  const probe = document.body.appendChild(make("i", {}));
  Object.assign(probe.style, { forcedColorAdjust: "none", color: name });
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** The browser repaints text in forced colours, but not a canvas: that must follow by itself. */
function forcedColors() {
  const [ink, paper] = ["CanvasText", "Canvas"].map(systemColor);
  const [red, green, blue] = (paper.match(/\d+/g) ?? []).map(Number);
  const base = 0.3 * red + 0.59 * green + 0.11 * blue < 128 ? dark : light;
  return { ...base, ink, muted: ink, outlier: ink, faint: base.guide, guide: base.point, paper, ground: paper };
}

export function bindTheme() {
  const [prefersDark, forced] = ["(prefers-color-scheme: dark)", "(forced-colors: active)"].map((query) => matchMedia(query));
  // A projector may want the opposite of the lecturer's desktop.
  let flipped = false;
  const apply = () => {
    const { style } = document.documentElement;
    const isDark = prefersDark.matches !== flipped;
    style.colorScheme = forced.matches ? "" : isDark ? "dark" : "light";
    Object.assign(colors, forced.matches ? forcedColors() : isDark ? dark : light);
    for (const [name, color] of Object.entries(colors)) style.setProperty(`--${name}`, color);
    Object.assign(byId("theme"), { textContent: isDark ? "Light theme" : "Dark theme", hidden: forced.matches });
    theme.version++;
  };
  for (const query of [prefersDark, forced]) query.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    flipped = !flipped;
    apply();
  });
  apply();
}
