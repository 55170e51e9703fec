// The row of buttons under the picture.

import { button, make, onHold } from "./dom.js";

/** @import { Player } from "./player.js" */

/** Outlines on a grid of 24 by 24. */
const ICONS = {
  pause: "M8 5v14M16 5v14",
  rewind: "M11 6l-8 6 8 6zM21 6l-8 6 8 6z",
  flip: "M4 9h15l-4-4M20 15H5l4 4",
  save: "M6 3h12v18l-6-4-6 4zM12 7v6M9 10h6",
  load: "M4 4v5h5M4.5 9a8 8 0 1 1-.5 4M12 8v4l3 2",
  keyboard: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M7 14h10",
  joystick: "M4 16h16v5H4zM12 16V9M12 3a3 3 0 1 0 .01 0M7 16v-2",
  sound: "M3 9v6h4l5 4V5L7 9zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  play: "M7 5l12 7-12 7z",
  mute: "M3 9v6h4l5 4V5L7 9zM16 9l5 6M21 9l-5 6",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.5 3.5 0 1 0 .01 0",
  enlarge: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};
/** @type {Partial<Record<keyof ICONS, string>>} Those that change while their button is on. */
const WHILE_ON = { pause: ICONS.play, sound: ICONS.mute };

/**
 * @param {keyof ICONS} icon
 * @param {string} label
 * @param {() => unknown} action
 * @returns {HTMLButtonElement}
 */
function tool(icon, label, action) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[icon]);
  svg.append(path);
  return button(svg, action, { "aria-label": label, title: label });
}

/**
 * @param {Player} player
 * @param {HTMLElement} frame Its classes say which of the other controls are shown.
 * @returns {HTMLElement}
 */
export function toolbar(player, frame) {
  /** @type {(name: string) => () => void} */
  const act = (name) => () => player.command((emulator) => emulator.act(name));
  /** @type {(icon: keyof ICONS, label: string, action: () => unknown, isOn: () => boolean) => HTMLElement} */
  const toggle = (icon, label, action, isOn) => {
    const element = tool(icon, label, action);
    const show = () => {
      if (element.ariaPressed === `${isOn()}`) return;
      element.ariaPressed = `${isOn()}`;
      element.querySelector("path")?.setAttribute("d", (isOn() && WHILE_ON[icon]) || ICONS[icon]);
    };
    element.addEventListener("click", show);
    player.addEventListener("status", show);
    return element;
  };
  /** @type {(icon: keyof ICONS, label: string, name: string) => HTMLElement} */
  const shows = (icon, label, name) =>
    toggle(
      icon,
      label,
      () => frame.classList.toggle(name),
      () => frame.classList.contains(name),
    );

  const rewind = tool("rewind", "Rewind (hold)", () => {});
  onHold(rewind, (down) => player.emulator[down ? "keyDown" : "keyUp"]("PageUp"));
  const flip = tool("flip", "Next side or disc", act("next-side"));
  player.addEventListener("status", () => {
    flip.hidden = !player.status.canFlip;
  });

  // An iPhone has no full screen for a page, so there the frame just fills the window.
  const fill = async () => {
    const filling = frame.classList.toggle("filling");
    if (!document.fullscreenEnabled) return;
    await (filling ? frame.requestFullscreen() : document.exitFullscreen()).catch(() => {});
  };
  frame.addEventListener("fullscreenchange", () => {
    frame.classList.toggle("filling", frame.matches(":fullscreen"));
  });

  return make(
    "div",
    { class: "toolbar", role: "group", "aria-label": "Emulator" },
    toggle("pause", "Pause", act("pause"), () => player.status.paused),
    rewind,
    tool("save", "Save state", act("save-state")),
    tool("load", "Load state", act("load-state")),
    flip,
    make("span", { class: "gap" }),
    shows("keyboard", "CPC keyboard", "with-keyboard"),
    shows("joystick", "Touch joystick", "with-joystick"),
    toggle("sound", "Mute", act("mute"), () => player.isOn("mute")),
    tool("camera", "Screenshot", act("screenshot")),
    toggle("enlarge", "Full screen", fill, () => frame.classList.contains("filling")),
  );
}
