// Plays a scenario in Chromium, for tests/tests/web to compare with the same one played natively:
//   node replay.js FOLDER
// It reads scenario.json there, and writes the picture, the sound and the state beside it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, serve } from "./harness.js";

const folder = process.argv[2];
const scenario = JSON.parse(readFileSync(join(folder, "scenario.json")));
const keepAs = (name) => (response) => {
  const parts = [];
  response.req.on("data", (part) => parts.push(part));
  response.req.on("end", () =>
    response.end(writeFileSync(join(folder, name), Buffer.concat(parts))),
  );
};
const outputs = ["wasm.picture", "wasm.sound", "wasm.state"].map((name) => [name, keepAs(name)]);
const server = await serve({
  "blank.html": "<!doctype html>",
  file: readFileSync(join(folder, scenario.file)),
  ...Object.fromEntries(outputs),
});
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(`${server.url}blank.html`);
  await page.evaluate(async ({ file, frames, keys }) => {
    const { Batch, Emulator, Files } = await import("./ayocpc_web.js");
    await (await import("./loading.js")).loadEmulator();
    const [files, batch, sound] = [new Files(), new Batch(), []];
    const emulator = new Emulator(files, "Linux");
    batch.add(file, new Uint8Array(await (await fetch("file")).arrayBuffer()));
    if (!emulator.open(batch)) throw new Error(emulator.takeMessages()[0].text);
    for (let frame = 0; frame < frames; frame++) {
      for (const [, key, down] of keys.filter(([at]) => at === frame)) emulator.setKey(key, down);
      emulator.tick(frame * 20, 48_000);
      sound.push(emulator.takeSamples());
    }
    emulator.saveSlot(1);
    const send = (name, body) => fetch(name, { method: "PUT", body });
    await send("wasm.picture", emulator.takePicture());
    await send("wasm.sound", new Blob(sound));
    await send("wasm.state", files.get(emulator.slotPaths()[0]));
  }, scenario);
} finally {
  await browser.close();
  server.close();
}
