// The picture: sharp pixels at any size, or the look of a CRT.

import { Crt } from "./crt.js";
import { make } from "./dom.js";

const WIDTH = 768;
const HEIGHT = 272;
const GREATEST_ENLARGEMENT = 8;

export class Screen {
  #plain = make("canvas", { "aria-hidden": "true" });
  element = make("div", { class: "picture" }, this.#plain);
  /** The part of the machine's picture that is shown, pixel for pixel. */
  #source = make("canvas", { width: `${WIDTH}`, height: `${HEIGHT}` });
  #view = [0, 0, WIDTH, HEIGHT];
  #image = new ImageData(WIDTH, HEIGHT);
  /** @type {Crt | undefined} */
  #crt;
  #wantsCrt = false;
  /** In the display's own pixels. */
  #width = WIDTH;

  constructor() {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.#width = Math.max(1, Math.round(contentRect.width * devicePixelRatio));
      this.#draw();
    });
    observer.observe(this.element);
  }

  /**
   * @param {Uint32Array} pixels
   * @returns {void}
   */
  show(pixels) {
    this.#image = new ImageData(
      new Uint8ClampedArray(/** @type {ArrayBuffer} */ (pixels.buffer)),
      WIDTH,
    );
    this.#draw();
  }

  /**
   * @param {number[]} view The left, top, width and height of the part to show.
   * @param {boolean} wantsCrt
   * @returns {boolean} False if the CRT look has just been asked for and cannot be had.
   */
  setLook(view, wantsCrt) {
    if (`${view}` === `${this.#view}` && wantsCrt === this.#wantsCrt) return true;
    [this.#view, this.#wantsCrt] = [view, wantsCrt];
    [this.#source.width, this.#source.height] = view.slice(2);
    if (wantsCrt && !this.#crt?.works()) this.#crt = Crt.create();
    this.#draw();
    return !wantsCrt || this.#crt !== undefined;
  }

  /** @returns {void} */
  #draw() {
    const [left, top, columns, rows] = this.#view;
    this.#source.getContext("2d")?.putImageData(this.#image, -left, -top);
    const height = Math.round((this.#width * rows * 2) / columns);
    const crt = this.#wantsCrt && this.#crt?.works() ? this.#crt : undefined;
    const canvas = crt?.canvas ?? this.#plain;
    if (!canvas.parentNode) this.element.replaceChildren(canvas);
    if (crt) {
      resize(canvas, this.#width, height);
      crt.draw(this.#source);
      return;
    }
    // Whole multiples keep the pixels even. The browser then shrinks that to fit, smoothly.
    /** @type {(own: number, wanted: number) => number} */
    const enlarged = (own, wanted) => own * Math.min(Math.ceil(wanted / own), GREATEST_ENLARGEMENT);
    resize(canvas, enlarged(columns, this.#width), enlarged(rows, height));
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, 0, 0, canvas.width, canvas.height);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @returns {void}
 */
function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
