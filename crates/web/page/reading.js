// Reading files from the user's disk or from an address, within the limits for their kinds.

import { Batch, checkFile } from "./ayocpc_web.js";
import { causeOf, nameOf } from "./dom.js";

/** Enough of a file to tell its kind by. */
const SIGNATURE_BYTES = 64;
const PATIENCE_SECONDS = 20;
const MOST_FILES = 64;

/**
 * Throws an error that names the first file that cannot be read.
 * @param {(File | string)[]} sources Files, or their addresses.
 * @returns {Promise<Batch>}
 */
export async function readAll(sources) {
  if (sources.length > MOST_FILES) throw new Error(`At most ${MOST_FILES} files open at once`);
  const batch = new Batch();
  for (const source of sources) {
    const name = typeof source === "string" ? nameInAddress(source) : source.name;
    try {
      batch.add(name, await (typeof source === "string" ? fetchFile(source) : readFile(source)));
    } catch (error) {
      throw new Error(`${name}: ${causeOf(error)}`);
    }
  }
  return batch;
}

/**
 * @param {File} file
 * @returns {Promise<Uint8Array>}
 */
async function readFile(file) {
  checkFile(await bytesOf(file.slice(0, SIGNATURE_BYTES)), file.size);
  return bytesOf(file);
}

/**
 * @param {Blob} blob
 * @returns {Promise<Uint8Array>}
 */
async function bytesOf(blob) {
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * @param {string} address
 * @returns {string}
 */
function nameInAddress(address) {
  const name = nameOf(address.replace(/[?#].*/s, "")) || address;
  try {
    return decodeURIComponent(name).slice(0, 200);
  } catch {
    return name.slice(0, 200);
  }
}

/**
 * @param {string} address
 * @returns {Promise<Uint8Array>}
 */
async function fetchFile(address) {
  const stop = new AbortController();
  let timer = 0;
  const beginWaiting = () => {
    clearTimeout(timer);
    const silence = new Error(`the server has sent nothing for ${PATIENCE_SECONDS} seconds`);
    timer = setTimeout(() => stop.abort(silence), PATIENCE_SECONDS * 1000);
  };
  try {
    beginWaiting();
    const response = await fetch(address, { signal: stop.signal }).catch(() => {
      // A browser does not tell a page which of these it was.
      const cause = "its server is out of reach, or does not let other sites read it (CORS)";
      throw stop.signal.reason ?? new Error(`it cannot be fetched: ${cause}`);
    });
    if (!response.ok) {
      const absent = response.status === 404 || response.status === 410;
      const cause = absent ? "the server has no such file" : "the server refuses to send it";
      throw new Error(`${cause} (${response.status})`);
    }
    return await receive(response, beginWaiting);
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

/**
 * A server may not say how long a file is, or may be wrong, so the limit is checked as it arrives.
 * @param {Response} response
 * @param {() => void} onProgress
 * @returns {Promise<Uint8Array>}
 */
async function receive(response, onProgress) {
  const promised = Number(response.headers.get("Content-Length")) || 0;
  const reader = response.body?.getReader();
  const parts = [];
  /** @type {number[]} */
  const start = [];
  for (let size = 0; ; ) {
    const part = await reader?.read().catch((error) => {
      throw new Error(`the download broke off (${causeOf(error)})`);
    });
    if (!part || part.done) return bytesOf(new Blob(parts));
    onProgress();
    parts.push(part.value);
    size += part.value.length;
    start.push(...part.value.subarray(0, SIGNATURE_BYTES - start.length));
    if (size >= SIGNATURE_BYTES) checkFile(Uint8Array.from(start), Math.max(size, promised));
  }
}
