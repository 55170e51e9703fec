// Fetching the emulator's wasm module, which comes packed.

import loadUnpacker, { unpack } from "./ayocpc_unpacker.js";
import instantiate from "./ayocpc_web.js";

/** @type {Promise<void> | undefined} */
let loading;

/** @returns {Promise<void>} Once it is settled, the exports of ayocpc_web.js can be used. */
export function loadEmulator() {
  loading ??= load();
  return loading;
}

/** @returns {Promise<void>} */
async function load() {
  const address = new URL("ayocpc_web_bg.wasm.lzma", import.meta.url);
  const [response] = await Promise.all([fetch(address), loadUnpacker()]);
  const module = response.ok && unpack(new Uint8Array(await response.arrayBuffer()));
  if (!module) throw new Error(`${address} is missing or damaged`);
  await instantiate({ module_or_path: module });
}
