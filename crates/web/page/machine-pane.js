// The pane that chooses the machine, changes its discs and tape, and holds the settings.

import { Emulator, missingRoms } from "./ayocpc_web.js";
import { button, find, make, pickFiles, setText } from "./dom.js";

/** @import { Player } from "./player.js" */

/** In the order of the emulator's device numbers. */
const DEVICES = ["Drive A", "Drive B", "Tape"];
const VOLUME_STEP = 10;
/** @type {Record<string, string>} */
const FIRMWARE = { amstrad: "Amstrad's", builtin: "Built-in" };

/**
 * @param {Player} player
 * @returns {void}
 */
export function setUpMachinePane(player) {
  const refreshers = [
    setUpChoices(player),
    setUpSettings(player),
    ...DEVICES.map((_, device) => setUpDevice(player, device)),
  ];
  const refresh = () => {
    for (const refresher of refreshers) refresher();
  };
  player.addEventListener("status", refresh);
  refresh();
  setUpRoms(player);
  find("reset", HTMLElement).onclick = () => player.command((emulator) => emulator.act("reset"));
}

/**
 * An open list loses its place when its value is set, so that is done only after a change.
 * @param {HTMLSelectElement} select
 * @param {string} value
 * @returns {void}
 */
function showValue(select, value) {
  if (select.dataset.shown !== value) select.value = select.dataset.shown = value;
}

/**
 * @param {Player} player
 * @returns {() => void} Brings them up to date.
 */
function setUpChoices(player) {
  const names = /** @type {const} */ (["model", "crtc", "firmware"]);
  for (const name of names) {
    const select = find(name, HTMLSelectElement);
    const words = Emulator.choices(name).filter((word) => word !== "auto");
    select.append(...words.map((word) => new Option(FIRMWARE[word] ?? word, word)));
    select.onchange = () => {
      select.dataset.shown = select.value;
      player.command((emulator) => emulator.choose(name, select.value));
    };
  }
  return () => {
    setText(find("machine-name", HTMLElement), player.status.machine);
    for (const name of names) showValue(find(name, HTMLSelectElement), player.status[name]);
  };
}

/**
 * @param {Player} player
 * @returns {void}
 */
function setUpRoms(player) {
  const fetchRoms = find("fetch-roms", HTMLButtonElement);
  const refresh = () => {
    fetchRoms.hidden = find("about-roms", HTMLElement).hidden =
      missingRoms(player.files).length === 0;
  };
  fetchRoms.onclick = async () => {
    fetchRoms.disabled = true;
    await player.fetchRoms();
    fetchRoms.disabled = false;
  };
  player.addEventListener("files", refresh);
  refresh();
}

/**
 * @param {Player} player
 * @returns {() => void} Brings them up to date.
 */
function setUpSettings(player) {
  const { emulator } = player;
  const switches = [...document.querySelectorAll("input")].filter((input) => input.dataset.setting);
  for (const input of switches) {
    input.onchange = () => player.command(() => emulator.adjust(input.dataset.setting ?? "", 1));
  }
  const volume = find("volume", HTMLInputElement);
  volume.oninput = () => {
    const steps = (volume.valueAsNumber - Number(emulator.setting("volume"))) / VOLUME_STEP;
    player.command(() => emulator.adjust("volume", steps));
  };
  return () => {
    for (const input of switches) {
      input.checked = emulator.setting(input.dataset.setting ?? "") === (input.dataset.on ?? "on");
    }
    volume.value = emulator.setting("volume");
  };
}

/**
 * @param {Player} player
 * @param {number} device
 * @returns {() => void} Brings it up to date.
 */
function setUpDevice(player, device) {
  const { emulator } = player;
  const name = DEVICES[device];
  const select = make("select");
  select.onchange = () => {
    select.dataset.shown = select.value;
    player.command(() => emulator.insert(device, select.value ? Number(select.value) : undefined));
  };
  /** @type {(files: File[]) => Promise<void>} */
  const insert = async (files) => {
    const batch = await player.read(files);
    if (batch) player.command(() => emulator.insertFile(device, batch));
  };
  const actions = {
    ...(name === "Tape"
      ? { Rewind: () => emulator.rewindTape() }
      : { Flip: () => emulator.flip(device) }),
    Blank: () => emulator.insertBlank(device),
    File: () => pickFiles(insert),
  };
  const buttons = Object.entries(actions).map(([verb, action]) =>
    button(verb, () => player.command(action), { "aria-label": `${name}: ${verb}` }),
  );
  find("devices", HTMLElement).append(
    make("div", { class: "device" }, make("label", {}, name, select), ...buttons),
  );

  return () => {
    const holder = emulator.holder(device);
    const { names, inserted } = holder;
    holder.free();
    if (select.dataset.names !== `:${names}`) {
      select.dataset.names = `:${names}`;
      select.replaceChildren(
        new Option("empty", ""),
        ...names.map((name, at) => new Option(name, `${at}`)),
      );
      delete select.dataset.shown;
    }
    showValue(select, `${inserted ?? ""}`);
  };
}
