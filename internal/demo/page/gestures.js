// What the mouse and fingers mean on the picture of the points.
//
// A finger that moves at once is scrolling the page, and must change nothing. So a
// finger drags only after it has been held still, and two fingers pan and zoom.

/** @import { App } from "netsim/app.js" */
/** @import { Editor } from "netsim/editor.js" */
/** @import { Pixel } from "netsim/types.js" */

const [holdMs, doubleTapMs] = [300, 400];

/** @type {(a: Pixel, b: Pixel) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Gestures {
  /** @type {{held: number, last: Pixel, since: number, touch: boolean, mode: "still" | "drag" | "scroll"} | null} */
  #grip = null;
  /** The click before, and whether it added a point. */
  #click = { at: /** @type {Pixel} */ ([0, 0]), time: -Infinity, added: false };
  /** Whether either of the last two clicks added a point. */
  #added = false;
  /** @type {Pixel[]} */
  #fingers = [];

  /**
   * @param {App} app
   * @param {Editor} editor
   */
  constructor(app, editor) {
    this.app = app;
    this.editor = editor;
    const { canvas } = (this.surface = editor.surface);
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#slide(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", () => this.#drop());
    canvas.addEventListener("contextmenu", (event) => this.#grip?.touch && event.preventDefault());
    canvas.addEventListener("dblclick", (event) => this.#double(editor.under(this.surface.locate(event))));
    // A tap has been dealt with, and must not come again as the mouse.
    canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    for (const type of /** @type {const} */ (["touchstart", "touchmove"])) {
      canvas.addEventListener(type, (event) => this.#touch(event), { passive: false });
    }
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
      event.preventDefault();
      this.#magnify(event.deltaY < 0 ? 1.15 : 1 / 1.15, this.surface.locate(event));
    }, { passive: false });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary) return this.#drop();
    if (event.button !== 0) return undefined;
    const [at, touch] = [this.surface.locate(event), event.pointerType !== "mouse"];
    this.#grip = { held: this.editor.under(at, touch ? 1.5 : undefined), last: at, since: event.timeStamp, touch, mode: "still" };
    return this.surface.canvas.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    const { editor } = this;
    const [grip, at] = [this.#grip, this.surface.locate(event)];
    if (!grip) {
      const over = editor.under(at) !== 0;
      this.surface.canvas.style.cursor = editor.movable ? (over ? "grab" : "crosshair") : over ? "pointer" : "move";
      return;
    }
    if (grip.mode === "still" && apart(at, grip.last) >= (grip.touch ? 8 : 4)) {
      grip.mode = grip.touch && event.timeStamp - grip.since < holdMs ? "scroll" : "drag";
    }
    if (grip.mode !== "drag") return;
    if (grip.held !== 0 && editor.movable) editor.drag(grip.held, at);
    else this.app.camera.drag(at[0] - grip.last[0], at[1] - grip.last[1]);
    grip.last = at;
  }

  #drop() {
    this.#grip = null;
    this.editor.drop();
  }

  /** @param {PointerEvent} event */
  #release({ timeStamp: time }) {
    const grip = this.#grip;
    this.#drop();
    if (grip?.mode !== "still") return;
    const before = this.#click;
    const second = time - before.time < doubleTapMs && apart(grip.last, before.at) < (grip.touch ? 24 : 4);
    // The second click of a pair may come before the engine has the first one's point.
    const added = second && before.added ? false : this.editor.click(grip.held, grip.last);
    this.#click = { at: grip.last, time, added };
    this.#added = added || before.added;
    if (second && grip.touch) this.#double(grip.held);
  }

  /** @param {number} held by a double click, which deletes a point unless it has just added or killed it */
  #double(held) {
    if (!this.#added && this.app.state.click !== "kill") this.editor.remove(held);
  }

  /** @param {TouchEvent} event */
  #touch(event) {
    const [before, fingers] = [this.#fingers, [...event.targetTouches].map((touch) => this.surface.locate(touch))];
    this.#fingers = fingers;
    const held = this.#grip && this.#grip.mode !== "scroll" && event.timeStamp - this.#grip.since >= holdMs;
    if (event.cancelable && (held || fingers.length > 1)) event.preventDefault();
    if (event.type !== "touchmove" || fingers.length !== 2 || before.length !== 2) return;
    const [from, to] = [before, fingers].map(([a, b]) => /** @type {Pixel} */ ([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]));
    this.app.camera.drag(to[0] - from[0], to[1] - from[1]);
    this.#magnify(apart(fingers[0], fingers[1]) / (apart(before[0], before[1]) || 1), to);
  }

  /**
   * @param {number} factor
   * @param {Pixel} about
   */
  #magnify(factor, about) {
    const { camera } = this.app;
    camera.magnify(factor, camera.solid ? null : camera.place(about));
  }
}
