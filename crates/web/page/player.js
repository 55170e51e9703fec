// One emulator with its loop, its picture, its sound and its stored files. The controls around it
// call its `emulator`, and listen for "start", "status" and "files".

import { Batch, Emulator, Files, missingRoms } from "./ayocpc_web.js";
import { button, causeOf, download, nameOf } from "./dom.js";
import { Gamepads } from "./gamepads.js";
import { Keeper } from "./keeper.js";
import { loadEmulator } from "./loading.js";
import { readAll } from "./reading.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";

/** @import { Status } from "./ayocpc_web.js" */
/** @import { Messages } from "./messages.js" */

/** At full speed, or when behind, the page gets a turn after this long. */
const LONGEST_TURN_MILLISECONDS = 12;
const STATUS_MILLISECONDS = 200;

export class Player extends EventTarget {
  screen = new Screen();
  speaker = new Speaker();
  files = new Files();
  keeper;
  messages;
  /** @type {Emulator} */
  emulator = /** @type {never} */ (undefined);
  /** @type {Status} */
  status = /** @type {never} */ (undefined);
  /** Whether Ayo was the last thing to be started. */
  isAyo = false;
  /** Gamepads go to one player on a page. */
  hasGamepads = () => true;

  #gamepads = new Gamepads();
  #due = 0;
  #statusDue = 0;
  #nextFrame = 0;
  #isRunning = false;
  #isBroken = false;
  /** Counts the requests to open something, so that a slow one gives way to a later one. */
  #openings = 0;

  /**
   * @param {string} database The name under which its files are kept.
   * @param {Messages} messages
   * @returns {Promise<Player>}
   */
  static async create(database, messages) {
    await loadEmulator();
    const player = new Player(messages);
    await player.keeper.load(database);
    player.emulator = new Emulator(player.files, navigator.platform);
    player.status = player.emulator.status();
    return player;
  }

  /** @param {Messages} messages */
  constructor(messages) {
    super();
    this.messages = messages;
    this.keeper = new Keeper(this.files, {
      changed: () => this.dispatchEvent(new Event("files")),
      tell: (text) => messages.tell(text),
      refused: (path, cause) => {
        const text = `${nameOf(path)} lasts only while this page is open: ${cause}`;
        const remedy = button("Download it", () => this.download(path), { class: "lasting" });
        messages.error(text, remedy);
      },
    });
  }

  /**
   * @param {boolean} running
   * @returns {void}
   */
  setRunning(running) {
    if (this.#isBroken || running === this.#isRunning) return;
    this.#isRunning = running;
    this.speaker.setResting(!running);
    cancelAnimationFrame(this.#nextFrame);
    if (running) {
      this.#nextFrame = requestAnimationFrame(() => this.#turn());
    } else {
      this.emulator.releaseKeys();
      this.flush();
    }
  }

  /**
   * The display only says when to look at the clock. It is the clock that says how many frames are
   * due, so the pace is the same on any display.
   * @returns {void}
   */
  #turn() {
    try {
      this.#gamepads.poll(this.emulator, this.hasGamepads());
      const began = performance.now();
      for (let now = began; now >= this.#due && now < began + LONGEST_TURN_MILLISECONDS; ) {
        this.#due = this.emulator.tick(now, this.speaker.rate());
        now = performance.now();
      }
      this.#passOn(began >= this.#statusDue);
      this.#nextFrame = requestAnimationFrame(() => this.#turn());
    } catch (error) {
      this.#isBroken = true;
      this.messages.error(`The emulator has stopped (${causeOf(error)}). Reload the page.`);
      throw error;
    }
  }

  /**
   * Takes whatever the emulator has made since the last call to where it belongs.
   * @param {boolean} withStatus
   * @returns {void}
   */
  #passOn(withStatus) {
    const emulator = this.emulator;
    this.speaker.play(emulator.takeSamples());
    if (emulator.hasNewPicture()) this.screen.show(emulator.takePicture());
    for (const { text, isError } of emulator.takeMessages()) {
      this.messages[isError ? "error" : "tell"](text);
    }
    for (const path of this.files.takeWritten()) {
      if (path.startsWith("captures/")) this.download(path);
      else this.keeper.store(path, this.status.game);
    }
    const need = emulator.takeNeedForRoms();
    if (need) {
      const remedy = button("Get them from GitHub", () => this.fetchRoms());
      this.messages.error(`Amstrad's ROMs are needed: ${need}`, remedy);
    }
    const copied = emulator.takeCopied();
    if (copied !== undefined) void this.copy(copied);
    if (!withStatus) return;
    this.#statusDue = performance.now() + STATUS_MILLISECONDS;
    this.status.free();
    this.status = emulator.status();
    if (!this.screen.setLook([...this.status.view], this.isOn("scan_lines"))) {
      this.messages.error("The CRT look needs WebGL 2, which this browser does not offer");
    }
    this.dispatchEvent(new Event("status"));
  }

