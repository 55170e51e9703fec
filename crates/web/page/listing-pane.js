// The pane in which a listing is typed, checked, run and shared.

import { ayoListing, packListing, unpackListing } from "./ayocpc_web.js";
import { button, causeOf, find, make } from "./dom.js";

/** @import { Mark } from "./ayocpc_web.js" */
/** @import { Player } from "./player.js" */

export const LISTINGS = "listings/";
const FRAGMENT = "#listing=";
const REST_MILLISECONDS = 300;

export class ListingPane {
  #player;
  #reveal;
  #text = find("text", HTMLTextAreaElement);
  #highlights = find("highlights", HTMLElement);
  /** @type {string | undefined} Where the text is kept. Each listing gets a file at its first edit. */
  #path;
  /** The timer that waits for a rest in the typing, or 0. */
  #resting = 0;
  /** Whether the CPC is running this very text, and has yet to report an error in it. */
  #isWatched = false;

  /**
   * @param {Player} player
   * @param {() => void} reveal Brings the pane to the front.
   */
  constructor(player, reveal) {
    this.#player = player;
    this.#reveal = reveal;
    find("run", HTMLElement).onclick = () => this.#run();
    find("share", HTMLElement).onclick = () => this.#share();
    find("new-listing", HTMLElement).onclick = () => {
      this.#show("");
      this.#text.focus();
    };
    find("ayos-listing", HTMLElement).onclick = () => this.#showAyo();
    find("from-memory", HTMLElement).onclick = () => {
      const text = player.emulator.listing();
      if (text) this.#show(text);
      else player.messages.tell("The CPC has no BASIC program in its memory");
    };
    this.#text.addEventListener("input", () => {
      this.#isWatched = false;
      find("link-row", HTMLElement).hidden = true;
      clearTimeout(this.#resting);
      this.#resting = setTimeout(() => this.#keepEdits(), REST_MILLISECONDS);
    });
    this.#text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#run();
    });
    this.#text.addEventListener("scroll", () => {
      this.#highlights.style.translate = `0 ${-this.#text.scrollTop}px`;
    });
    addEventListener("beforeunload", () => this.#keepEdits());
    document.addEventListener("visibilitychange", () => this.#keepEdits());
    addEventListener("hashchange", () => this.#followLink());
    player.addEventListener("start", () => {
      this.#isWatched = false;
    });
    player.addEventListener("status", () => this.#watch());
  }

  /**
   * Shows the link's listing, or else the last one that was edited, or else Ayo's.
   * @returns {Promise<void>}
   */
  async begin() {
    if (this.#followLink()) return;
    const own = [...this.#player.keeper.kept].filter(([path]) => path.startsWith(LISTINGS));
    const [newest] = own.sort(([, a], [, b]) => b.modified - a.modified);
    if (newest) this.#show(this.#player.readText(newest[0]) ?? "", newest[0]);
    else this.#showAyo();
  }

  /**
   * @param {string} path
   * @returns {void}
   */
  edit(path) {
    this.#keepEdits();
    this.#show(this.#player.readText(path) ?? "", path);
    this.#reveal();
    this.#text.focus();
  }

  /** @returns {void} */
  #showAyo() {
    this.#show(ayoListing() ?? "");
  }

  /**
   * @param {string} text
   * @param {string} [path]
   * @returns {void}
   */
  #show(text, path) {
    this.#keepEdits();
    this.#text.value = text;
    this.#text.setSelectionRange(0, 0);
    this.#text.scrollTo(0, 0);
    this.#path = path;
    this.#isWatched = false;
    find("link-row", HTMLElement).hidden = true;
    this.#check();
  }

  /** @returns {void} */
  #keepEdits() {
    if (!this.#resting) return;
    clearTimeout(this.#resting);
    this.#resting = 0;
    this.#path ??= this.#player.files.unusedPath(`${LISTINGS}listing.bas`);
    this.#player.keepText(this.#path, this.#text.value);
    // A reload should now bring back the edited listing, and not the link's.
    if (location.hash.startsWith(FRAGMENT))
      history.replaceState(null, "", location.href.split("#")[0]);
    this.#check();
  }

  /** @returns {Mark[]} */
  #check() {
    const text = this.#text.value;
    const marks = text.trim() ? this.#player.emulator.checkListing(text) : [];
    this.#mark(marks);
    return marks;
  }

  /**
   * @param {Mark[]} marks
   * @returns {void}
   */
  #mark(marks) {
    const rows = this.#text.value.split("\n");
    const [behind, entries] = [new DocumentFragment(), new DocumentFragment()];
    // The bands lie in an invisible copy of the text, so that they wrap just as it does.
    let copied = 0;
    for (const { row, text, isMistake } of marks) {
      const kind = { class: isMistake ? "mistake" : "note" };
      const label = row ? `Row ${row}: ${text.replace(/^text line \d+:? /, "")}` : text;
      entries.append(button(label, () => this.#goTo(row ?? 1), kind));
      if (!row || row <= copied) continue;
      behind.append([...rows.slice(copied, row - 1), ""].join("\n"));
      behind.append(make("div", { ...kind, "data-row": `${row}` }, `${rows[row - 1]}\n`));
      copied = row;
    }
    this.#highlights.replaceChildren(behind);
    find("marks", HTMLElement).replaceChildren(entries);
  }

  /**
   * @param {number} row
   * @returns {void}
   */
  #goTo(row) {
    const above = this.#text.value.split("\n").slice(0, row - 1);
    const start = above.reduce((sum, text) => sum + text.length + 1, 0);
    this.#text.setSelectionRange(start, start);
    this.#text.focus();
    const band = this.#highlights.querySelector(`[data-row="${row}"]`);
    const top = band instanceof HTMLElement ? band.offsetTop : 0;
    this.#text.scrollTo(0, top - this.#text.clientHeight / 2);
  }

  /** @returns {void} */
  #run() {
    this.#keepEdits();
    const mistake = this.#check().find((mark) => mark.isMistake);
    if (mistake) this.#goTo(mistake.row ?? 1);
    else this.#isWatched = this.#player.start((emulator) => emulator.runListing(this.#text.value));
  }

  /** @returns {void} */
  #watch() {
    const mark = this.#isWatched && this.#player.emulator.stoppedAt(this.#text.value);
    if (!mark) return;
    this.#isWatched = false;
    this.#mark([mark]);
  }

  /** @returns {Promise<void>} */
  async #share() {
    try {
      const link = find("link", HTMLInputElement);
      link.value = location.href.replace(/[?#].*/, "") + FRAGMENT + packListing(this.#text.value);
      find("link-row", HTMLElement).hidden = false;
      link.select();
      const copied = await this.#player.copy(link.value);
      find("link-label", HTMLElement).textContent =
        `Link to this listing${copied ? ", copied" : ""}`;
    } catch (error) {
      this.#player.messages.error(causeOf(error));
    }
  }

  /** @returns {boolean} Whether the address has a listing that could be read. */
  #followLink() {
    if (!location.hash.startsWith(FRAGMENT)) return false;
    try {
      this.#show(unpackListing(location.hash.slice(FRAGMENT.length)));
    } catch (error) {
      this.#player.messages.error(causeOf(error));
      return false;
    }
    this.#reveal();
    this.#run();
    return true;
  }
}
