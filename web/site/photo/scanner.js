// The static site's way to the scanner, which is a worker in this tab.

import { failureOf } from "../backend.js";
import { scanners } from "../solver/browser-pool.js";

export const WHERE_IMAGES_GO = "The image never leaves your browser.";

// The service worker keeps this code for use without a network only now that it is wanted.
navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("images"));

/** @type {(options: object, files: Blob[], signal: AbortSignal) => Promise<{ok: boolean, reply: any}>} The files are the image, and perhaps its original. */
export async function scan(options, files, signal) {
  try {
    const [image, original] = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
    return await scanners.ask({ isPage: true, request: JSON.stringify(options), image, original }, { signal });
  } catch (error) {
    return failureOf("scanner", error);
  }
}
