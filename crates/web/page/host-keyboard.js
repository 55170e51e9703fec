// The host's keyboard: which keys go to the emulator, and which stay the browser's.

/** @import { Player } from "./player.js" */

const BROWSERS_KEYS = ["F5", "F11", "F12", "Meta"];
/** With Ctrl: paste, reload, the address bar and zoom. */
const BROWSERS_CONTROL_KEYS = ["v", "r", "l", "+", "=", "-", "0"];
/** After a dead key, the space bar types the accent alone. It then goes by this name. */
const ACCENT = "Accent";

/**
 * @param {HTMLElement} target The element that has the keyboard for the CPC.
 * @param {Player} player
 * @returns {void}
 */
export function passOnKeys(target, player) {
  const { emulator } = player;
  target.addEventListener("keydown", (event) => {
    if (isForTheBrowser(event, player)) return;
    const { key, code } = event;
    // A dead key must reach the browser, which puts its accent on the next character.
    if (key !== "Dead" || player.isOn("keys_by_position")) event.preventDefault();
    // AltGr has the code of the right Alt key. Only on Windows does the emulator know it by that.
    if (key === "AltGraph" && !navigator.platform.startsWith("Win")) return;
    const character = [...key].length === 1 ? key : undefined;
    emulator.keyDown(code === "Space" && character && key.trim() ? ACCENT : code || key, character);
  });
  target.addEventListener("keyup", (event) => {
    const { key, code } = event;
    // A Mac does not report the release of any key while Command is down.
    if (key === "Meta") emulator.releaseKeys();
    // Alone, Alt would open the menu bar of some browsers.
    if (key === "Alt") event.preventDefault();
    emulator.keyUp(code || key);
    if (code === "Space") emulator.keyUp(ACCENT);
  });
  target.addEventListener("blur", () => emulator.releaseKeys());
}

/**
 * @param {KeyboardEvent} event
 * @param {Player} player
 * @returns {boolean}
 */
function isForTheBrowser({ key, ctrlKey, altKey, shiftKey, metaKey }, player) {
  // Tab moves on through the page, unless a game may want it. Shift+Tab always leaves.
  if (key === "Tab")
    return shiftKey || !(player.isOn("keys_by_position") || player.isOn("joystick"));
  const isBrowsersChord = ctrlKey && !altKey && BROWSERS_CONTROL_KEYS.includes(key.toLowerCase());
  return metaKey || isBrowsersChord || BROWSERS_KEYS.includes(key);
}
