// Messages over the picture. News goes away by itself; an error stays until it is closed.

import { button, make } from "./dom.js";

const MOST_AT_ONCE = 3;
const GLANCE_MILLISECONDS = 2000;
const READING_MILLISECONDS_A_CHARACTER = 50;

export class Messages {
  #news = make("div", { role: "status" });
  #errors = make("div", { role: "alert" });
  element = make("div", { class: "messages" }, this.#errors, this.#news);

  /**
   * @param {string} text
   * @returns {void}
   */
  tell(text) {
    const message = this.#add(this.#news, text);
    const time = GLANCE_MILLISECONDS + READING_MILLISECONDS_A_CHARACTER * text.length;
    setTimeout(() => message.remove(), time);
  }

  /**
   * @param {string} text
   * @param {HTMLElement} [remedy] Something that the user can do about it.
   * @returns {void}
   */
  error(text, remedy) {
    const message = this.#add(this.#errors, text);
    message.append(
      remedy ?? "",
      button("Close", () => message.remove()),
    );
  }

  /**
   * For when something new has started. A message whose remedy has the class "lasting" stays.
   * @returns {void}
   */
  clear() {
    for (const message of this.element.querySelectorAll("p:not(:has(.lasting))")) message.remove();
  }

  /**
   * @param {HTMLElement} list
   * @param {string} text
   * @returns {HTMLElement}
   */
  #add(list, text) {
    [...list.children].find((old) => old.firstChild?.textContent === text)?.remove();
    if (list.children.length === MOST_AT_ONCE) list.firstChild?.remove();
    return list.appendChild(make("p", {}, make("span", {}, text)));
  }
}
