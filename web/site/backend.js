// The static site's way to the solver, in place of the one that asks `tilewise serve`.

import { pool } from "./solver/browser-pool.js";
import { BYTES } from "./solver/size.js";

export const LINK_OPENS = "It opens this board on any device.";

/** @type {(part: string) => string} */
const notDownloaded = (part) => `the ${part} could not be downloaded. Check the connection, or reload the page`;
const NOT_DOWNLOADED = notDownloaded("solver");

/** @type {(part: string, error: unknown) => {ok: false, reply: {reason: string}}} The answer in place of that of a worker that has failed. */
export function failureOf(part, error) {
  const isNetwork = /could not be loaded|fetch|network|load failed|status code/i.test(String(error));
  return { ok: false, reply: { reason: isNetwork ? notDownloaded(part) : `the ${part} could not run: the browser may be too old, or short of memory` } };
}

/** @type {(share: number | null) => void} */
let report = () => {};
/** @type {Promise<boolean> | undefined} */
let download;

/** Fetches the solver to show its progress. The workers then find it in the browser's cache. */
async function fetchSolver() {
  try {
    const response = await fetch(new URL("solver/tilewise_bg.wasm", import.meta.url));
    const reader = response.body?.getReader();
    let bytes = 0;
    for (let part; response.ok && (part = (await reader?.read())?.value); ) report((bytes += part.length) / BYTES);
    if (bytes !== BYTES) throw new Error(NOT_DOWNLOADED);
    // Without HTTPS there are no service workers, and the site needs the network to open.
    navigator.serviceWorker?.register("offline.js").catch(() => {});
    return true;
  } catch {
    download = undefined;
    return false;
  } finally {
    report(null);
  }
}

/** @param {typeof report} listener Hears what share of the solver has arrived, and null at the end. */
export function prepare(listener) {
  report = listener;
  download = fetchSolver();
  report(0);
  // The service worker keeps this version's files for as long as a tab holds this lock.
  navigator.locks?.request(`tilewise ${new URL(".", import.meta.url)}`, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<{ok: boolean, reply: any}>}
 */
export async function send(name, request, signal) {
  if (!(await (download ??= fetchSolver()))) return { ok: false, reply: { reason: NOT_DOWNLOADED } };
  if (signal.aborted) return { ok: false, reply: undefined };
  // To end a worker costs more than to let it read a board.
  const watch = name === "board" ? {} : { signal };
  try {
    return await pool.ask({ isPage: true, name, request: JSON.stringify(request) }, watch);
  } catch (error) {
    return failureOf("solver", error);
  }
}