  /**
   * Gives the emulator a command, and shows what came of it at once.
   * @template T
   * @param {(emulator: Emulator) => T} command
   * @returns {T}
   */
  command(command) {
    const outcome = command(this.emulator);
    this.#passOn(true);
    return outcome;
  }

  /**
   * Stores all that the CPC has saved, now.
   * @returns {void}
   */
  flush() {
    if (!this.#isBroken) this.command((emulator) => emulator.flush());
  }

  /**
   * @param {string} setting
   * @returns {boolean}
   */
  isOn(setting) {
    return this.emulator.setting(setting) === "on";
  }

  /**
   * Starts something in place of what is running.
   * @param {(emulator: Emulator) => boolean} begin Says whether it could.
   * @param {{isAyo?: boolean, keepsMessages?: boolean}} options
   * @returns {boolean}
   */
  start(begin, { isAyo = false, keepsMessages = false } = {}) {
    this.#openings++;
    return this.command((emulator) => {
      if (!begin(emulator)) return false;
      if (!keepsMessages) this.messages.clear();
      this.isAyo = isAyo;
      this.dispatchEvent(new Event("start"));
      return true;
    });
  }

  /**
   * @param {{keepsMessages?: boolean}} options
   * @returns {void}
   */
  playAyo(options = {}) {
    this.start((emulator) => emulator.open(new Batch()), { ...options, isAyo: true });
    this.command((emulator) => emulator.skipTo("START GAME"));
  }

  /**
   * @param {(File | string)[]} sources Files, or their addresses.
   * @returns {Promise<boolean>} Whether they could be started, or something else was meanwhile.
   */
  async open(sources) {
    const opening = ++this.#openings;
    const batch = await this.read(sources);
    if (opening !== this.#openings) return true;
    if (!batch) return false;
    const hasRoms = this.command((emulator) => emulator.installRoms(batch));
    if (hasRoms) this.#useNewRoms();
    return batch.isEmpty() || this.start((emulator) => emulator.open(batch));
  }

  /**
   * @param {(File | string)[]} sources
   * @returns {Promise<Batch | undefined>} Nothing if the user has been told why not.
   */
  async read(sources) {
    try {
      return await readAll(sources);
    } catch (error) {
      this.messages.error(causeOf(error));
      return undefined;
    }
  }

  /**
   * Downloads whichever of Amstrad's ROMs are missing. Each is known by its hash.
   * @returns {Promise<void>}
   */
  async fetchRoms() {
    const tried = new Set();
    for (let cause = "the files that came are not the ROMs"; ; ) {
      const [first] = missingRoms(this.files);
      if (!first) return this.#useNewRoms();
      const address = first.addresses.find((address) => !tried.has(address));
      if (!address) return this.messages.error(`Amstrad's ROMs could not be fetched. ${cause}`);
      tried.add(address);
      try {
        const batch = await readAll([address]);
        this.command((emulator) => emulator.installRoms(batch));
      } catch (error) {
        cause = causeOf(error);
      }
    }
  }

  /** @returns {void} */
  #useNewRoms() {
    this.messages.tell("Amstrad's ROMs are installed");
    this.command((emulator) => emulator.choose("firmware", "auto"));
  }

  /**
   * @param {string} path
   * @returns {string | undefined}
   */
  readText(path) {
    const bytes = this.files.get(path);
    return bytes && new TextDecoder().decode(bytes);
  }

  /**
   * @param {string} path
   * @param {string} text
   * @returns {void}
   */
  keepText(path, text) {
    this.files.put(path, new TextEncoder().encode(text));
    this.keeper.store(path, "");
  }

  /**
   * @param {string} path
   * @returns {void}
   */
  download(path) {
    if (!path.startsWith("captures/")) this.flush();
    download(nameOf(path), this.files.get(path) ?? new Uint8Array());
  }

  /**
   * @param {string} text
   * @returns {Promise<boolean>} Whether it is on the clipboard.
   */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      this.messages.tell("This browser does not let the page use the clipboard");
      return false;
    }
  }
}
