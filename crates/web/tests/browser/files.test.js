// Opening files, keeping what is saved, and what happens when either goes wrong.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  AYO_DSK,
  closeBrowser,
  downloaded,
  drop,
  eventually,
  openTab,
  press,
  ready,
  runListing,
  says,
  shows,
  stored,
  visit,
} from "./harness.js";

after(closeBrowser);

const saver = (name) => `10 SAVE "${name}":PRINT "Saved"`;
const MARKUP = "<img src=x onerror=alert(1)>";

async function saveOnTheDiscInDriveA(page, name) {
  await page.keyboard.press("Alt+x");
  await shows(page, /Ready/);
  await page.keyboard.type(`10 REM\nSAVE"${name}"\n`);
  await shows(page, new RegExp(`${name}"\nReady`));
}

test("a dropped disc starts, and a SAVE on it outlasts an instant reload", async (t) => {
  const { page } = await visit(t);
  await drop(page, { "game.dsk": AYO_DSK });
  await says(page, "game.dsk: typed RUN");
  await shows(page, /START GAME/);
  await saveOnTheDiscInDriveA(page, "MINE");
  await page.reload();
  await ready(page);
  await openTab(page, "Files");
  await page.locator("#kept li", { hasText: /game\.dsk.*MINE\.BAS/ }).waitFor();
  const copy = await downloaded(page, () => press(page, "Download game.dsk"));
  assert.ok(copy.name === "game.dsk" && copy.bytes.includes("MINE    BAS"));

  await drop(page, { "game.dsk": AYO_DSK });
  await says(page, "game.dsk: using your saves");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete game.dsk");
  await stored(page, /game\.dsk/, 0);
});

test("a SAVE on Ayo's own disc is there after a reload", async (t) => {
  const { page } = await visit(t);
  await ready(page);
  await saveOnTheDiscInDriveA(page, "MINE");
  await page.reload();
  await shows(page, /START GAME/);
  await ready(page);
  await page.keyboard.press("Alt+x");
  await shows(page, /Ready/);
  await page.keyboard.type("CAT\n");
  await shows(page, /MINE +\.BAS/);
});

test("two tabs that save on one disc keep both versions, and say so", async (t) => {
  const { page, context, server } = await visit(t);
  const other = await context.newPage();
  await other.goto(server.url);
  await Promise.all([page, other].map(ready));
  // A tab that is not in front is given hardly any frames.
  await page.bringToFront();
  await runListing(page, saver("FIRST"));
  await shows(page, /Saved/);
  await stored(page, /my disc/);
  await other.bringToFront();
  await runListing(other, saver("SECOND"));
  await says(other, "Another tab has saved to my disc.dsk too");
  await page.bringToFront();
  await page.reload();
  await says(page, "The older version is my disc-2.dsk");
  await openTab(page, "Files");
  await page.locator("#kept li", { hasText: /my disc\.dsk.*SECOND/ }).waitFor();
  await page.locator("#kept li", { hasText: /my disc-2\.dsk.*FIRST/ }).waitFor();
});

test("full storage says so, and the file can be downloaded", async (t) => {
  const { page, context, server } = await visit(t, { address: "icon.svg", allowed: /404/ });
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(server.url).origin,
    quotaSize: 20_000,
  });
  await page.goto(server.url);
  await press(page, "Save state");
  await says(
    page,
    "slot-1.1.state lasts only while this page is open: this browser's storage is full",
  );
  const { bytes } = await downloaded(page, () => press(page, "Download it"));
  assert.ok(bytes.includes("AYOCPC STATE"));
});

