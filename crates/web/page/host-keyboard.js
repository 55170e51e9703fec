// The host's keyboard: which keys go to the emulator, and which stay the browser's.

import { Emulator } from "./ayocpc_web.js";

/** @import { Player } from "./player.js" */

const BROWSERS_KEYS = ["F5", "F11", "F12", "Meta"];
/** With Ctrl: paste, reload, the address bar and zoom. */
const BROWSERS_CONTROL_KEYS = ["v", "r", "l", "+", "=", "-", "0"];
/** A dead key's accent, where a space after it would type one that the CPC has. */
const ACCENTS = /^[\^`~'"]$/;

export class HostKeyboard {
  #player;
  /** @type {Map<string, string>} The CPC's keys that are held by position, by the host's codes. */
  #heldByPosition = new Map();

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  keyDown(event) {
    if (this.#isForTheBrowser(event)) return;
    const { emulator, keysByPosition } = this.#player;
    const code = event.code || event.key;
    const positioned = keysByPosition && !event.altKey ? Emulator.keyAt(code) : undefined;
    // A dead key must reach the browser, which puts its accent on the next character.
    if (positioned || event.key !== "Dead") event.preventDefault();
    if (positioned) {
      if (!this.#heldByPosition.has(code)) emulator.setKey(positioned, true);
      this.#heldByPosition.set(code, positioned);
    } else if (event.key !== "AltGraph" || event.ctrlKey || navigator.platform.startsWith("Win")) {
      // Elsewhere AltGr has the code of the right Alt key, which would make shortcuts.
      const character = [...event.key].length === 1 ? event.key : undefined;
      emulator.keyDown(code === "Space" && ACCENTS.test(event.key) ? "Accent" : code, character);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  keyUp(event) {
    const code = event.code || event.key;
    // A Mac does not report the release of any key while Command is down.
    if (event.key === "Meta") this.releaseAll();
    // Alone, Alt would open the menu bar of some browsers.
    if (event.key === "Alt") event.preventDefault();
    this.#releaseByPosition(code);
    this.#player.emulator.keyUp(code);
    if (code === "Space") this.#player.emulator.keyUp("Accent");
  }

  /** @returns {void} */
  releaseAll() {
    for (const code of this.#heldByPosition.keys()) this.#releaseByPosition(code);
    this.#player.emulator.releaseKeys();
  }

  /**
   * @param {string} code
   * @returns {void}
   */
  #releaseByPosition(code) {
    const key = this.#heldByPosition.get(code);
    if (key) this.#player.emulator.setKey(key, false);
    this.#heldByPosition.delete(code);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #isForTheBrowser({ key, ctrlKey, altKey, shiftKey, metaKey }) {
    // Tab moves on through the page, unless a game may want it. Shift+Tab always leaves.
    if (key === "Tab") {
      return shiftKey || !(this.#player.keysByPosition || this.#player.isOn("joystick"));
    }
    const isBrowsersChord = ctrlKey && !altKey && BROWSERS_CONTROL_KEYS.includes(key.toLowerCase());
    return metaKey || isBrowsersChord || BROWSERS_KEYS.includes(key);
  }
}
