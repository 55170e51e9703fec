// Gamepads, which a browser only lets a page poll.

/** @import { Emulator } from "./ayocpc_web.js" */

/** All those of the standard layout but the sticks' own. */
const BUTTONS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 14, 15];

export class Gamepads {
  /** @type {Set<number>} */
  #plugged = new Set();

  /**
   * @param {Emulator} emulator
   * @param {boolean} wanted Otherwise they are at rest, as far as this emulator knows.
   * @returns {void}
   */
  poll(emulator, wanted) {
    const pads = connectedPads();
    for (const index of this.#plugged) {
      if (pads.some((pad) => pad.index === index)) continue;
      this.#plugged.delete(index);
      emulator.plugGamepad(index, undefined);
    }
    for (const { index, id, axes, buttons } of pads) {
      if (!this.#plugged.has(index)) {
        this.#plugged.add(index);
        emulator.plugGamepad(index, id.replace(/ \(.*/, ""));
      }
      const positions = [axes[0], axes[1], ...BUTTONS.map((button) => buttons[button]?.value)];
      emulator.moveGamepad(
        index,
        Float32Array.from(positions, (at) => (wanted ? (at ?? 0) : 0)),
      );
    }
  }
}

/** @returns {Gamepad[]} */
function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // The page is in a frame that may not use them, or is not served over HTTPS.
    return [];
  }
}
