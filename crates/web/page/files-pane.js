// The pane that lists what is kept in the browser: discs, tapes, listings and states.

import { button, find, make, nameOf } from "./dom.js";
import { LISTINGS } from "./listing-pane.js";

/** @import { KeptFile } from "./keeper.js" */
/** @import { Player } from "./player.js" */

const MEDIA_AND_LISTINGS = /^(opened|saves|listings)\//;
/** The copy of a disc or tape that has no file of its own is named for the original's hash. */
const COPY = /^[0-9a-f]{40}(?=[-.])/;

/**
 * @param {Player} player
 * @param {(path: string) => void} edit Shows a listing in its own pane.
 * @returns {void}
 */
export function setUpFilesPane(player, edit) {
  const { keeper, emulator } = player;
  const pane = find("files", HTMLElement);

  /** @type {(title: string, details: string[], actions: Record<string, () => unknown>) => HTMLElement} */
  const row = (title, details, actions) => {
    const buttons = Object.entries(actions).map(([verb, action]) =>
      button(verb, action, { "aria-label": `${verb} ${title}` }),
    );
    const words = make(
      "div",
      {},
      make("b", {}, title),
      make("small", {}, details.filter(Boolean).join(" · ")),
    );
    return make("li", {}, words, ...buttons);
  };
  /** @type {(path: string, title: string) => Record<string, () => unknown>} */
  const usualActions = (path, title) => ({
    Download: () => player.download(path),
    Delete: () => confirm(`Delete ${title} from this browser?`) && keeper.remove(path),
  });

  /** @type {(entry: [string, KeptFile]) => HTMLElement} */
  const fileRow = ([path, file]) => {
    const isState = path.endsWith(".state");
    const title = isState ? `${file.game}: ${nameOf(path)}` : nameOf(path).replace(COPY, "copy");
    const names = isState ? [] : player.files.catalogue(path);
    /** @type {Record<string, () => unknown>} */
    const first = path.startsWith(LISTINGS)
      ? { Edit: () => edit(path) }
      : { Open: () => player.start(() => emulator.openPath(path)) };
    return row(title, [describe(file), names.join(", ")], {
      ...first,
      ...usualActions(path, title),
    });
  };

  /** @type {(path: string, index: number) => HTMLElement} */
  const slotRow = (path, index) => {
    const [slot, file] = [index + 1, keeper.kept.get(path)];
    const title = `Slot ${slot}`;
    const Save = () => player.command(() => emulator.saveSlot(slot));
    if (!file) return row(title, ["empty"], { Save });
    const Load = () => player.command(() => emulator.loadSlot(slot));
    return row(title, [describe(file)], { Load, Save, ...usualActions(path, title) });
  };

  const refresh = () => {
    const focused = pane.querySelector("button:focus")?.ariaLabel;
    const slots = emulator.slotPaths();
    const all = [...keeper.kept].sort(([, a], [, b]) => b.modified - a.modified);
    const media = all.filter(([path]) => MEDIA_AND_LISTINGS.test(path));
    find("kept", HTMLElement).replaceChildren(...media.map(fileRow));
    const states = all.filter(([path]) => path.endsWith(".state") && !slots.includes(path));
    find("other-states", HTMLElement).replaceChildren(...states.map(fileRow));
    find("more-states", HTMLElement).hidden = states.length === 0;
    // One empty slot is offered, so that the list stays short.
    const firstEmpty = slots.findIndex((path) => !keeper.kept.has(path));
    const shown = slots
      .map(slotRow)
      .filter((_, at) => at === firstEmpty || keeper.kept.has(slots[at]));
    find("slots", HTMLElement).replaceChildren(...shown);
    find("storage-note", HTMLElement).textContent = keeper.refusal
      ? `Download what you want to keep: ${keeper.refusal}.`
      : "Discs and tapes that the CPC writes to, and listings that you edit, are kept in this browser. Download any that you would not like to lose with its data.";
    [...pane.querySelectorAll("button")].find((button) => button.ariaLabel === focused)?.focus();
  };
  for (const event of ["files", "start"]) player.addEventListener(event, refresh);
  refresh();
}

/**
 * @param {KeptFile} file
 * @returns {string}
 */
function describe({ state, modified }) {
  if (state === "refused") return "Not stored: download it";
  return new Date(modified).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
