// Making elements. Text is only ever added as text, so a file's name cannot become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/**
 * @param {Node | string} label
 * @param {() => unknown} action
 * @param {Record<string, string>} attributes
 * @returns {HTMLButtonElement}
 */
export function button(label, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * An element of the page, which must be there and be of this kind.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Writes text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 * @returns {void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Reports a button's press and release, by finger, mouse, keyboard or screen reader.
 * @param {HTMLButtonElement} element
 * @param {(down: boolean) => void} report
 * @returns {void}
 */
export function onHold(element, report) {
  let held = false;
  /** @type {(down: boolean) => void} */
  const set = (down) => {
    if (down === held) return;
    held = down;
    element.classList.toggle("held", down);
    report(down);
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    set(true);
  });
  for (const end of ["pointerup", "pointercancel", "lostpointercapture", "blur"]) {
    element.addEventListener(end, () => set(false));
  }
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    element.addEventListener(type, (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      set(type === "keydown");
    });
  }
  // A screen reader's click comes with no press before it.
  element.addEventListener("click", (event) => {
    if (event.detail !== 0) return;
    set(true);
    set(false);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * @param {string} path
 * @returns {string}
 */
export function nameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * Hands a file to the browser's downloads.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {void}
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Asks the user for files.
 * @param {(files: File[]) => unknown} take
 * @returns {void}
 */
export function pickFiles(take) {
  const input = make("input", { type: "file", multiple: "" });
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  input.click();
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function causeOf(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}
