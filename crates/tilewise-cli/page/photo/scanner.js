// The way to the scanner of `tilewise serve`. The static site has a file of its own in this place.

import { ask } from "../backend.js";

export const WHERE_IMAGES_GO = "Only your own tilewise serve sees the image, and it keeps no copy.";

/**
 * The files are the image, and perhaps its original. Nothing is sent unless both the address and the server say that it is on this machine.
 * @type {(options: object, files: Blob[], signal: AbortSignal) => ReturnType<typeof ask>}
 */
export async function scan(options, files, signal) {
  if (!["127.0.0.1", "localhost"].includes(location.hostname)) return { ok: false, reply: { reason: "no image is sent to another machine", code: "refused" } };
  const permission = await ask("scan", { signal });
  if (!permission.ok) return permission;
  const preface = JSON.stringify({ ...options, original_bytes: files.at(1)?.size });
  return ask("scan", { method: "POST", body: new Blob([`${preface}\n`, ...files], { type: "application/octet-stream" }), signal });
}
