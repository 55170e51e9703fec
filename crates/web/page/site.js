// The page around the emulator: its panes, dropping files anywhere, and working offline.

import { AyoCpc } from "./ayo-cpc.js";
import { find, pickFiles, setText } from "./dom.js";
import { setUpFilesPane } from "./files-pane.js";
import { ListingPane } from "./listing-pane.js";
import { setUpMachinePane } from "./machine-pane.js";

const cpc = find("cpc", AyoCpc);
const tabs = [...document.querySelectorAll("[role=tab]")].filter(
  (tab) => tab instanceof HTMLElement,
);

/**
 * @param {HTMLElement} chosen
 * @returns {void}
 */
function chooseTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = `${tab === chosen}`;
    tab.tabIndex = tab === chosen ? 0 : -1;
    find(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
  }
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => chooseTab(tab));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = tabs[(index + step + tabs.length) % tabs.length];
    chooseTab(next);
    next.focus();
  });
}

document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => void cpc.takeDrop(event));
// After a click elsewhere the keyboard goes back to the game, unless there is something to type.
document.addEventListener("click", ({ detail }) => {
  const focused = document.activeElement;
  const isDone = focused?.matches("body, button, summary, [type=checkbox]");
  const isEditing = focused?.closest("#listing, #listing-tab");
  if (detail > 0 && isDone && !isEditing && getSelection()?.isCollapsed) cpc.focus();
});

const player = await cpc.player();

// On a phone the picture may have been scrolled away.
player.addEventListener("start", () => {
  cpc.scrollIntoView({ block: "nearest" });
  cpc.focus();
});
find("open", HTMLElement).onclick = () => pickFiles((files) => player.open(files));
find("ayo", HTMLElement).onclick = () => player.playAyo();

const [asText, screenText] = [
  find("as-text", HTMLDetailsElement),
  find("screen-text", HTMLElement),
];
player.addEventListener("status", () => {
  if (asText.open) setText(screenText, player.emulator.screenText().trimEnd());
});

const listing = new ListingPane(player, () => chooseTab(find("listing-tab", HTMLElement)));
setUpFilesPane(player, (path) => listing.edit(path));
setUpMachinePane(player);
await listing.begin();

try {
  await navigator.serviceWorker.register("service-worker.js");
} catch {
  // The browser forbids it, as some do in private windows. All else works without it.
}
