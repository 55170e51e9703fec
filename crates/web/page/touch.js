// Controls for fingers: a row of large keys, a joystick and the CPC's keyboard.

import { keyCaps } from "./ayocpc_web.js";
import { make, onHold } from "./dom.js";

/** @import { Emulator } from "./ayocpc_web.js" */

/** How far from its middle the stick must be pushed, as a part of its radius. */
const DEAD_ZONE = 0.25;
/** The sine of 22.5°, which gives each of the eight directions an equal share. */
const SECTOR = 0.383;
/** In quarters of a key: where the function pad begins. */
const PAD_LEFT = 60;

/**
 * @param {Emulator} emulator
 * @param {string} list Such as "Z=Left, X=Right, Space": a character or the name of a CPC key,
 *   and perhaps a label.
 * @returns {HTMLButtonElement[]}
 */
export function largeKeys(emulator, list) {
  const entries = list.split(",").filter((entry) => entry.trim());
  return entries.map((entry) => {
    const [, key, label = key] = entry.trim().match(/^(.+?)(?:\s*=\s*(.+))?$/s) ?? [];
    const element = make("button", { type: "button" }, label);
    element.classList.toggle("word", label.length > 2);
    onHold(element, (down) => {
      if ([...key].length > 1) emulator.setKey(key, down);
      else if (down) emulator.keyDown(`Large ${key}`, key.toLowerCase());
      else emulator.keyUp(`Large ${key}`);
    });
    return element;
  });
}

/**
 * @param {Emulator} emulator
 * @returns {HTMLElement}
 */
export function stick(emulator) {
  const knob = make("div", { class: "knob" });
  const base = make("div", { class: "stick", role: "img", "aria-label": "Touch joystick" }, knob);
  /** @type {Record<string, boolean>} */
  let closed = {};
  /** @type {(x: number, y: number) => void} */
  const lean = (x, y) => {
    const reach = Math.hypot(x, y);
    const least = reach > DEAD_ZONE ? reach * SECTOR : Infinity;
    const now = { Up: -y > least, Down: y > least, Left: -x > least, Right: x > least };
    for (const [way, down] of Object.entries(now)) {
      if (down !== Boolean(closed[way])) emulator.setKey(`Joy0${way}`, down);
    }
    closed = now;
    const travel = 55 / Math.max(1, reach);
    knob.style.translate = `${x * travel}% ${y * travel}%`;
  };
  /** @type {(event: PointerEvent) => void} */
  const follow = (event) => {
    if (event.type === "pointerdown") base.setPointerCapture(event.pointerId);
    if (!base.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = base.getBoundingClientRect();
    lean(((event.clientX - left) / width) * 2 - 1, ((event.clientY - top) / height) * 2 - 1);
  };
  base.addEventListener("pointerdown", follow);
  base.addEventListener("pointermove", follow);
  base.addEventListener("lostpointercapture", () => lean(0, 0));
  return base;
}

/**
 * @param {Emulator} emulator
 * @returns {HTMLElement}
 */
export function fireButtons(emulator) {
  const buttons = [
    ["Joy0Fire2", "Fire 2"],
    ["Joy0Fire", "Fire"],
  ].map(([key, label]) => {
    const element = make("button", { type: "button" }, label);
    onHold(element, (down) => emulator.setKey(key, down));
    return element;
  });
  return make("div", { class: "fire" }, ...buttons);
}

/**
 * SHIFT and CONTROL stay down until the next key has been let go.
 * @param {Emulator} emulator
 * @returns {HTMLElement}
 */
export function keyboard(emulator) {
  const [main, pad] = [make("div", { class: "main" }), make("div", { class: "pad" })];
  const board = make(
    "div",
    { class: "keyboard", role: "group", "aria-label": "CPC keyboard" },
    main,
    pad,
  );
  /** @type {Set<string>} */
  const latched = new Set();
  /** @type {(key: string, down: boolean) => void} */
  const latch = (key, down) => {
    latched[down ? "add" : "delete"](key);
    emulator.setKey(key, down);
    board.classList.toggle("shifted", latched.has("Shift"));
    for (const cap of board.querySelectorAll(`[data-key=${key}]`)) cap.ariaPressed = `${down}`;
  };
  for (const { key, left, width, legend, shifted } of keyCaps()) {
    const cap = make("button", { type: "button", "data-key": key }, make("span", {}, legend));
    if (shifted !== legend) cap.prepend(make("small", { "aria-hidden": "true" }, shifted));
    if (!/\w/.test(legend)) cap.ariaLabel = key;
    cap.classList.toggle("word", legend.length > 2);
    if (left < PAD_LEFT) cap.style.gridColumn = `span ${width}`;
    (left < PAD_LEFT ? main : pad).append(cap);
    const latches = key === "Shift" || key === "Control";
    if (latches) cap.ariaPressed = "false";
    onHold(cap, (down) => {
      if (!latches) emulator.setKey(key, down);
      if (latches && down) latch(key, !latched.has(key));
      if (!latches && !down) for (const modifier of latched) latch(modifier, false);
    });
  }
  return board;
}
