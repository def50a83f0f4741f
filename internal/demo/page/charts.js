// The two charts of convergence.

import { byId } from "netsim/dom.js";
import { counted, figure } from "netsim/format.js";
import { colors, theme } from "netsim/theme.js";

/** @import { App } from "netsim/app.js" */

/** A uPlot chart that fills its box, with cycles on a log scale. */
class Convergence {
  /** @type {uPlot | undefined} */
  #chart;
  /** The size and theme that the chart was made for. */
  #made = "";
  /** uPlot has no ticks for extreme values, so they are plotted in this power of ten. */
  #unit = 1;

  /**
   * @param {string} id of the box
   * @param {uPlot.Series[]} series
   * @param {boolean} logarithmic
   */
  constructor(id, series, logarithmic) {
    this.box = byId(id);
    this.series = series;
    this.logarithmic = logarithmic;
  }

  /**
   * @param {number[]} cycles
   * @param {(number | null)[][]} lines
   * @param {number[]} range of the values
   */
  draw(cycles, lines, [min, max]) {
    const unit = (this.#unit = this.logarithmic ? 1 : 10 ** Math.floor(Math.log10(max)));
    /** @type {uPlot.AlignedData} */
    const data = [cycles, ...lines.map((line) => line.map((value) => value && value / unit))];
    const { clientWidth: width, clientHeight: height } = this.box;
    if (width === 0 || height === 0) return;
    if (!this.#chart || this.#made !== `${width} ${height} ${theme.version}`) {
      this.#chart?.destroy();
      this.#chart = new uPlot(this.#options(width, height), data, this.box);
      this.#made = `${width} ${height} ${theme.version}`;
    }
    const chart = this.#chart;
    chart.batch(() => {
      chart.setData(data, false);
      chart.setScale("x", { min: 1, max: Math.max(10, cycles.at(-1) ?? 0) });
      chart.setScale("y", { min: min / unit, max: max / unit });
    });
  }

  /**
   * @param {number} width
   * @param {number} height
   * @returns {uPlot.Options}
   */
  #options(width, height) {
    const em = parseFloat(getComputedStyle(this.box).fontSize);
    /** @type {uPlot.Axis} */
    const axis = {
      font: `${Math.round(0.8 * em)}px system-ui, "Liberation Sans", sans-serif`,
      stroke: colors.muted, gap: 3, ticks: { show: false }, grid: { stroke: colors.grid, width: 1 },
      values: (_, splits) => splits.map((x) => (x > 0 && x < 1e-3 ? x.toExponential(3).replace(/\.?0+e/, "e") : figure(x))),
    };
    /** Labels only powers of ten, and about so many. @type {(room: number) => uPlot.Axis} */
    const decades = (room) => ({
      filter: (_, splits) => splits,
      splits: (_, __, min, max) => {
        const [low, high] = [Math.ceil(Math.log10(min)), Math.floor(Math.log10(max))];
        const stride = Math.max(1, Math.ceil((high - low) / Math.max(1, room)));
        return Array.from({ length: Math.floor((high - low) / stride) + 1 }, (___, k) => 10 ** (low + k * stride));
      },
    });
    /** @type {uPlot.Axis} */
    const linear = { space: 1.5 * em, values: (_, splits) => splits.map((x) => figure(x * this.#unit)) };
    /** @type {(chart: uPlot, min: number, max: number) => [number, number]} */
    const range = (_, min, max) => [min, max];
    return {
      width, height, padding: [0.5 * em, 0.9 * em, 0, 0], legend: { show: false }, cursor: { show: false },
      scales: { x: { time: false, distr: 3, range }, y: { distr: this.logarithmic ? 3 : 1, auto: false, range } },
      axes: [
        { ...axis, ...decades(width / (4 * em)), size: 1.3 * em },
        {
          ...axis, ...(this.logarithmic ? decades(height / (2 * em)) : linear),
          size: (_, labels) => (0.5 + 0.52 * Math.max(4, ...(labels ?? []).map((label) => label.length))) * em,
        },
      ],
      series: [{}, ...this.series.map((line) => ({ ...line, width: ((line.width ?? 2) * em) / 14, points: { show: false } }))],
    };
  }
}

export class Charts {
  #radius = new Convergence("radius-chart", [
    { stroke: () => colors.winner, width: 1 },
    { stroke: () => colors.bound, width: 2.5 },
    { stroke: () => colors.learned, width: 2.5 },
    { stroke: () => colors.exact, width: 1.5, dash: [6, 6] },
  ], false);
  #gap = new Convergence("gap-chart", [{ stroke: () => colors.ink }], true);

  /** @param {App} app */
  draw(app) {
    const { steps: all, frame, stage } = app.player;
    const steps = frame.winner < 0 ? [] : [...all.filter(({ cycle }) => cycle < frame.cycle), frame];
    const cycles = steps.map(({ cycle }) => cycle);
    const exact = stage.exact?.radius ?? null;
    const size = exact || frame.radius || 1;
    const highest = Math.min(2.5 * size, Math.max(1.1 * size, ...steps.map(({ radius }) => radius ?? 0)));
    this.#radius.draw(cycles, [
      steps.map((step) => step.distance), steps.map((step) => step.lowerBound), steps.map((step) => step.radius), steps.map(() => (app.shows("exact") ? exact : null)),
    ], [Math.min(0.5 * size, 0.8 * (frame.lowerBound || size)), 1.03 * highest]);
    const [first = frame] = steps;
    const span = `over ${counted(frame.cycle, "cycle")}`;
    this.#radius.box.ariaLabel = `Chart: ${span} the radius went from ${figure(first.radius, 4)} to ${figure(frame.radius, 4)}, and the lower bound to ${figure(frame.lowerBound, 4)}`;
    this.#gap.box.ariaLabel = `Chart: ${span} the gap went from ${figure(first.gap, 2)} to ${figure(frame.gap, 2)}`;
    byId("exact-key").hidden = !app.shows("exact") || exact === null;
    // A gap of 0 has no logarithm, so it is drawn at the precision of the numbers.
    const gaps = steps.map(({ gap }) => (gap === null ? null : Math.max(gap, Number.EPSILON)));
    this.#gap.draw(cycles, [gaps], [Math.min(1e-4, ...gaps.map((gap) => gap ?? 1)) / 2, Math.min(100, Math.max(1, ...gaps.map((gap) => gap ?? 1))) * 2]);
  }
}
