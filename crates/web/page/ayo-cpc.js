// The <ayo-cpc> element: a CPC with its picture and its controls. docs/browser.md lists its attributes.

import { button, causeOf, make, setText } from "./dom.js";
import { passOnKeys } from "./host-keyboard.js";
import { Messages } from "./messages.js";
import { Player } from "./player.js";
import { toolbar } from "./toolbar.js";
import { fireButtons, keyboard, largeKeys, stick } from "./touch.js";

const AYOS_KEYS =
  "1,2,3,4,5,6,H=Hint,U=Undo,I=Rules,C=Computer,L=Level,V=Variant,R=Resign,S=Restart";
const DATABASE = "ayocpc";

/** @type {AyoCpc | undefined} The one that the user last touched. */
let active;

export class AyoCpc extends HTMLElement {
  static observedAttributes = ["src", "keys"];

  #messages = new Messages();
  #caption = make("span", {}, "Loading…");
  #lights = make("span");
  #stage = make("div", {
    class: "stage",
    tabindex: "0",
    role: "application",
    "aria-label": "Amstrad CPC. What you type goes to it, and Shift+Tab leaves it.",
  });
  #keys = make("div", { class: "keys", role: "group", "aria-label": "Keys" });
  #programs = make("div", {
    class: "programs",
    role: "group",
    "aria-label": "Programs on the disc",
  });
  #frame = make("div", { class: "frame", hidden: "" });
  /** @type {Player | undefined} */
  #player;
  /** @type {Promise<Player> | undefined} */
  #started;
  /** Ends the listeners on the window and the document. */
  #connection = new AbortController();

  constructor() {
    super();
    const href = new URL("ayo-cpc.css", import.meta.url).href;
    const style = make("link", { rel: "stylesheet", href });
    const status = make("div", { class: "status" }, this.#caption, this.#lights);
    this.#frame.append(
      make("div", { class: "monitor" }, this.#stage, status, this.#messages.element),
    );
    this.attachShadow({ mode: "open" }).append(style, this.#frame);
    style.onload = style.onerror = () => {
      this.#frame.hidden = false;
      if (this.autofocus && document.activeElement === document.body) this.focus();
    };
  }

  /** @returns {Promise<string>} The text on the CPC's screen, a line for each row. */
  async screenText() {
    return (await this.player()).emulator.screenText();
  }

  /**
   * For this site's own panes, and no part of what is promised to other pages.
   * @returns {Promise<Player>}
   */
  player() {
    this.#started ??= this.#start();
    return this.#started;
  }

  /**
   * @override
   * @returns {void}
   */
  focus() {
    this.#stage.focus({ preventScroll: true });
  }

  /** @returns {void} */
  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.player().then(
      (player) => signal.aborted || this.#joinPage(player, signal),
      (error) => {
        this.#caption.textContent = "";
        this.#messages.error(`The emulator cannot start: ${causeOf(error)}`);
      },
    );
  }

  /** @returns {void} */
  disconnectedCallback() {
    this.#connection.abort();
    this.#player?.setRunning(false);
    this.#player?.speaker.close();
    if (active === this) active = undefined;
  }

  /**
   * @param {string} name
   * @returns {void}
   */
  attributeChangedCallback(name) {
    if (!this.#player) return;
    if (name === "src") void this.#open(this.#player);
    else this.#showKeys(this.#player);
  }

  /** @returns {Promise<Player>} */
  async #start() {
    // Each embedded game has its own saves and states.
    const source = this.getAttribute("src");
    const isAddress = source && URL.canParse(source, document.baseURI);
    const name = isAddress ? `${DATABASE} ${new URL(source, document.baseURI)}` : DATABASE;
    const player = await Player.create(name, this.#messages);
    this.#player = player;
    player.hasGamepads = () => active === this;
    this.#addControls(player);
    this.#listen(player);
    await this.#open(player);
    return player;
  }

  /**
   * @param {Player} player
   * @returns {Promise<void>}
   */
  async #open(player) {
    const source = this.getAttribute("src");
    const sources = source ? [source] : new URLSearchParams(location.search).getAll("file");
    const addresses = sources.filter(Boolean);
    const opened = addresses.length > 0 && (await player.open(addresses));
    if (!opened) player.playAyo({ keepsMessages: true });
    for (const name of ["model", "crtc"]) {
      const word = this.getAttribute(name);
      if (word) player.command((emulator) => emulator.choose(name, word));
    }
    const text = this.getAttribute("skip-to");
    if (text) player.command((emulator) => emulator.skipTo(text));
  }

  /**
   * @param {Player} player
   * @returns {void}
   */
  #addControls(player) {
    const { emulator } = player;
    this.#stage.append(player.screen.element);
    const controls = [stick(emulator), fireButtons(emulator), keyboard(emulator)];
    this.#frame.append(this.#programs, this.#keys, ...controls, toolbar(player, this.#frame));
    player.addEventListener("start", () => {
      const needsJoystick = !this.#showKeys(player) && matchMedia("(pointer: coarse)").matches;
      this.#frame.classList.toggle("with-joystick", needsJoystick);
      this.#programs.dataset.names = "";
    });
    player.addEventListener("status", () => this.#showStatus(player));
  }

  /**
   * @param {Player} player
   * @returns {boolean} Whether there are any.
   */
  #showKeys(player) {
    const list = this.getAttribute("keys") ?? (player.isAyo ? AYOS_KEYS : "");
    this.#keys.replaceChildren(...largeKeys(player.emulator, list));
    return this.#keys.hasChildNodes();
  }

  /**
   * @param {Player} player
   * @returns {void}
   */
  #showStatus(player) {
    const { paused, activity, lights, programs, view } = player.status;
    setText(this.#caption, paused ? "Paused" : activity);
    setText(this.#lights, lights.join(" · "));
    this.#frame.style.setProperty("--shape", `${view[2] / (view[3] * 2)}`);
    if (this.#programs.dataset.names === `:${programs}`) return;
    this.#programs.dataset.names = `:${programs}`;
    /** @type {(name: string) => void} */
    const run = (name) => {
      player.command((emulator) => emulator.run(name));
      this.#programs.replaceChildren();
      this.focus();
    };
    this.#programs.replaceChildren(...programs.map((name) => button(name, () => run(name))));
  }

  /**
   * @param {Player} player
   * @returns {void}
   */
  #listen(player) {
    passOnKeys(this.#stage, player);
    // After a click on a button the keyboard should still be the CPC's.
    this.#frame.addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && !event.target.closest("button, .stick")) return;
      event.preventDefault();
      this.focus();
    });
    this.addEventListener("focusin", () => {
      active = this;
    });
    this.addEventListener("dragover", (event) => event.preventDefault());
    this.addEventListener("drop", (event) => void this.takeDrop(event));
  }

  /**
   * Opens the files of a drop, here or elsewhere on the page.
   * @param {DragEvent} event
   * @returns {Promise<void>}
   */
  async takeDrop(event) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    await (await this.player()).open(files);
    this.focus();
  }

  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   * @returns {void}
   */
  #joinPage(player, signal) {
    active ??= this;
    const wake = () => {
      if (navigator.userActivation?.hasBeenActive === false) return;
      player.speaker.wake().catch((error) => this.#messages.tell(`No sound: ${causeOf(error)}`));
    };
    // A game among others on a page stays silent until it is touched itself.
    const gestures = this.autofocus ? document : this;
    for (const gesture of ["keydown", "pointerdown", "pointerup", "drop"]) {
      gestures.addEventListener(gesture, wake, { signal, capture: true });
    }
    /** @type {(event: ClipboardEvent) => void} */
    const paste = (event) => {
      if (!this.#stage.matches(":focus")) return;
      event.preventDefault();
      player.command((emulator) => emulator.paste(event.clipboardData?.getData("text") ?? ""));
    };
    document.addEventListener("paste", paste, { signal });
    /** @type {(event: BeforeUnloadEvent) => void} */
    const leave = (event) => {
      player.flush();
      if (player.keeper.hasRefusedFiles()) event.preventDefault();
    };
    addEventListener("beforeunload", leave, { signal });
    addEventListener("pagehide", () => player.flush(), { signal });
    const followVisibility = () => player.setRunning(!document.hidden);
    document.addEventListener("visibilitychange", followVisibility, { signal });
    followVisibility();
  }
}

if (!customElements.get("ayo-cpc")) customElements.define("ayo-cpc", AyoCpc);
