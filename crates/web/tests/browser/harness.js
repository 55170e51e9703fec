// The built site on a loopback server, and Chromium to visit it with.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
export const SITE = join(ROOT, "target/web");
export const AYO_DSK = readFileSync(join(ROOT, "disks/ayo.dsk"));
export const PHONE = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
const PATIENCE = 60_000;

/** The site is in a folder, as on GitHub Pages. `routes` adds bodies or handlers, by name. */
export async function serve(routes = {}) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const name = path.replace("/site/", "") || "index.html";
    const route = routes[name];
    if (typeof route === "function") return route(response);
    const isBuilt = !name.includes("/") && existsSync(join(SITE, name));
    const body = route ?? (isBuilt ? readFileSync(join(SITE, name)) : undefined);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}/site/`;
  return { url, close: () => server.close().closeAllConnections() };
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  return chromium.launch({
    executablePath: onPath,
    args: ["--enable-unsafe-swiftshader"],
  });
}

let browser;
export const closeBrowser = async () => (await browser)?.close();

/** A new visitor. The test fails on any error in the console, or any request to another site. */
export async function visit(test, options = {}) {
  const { address = "", routes, script, allowed = /^$/, ...settings } = options;
  browser ??= launch();
  const server = await serve(routes);
  const context = await (await browser).newContext({ serviceWorkers: "block", ...settings });
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => {
    if (!request.url().includes(new URL(server.url).origin)) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    server.close();
    const unexpected = faults.filter((fault) => !allowed.test(fault));
    assert.deepEqual(unexpected, []);
  });
  if (script) await context.addInitScript(script);
  const page = await context.newPage();
  await page.goto(server.url + address);
  return { page, context, server };
}

/** Waits until `read` gives something that is true, and returns that. */
export async function eventually(read, describe = () => `${read}`) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; ) {
    const value = await read();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  assert.fail(`never came true: ${await describe()}`);
}

export async function screenText(page, selector = "ayo-cpc") {
  await page.waitForFunction(() => customElements.get("ayo-cpc"));
  return page.locator(selector).evaluate((cpc) => cpc.screenText());
}

/** Waits until the CPC's screen matches. */
export function shows(page, pattern, selector) {
  return eventually(
    async () => (await screenText(page, selector)).match(pattern),
    async () => `${pattern} on\n${await screenText(page, selector)}`,
  );
}

export const says = (page, text) => page.locator(".messages p", { hasText: text }).waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** The panes work once Ayo's listing, or another, is in its own. */
export async function ready(page) {
  await page.waitForFunction(() => document.querySelector("#text").value);
}

/** Drops files, given by name, on the page. */
export async function drop(page, files) {
  await ready(page);
  const entries = Object.entries(files).map(([name, body]) => [
    name,
    Buffer.from(body).toString("base64"),
  ]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) {
      transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    }
    return transfer;
  }, entries);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

export async function runListing(page, text) {
  await ready(page);
  await openTab(page, "Listing");
  await page.fill("#text", text);
  await press(page, "Run");
}

/** Does something that starts a download, and returns the file's name and bytes. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Waits until the browser's own storage has this many files whose paths match. */
export function stored(page, pattern, count = 1) {
  const paths = () =>
    new Promise((resolve) => {
      indexedDB.open("ayocpc").onsuccess = ({ target: { result: database } }) => {
        database.transaction("files").objectStore("files").getAll().onsuccess = ({ target }) =>
          resolve(target.result.map((record) => record.path));
        database.close();
      };
    });
  return eventually(
    async () => (await page.evaluate(paths)).filter((path) => pattern.test(path)).length === count,
    async () => `${count} of ${pattern} in ${await page.evaluate(paths)}`,
  );
}