test("forbidden storage says so, and leaving asks first", async (t) => {
  const script = () => {
    Object.defineProperty(window, "indexedDB", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  };
  const { page } = await visit(t, { script });
  await runListing(page, saver("MINE"));
  const message = page.locator(".messages p", { hasText: /my disc\.dsk lasts only.*does not let/ });
  const { bytes } = await downloaded(page, () => message.getByText("Download it").click());
  assert.ok(bytes.includes("MINE    BAS"));
  const [dialog] = await Promise.all([
    page.waitForEvent("dialog"),
    page.close({ runBeforeUnload: true }),
  ]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.accept();
});

test("the storage of version 1 is read whole", async (t) => {
  const fixture = JSON.parse(readFileSync(new URL("../data/storage-1.json", import.meta.url)));
  const { page, server } = await visit(t, { address: "icon.svg", allowed: /404/ });
  await page.evaluate(async ({ name, version, store, keyPath, index, records }) => {
    for (const record of records) {
      const packed = new Blob([Uint8Array.from(atob(record.bytes), (c) => c.charCodeAt(0))]);
      const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
      record.bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    }
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      const files = opening.result.createObjectStore(store, { keyPath });
      files.createIndex(index, index);
      for (const record of records) files.add(record);
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
  }, fixture);
  await page.goto(server.url);
  await ready(page);
  assert.equal(await page.inputValue("#text"), saver("KEPT"));
  assert.ok(
    (await page.getByLabel("Keys by position").isChecked()) &&
      (await page.getByLabel("Crop").isChecked()),
  );
  await openTab(page, "Files");
  await page.locator("#kept li", { hasText: /my disc\.dsk.*KEPT\.BAS/ }).waitFor();
  await page.getByText("Earlier states").click();
  await page.getByRole("button", { name: /Open .*slot-1/ }).click();
  await shows(page, /Saved/);
});

test("a bad ?file= gets a clear message, and Ayo plays", async (t) => {
  const endless = (response) => {
    const more = () => response.write(AYO_DSK, (error) => error || more());
    more();
  };
  const routes = {
    "secret.dsk": (response) => response.writeHead(403).end(),
    "dropped.dsk": (response) => response.destroy(),
    "half.dsk": (response) =>
      response
        .writeHead(200, { "Content-Length": 9000 })
        .write("MV - CPC", () => response.destroy()),
    "huge.zip": (response) =>
      response.writeHead(200, { "Content-Length": 1e9 }).write("PK\x03\x04".padEnd(4096)),
    "endless.dsk": endless,
    "damaged.dsk": AYO_DSK.subarray(0, 100),
    "page.dsk": "<!doctype html><title>Not here</title>",
  };
  const causes = {
    "missing.dsk": /no such file \(404\)/,
    "secret.dsk": /refuses to send it \(403\)/,
    "dropped.dsk": /cannot be fetched/,
    "half.dsk": /broke off/,
    "huge.zip": /over 128 MB/,
    "endless.dsk": /over 16 MB/,
    "damaged.dsk": /cut short/,
    "page.dsk": /not a CPC disc/,
  };
  const { page, server } = await visit(t, { routes, allowed: /Failed to load resource/ });
  for (const [name, cause] of Object.entries(causes)) {
    await page.goto(`${server.url}?file=${name}`);
    await shows(page, /START GAME/);
    const message = await page.locator("[role=alert] span").textContent();
    assert.ok(message.startsWith(`${name}: `) && cause.test(message), message);
  }
});

test("markup in a file's name or in a listing stays text", async (t) => {
  const { page } = await visit(t, {
    address: `?file=${encodeURIComponent(MARKUP)}`,
    allowed: /404/,
  });
  await says(page, `${MARKUP}: the server has no such file`);
  await drop(page, { [`${MARKUP}.dsk`]: AYO_DSK });
  await says(page, `${MARKUP}.dsk: typed`);
  await page.locator("option", { hasText: MARKUP }).first().waitFor({ state: "attached" });
  await runListing(
    page,
    `10 CLS:PRINT "${MARKUP}"\n20 PRINT "<img> in 20":PRINT "Ready"\n30 GOTO 30`,
  );
  await page.locator("#marks", { hasText: "<img> in 20" }).waitFor();
  await openTab(page, "Play");
  await page.getByText("The screen as text").click();
  await page.locator("pre", { hasText: MARKUP }).waitFor();
  assert.equal(await page.locator("img").count(), 1);
});

test("the model, the CRTC and the discs change with a click", async (t) => {
  const { page } = await visit(t);
  await ready(page);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Open a file"),
  ]);
  const other = Buffer.concat([
    AYO_DSK.subarray(0, 34),
    Buffer.from("other"),
    AYO_DSK.subarray(39),
  ]);
  const disc = (name, buffer) => ({ name, buffer, mimeType: "application/octet-stream" });
  await chooser.setFiles([disc("game (side A).dsk", AYO_DSK), disc("game (side B).dsk", other)]);
  await says(page, "typed RUN");
  await openTab(page, "Machine");
  await press(page, "Next side or disc");
  assert.match(await page.locator(".device option:checked").first().textContent(), /side B/);
  await page.selectOption("#model", "464");
  await page.selectOption("#crtc", "1");
  await page.getByRole("heading", { name: "CPC 464, built-in firmware" }).waitFor();
  assert.equal(await page.inputValue("#crtc"), "1");
  await shows(page, /START GAME/);
  await page.selectOption("#firmware", "amstrad");
  await says(page, /is not found: get them under Machine/);
  assert.equal(await page.inputValue("#firmware"), "builtin");
});

const roms = process.env.AYOCPC_TEST_ROMS;
test("Amstrad's ROMs are dropped or fetched, and kept", {
  skip: !roms && "needs Amstrad's ROMs",
}, async (t) => {
  const { page, context } = await visit(t, { allowed: /raw\.githubusercontent\.com/ });
  // The test answers in GitHub's place, and nothing leaves this machine.
  await context.route(/raw\.githubusercontent\.com/, (route) => {
    const name = route.request().url().split("/").pop();
    const headers = { "Access-Control-Allow-Origin": "*" };
    const isKnown = /^(cpc(464|664|6128)|amsdos)\.rom$/.test(name);
    return route.fulfill({ headers, body: isKnown ? readFileSync(join(roms, name)) : "" });
  });
  await drop(
    page,
    Object.fromEntries(
      ["cpc6128.rom", "amsdos.rom"].map((name) => [name, readFileSync(join(roms, name))]),
    ),
  );
  await openTab(page, "Machine");
  await page.getByRole("heading", { name: "CPC 6128, Amstrad's ROMs" }).waitFor();
  await press(page, "Get Amstrad's ROMs");
  await stored(page, /^roms\/(os|basic)(464|664|6128)\.rom/, 6);
  await page.reload();
  await shows(page, /START GAME/);
  await eventually(async () => /Amstrad's ROMs/.test(await page.textContent("#machine-name")));
});
