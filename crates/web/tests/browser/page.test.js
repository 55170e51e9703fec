// The listing and its link, embedding, working offline, the download's size and accessibility.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import axe from "axe-core";
import {
  closeBrowser,
  openTab,
  PHONE,
  press,
  ROOT,
  ready,
  runListing,
  SITE,
  says,
  screenText,
  shows,
  visit,
} from "./harness.js";

after(closeBrowser);

test("Ayo's listing can be changed and run, and the change outlasts a reload", async (t) => {
  const { page } = await visit(t);
  await ready(page);
  const listing = await page.inputValue("#text");
  assert.equal(listing, readFileSync(join(ROOT, "disks/ayo.bas"), "utf8").replaceAll("\r", ""));
  await runListing(page, listing.replace("START GAME", "OFF WE GO!"));
  await shows(page, /OFF WE GO!/);
  await page.reload();
  await ready(page);
  assert.match(await page.inputValue("#text"), /OFF WE GO!/);
  await openTab(page, "Listing");
  await press(page, "From CPC");
  assert.match(await page.inputValue("#text"), /START GAME/);
});

test("mistakes are marked at their rows, before the run and during it", async (t) => {
  const { page } = await visit(t);
  await runListing(page, "10 CLS\n\n20 PRINT 漢\n70000 END");
  const marks = page.locator("#marks .mistake");
  assert.deepEqual(await marks.allTextContents(), [
    "Row 3: line 20: the CPC has no character U+6F22",
    "Row 4: line numbers run from 1 to 65535",
  ]);
  const [band, editor] = await Promise.all(
    ["#highlights div", "#text"].map((part) => page.locator(part).first().boundingBox()),
  );
  assert.equal(Math.floor((band.y - editor.y) / band.height), 2);
  await runListing(page, "10 CLS\n20 PRNT 5");
  await marks.getByText("Row 2: Syntax error in 20").waitFor();
});

test("a shared listing runs for another visitor, and so does a link of version 1", async (t) => {
  const { page } = await visit(t);
  const listing = '10 PRINT "From a friend: £";6*7';
  await runListing(page, listing);
  await press(page, "Share");
  const { page: friend, server } = await visit(t, {
    address: new URL(await page.inputValue("#link")).hash,
  });
  await shows(friend, /From a friend: £ 42/);
  assert.equal(await friend.inputValue("#text"), listing);
  await friend.goto(
    `${server.url}#listing=${readFileSync(new URL("../data/link-1.txt", import.meta.url))}`,
  );
  await shows(friend, /Shared for £0/);
});

test("a link that unpacks past the limit, or is cut short, says so", async (t) => {
  const packed = deflateSync(Buffer.alloc(200 << 20, "10 REM\n")).toString("base64url");
  const { page, server } = await visit(t, { address: `#listing=1.${packed}` });
  await says(page, "The listing is over 1024 KB");
  await page.goto(`${server.url}#listing=1.${packed.slice(0, 40)}`);
  await says(page, "damaged or cut short");
  await shows(page, /START GAME/);
});

test("two games on a page have their own keys, states and lives", async (t) => {
  const echo = (name) => `10 CLS:PRINT "${name}:";\n20 PRINT INKEY$;:GOTO 20`;
  const routes = {
    "games/page.html": `<!doctype html><link rel="icon" href="data:,"><title>Games</title>
      <script type="module" src="../ayo-cpc.js"></script>
      <ayo-cpc id="one" src="one.bas" keys="X=Jump, Space" style="width: 400px"></ayo-cpc>
      <ayo-cpc id="two" src="two.bas" model="464" skip-to="Two:" style="width: 400px"></ayo-cpc>`,
    "games/one.bas": echo("One"),
    "games/two.bas": echo("Two"),
  };
  const { page } = await visit(t, { address: "games/page.html", routes });
  const [one, two] = [page.locator("#one"), page.locator("#two")];
  assert.match(await screenText(page, "#two"), /Two:/);
  await shows(page, /One:/, "#one");
  for (const [cpc, text] of [
    [one, "ab"],
    [two, "cd"],
  ]) {
    await cpc.locator(".stage").click();
    await page.keyboard.type(text);
  }
  await press(one, "Jump");
  await shows(page, /One:abx\n/, "#one");
  await shows(page, /Two:cd\n/, "#two");
  for (const cpc of [one, two]) await press(cpc, "Save state");
  await page.reload();
  for (const cpc of [one, two]) await press(cpc, "Load state");
  await shows(page, /One:abx\n/, "#one");
  await one.evaluate((cpc) => cpc.remove());
  await page.keyboard.type("e");
  await shows(page, /Two:cde\n/, "#two");
  await two.evaluate((cpc) => cpc.setAttribute("src", "one.bas"));
  await shows(page, /One:/, "#two");
});

test("after one visit it works offline, and can be installed", async (t) => {
  const { page, context, server } = await visit(t, { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const { installabilityErrors } = await (await context.newCDPSession(page)).send(
    "Page.getInstallabilityErrors",
  );
  // A test's window is always a private one.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  server.close();
  await context.setOffline(true);
  await page.goto(`${server.url}?again`);
  await shows(page, /START GAME/);
  await runListing(page, "10 PRINT 6*7");
  await shows(page, / 42/);
});

test("a first visit is under 700K gzipped", (t) => {
  const fetched = readdirSync(SITE).filter((name) => name !== "licences.txt");
  const size = fetched.reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length,
    0,
  );
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 700_000, `${size} bytes`);
});

for (const [device, settings] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`axe finds nothing serious on a ${device}`, async (t) => {
    const { page } = await visit(t, settings);
    await runListing(page, "10 CLS\n10 CLS\n20 PRNT");
    await page.evaluate(axe.source);
    await press(page, "Save state");
    for (const [tab, shown] of [
      ["Listing", "Touch joystick"],
      ["Files", "CPC keyboard"],
      ["Machine", "Pause"],
      ["Play", "Start Ayo afresh"],
    ]) {
      await openTab(page, tab);
      await press(page, shown);
      if (tab === "Play") await press(page, "CPC keyboard");
      const { violations } = await page.evaluate(() => axe.run());
      const serious = violations.filter(
        ({ impact }) => impact === "serious" || impact === "critical",
      );
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${tab}: ${id}: ${nodes.map((node) => node.html)}`),
        [],
      );
    }
  });
}
