// Measures the page beside the native program:
//   node speed.js PROGRAM FILE
// Both make every frame and sample. Each is given its CPU time, so a busy host matters less.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { launch, serve } from "./harness.js";

const [program, file] = process.argv.slice(2);
const [ROUNDS, SECONDS, FRAME_SECONDS] = [5, 300, 0.019968];
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

function nativeSeconds() {
  const script =
    'TIMEFORMAT=%U; { time "$0" bench "$1" --firmware builtin --seconds "$2" >/dev/null; } 2>&1';
  return Number(execFileSync("bash", ["-c", script, program, file, `${SECONDS}`]));
}

const server = await serve({ "blank.html": "<!doctype html>", file: readFileSync(file) });
const browser = await launch();
try {
  const boards = [];
  for (let round = 0; round < ROUNDS; round++) {
    const visitor = await browser.newPage();
    await visitor.goto(server.url);
    boards.push(
      await visitor.evaluate(async () => {
        await customElements.whenDefined("ayo-cpc");
        if (!(await document.querySelector("ayo-cpc").screenText()).includes("START GAME"))
          return NaN;
        await new Promise(requestAnimationFrame);
        const module = performance
          .getEntriesByType("resource")
          .find(({ name }) => name.endsWith(".lzma"));
        return performance.now() - module.responseEnd;
      }),
    );
    await visitor.close();
  }
  console.log(`Ayo's board: ${median(boards).toFixed(0)} ms after the download`);

  const page = await browser.newPage();
  await page.goto(`${server.url}blank.html`);
  await page.evaluate(async (name) => {
    const { Batch, Emulator, Files } = await import("./ayocpc_web.js");
    await (await import("./loading.js")).loadEmulator();
    const bytes = new Uint8Array(await (await fetch("file")).arrayBuffer());
    window.play = (frames) => {
      const [emulator, batch] = [new Emulator(new Files(), "Linux"), new Batch()];
      batch.add(name, bytes);
      emulator.open(batch);
      emulator.keyDown("PageDown");
      for (let frame = 0; frame < frames; frame++) emulator.tick(0, 44_100);
      emulator.free();
    };
  }, basename(file));
  const meter = await page.context().newCDPSession(page);
  await meter.send("Performance.enable");
  const threadTime = async () =>
    (await meter.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")
      .value;

  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [native, before] = [nativeSeconds(), await threadTime()];
    await page.evaluate((frames) => play(frames), SECONDS / FRAME_SECONDS);
    const wasm = (await threadTime()) - before;
    ratios.push(native / wasm);
    console.log(
      `times real time: ${(SECONDS / native).toFixed(0)} native, ${(SECONDS / wasm).toFixed(0)} in Chromium`,
    );
  }
  console.log(`Chromium runs at ${median(ratios).toFixed(2)} of the native speed`);
} finally {
  await browser.close();
  server.close();
}
