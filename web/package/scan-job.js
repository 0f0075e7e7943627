// The part of a scanner's worker that is the same in a browser and in Node.js.

import load, { scan } from "./scanner.js";

/** @import { Message, ScanJob } from "./pool.js" */

/**
 * Gives the function that does one job.
 * @param {BufferSource | URL} module
 * @param {(message: Message) => void} post
 * @returns {(job: ScanJob) => Promise<void>}
 */
export function scanWith(module, post) {
  /** @type {ReturnType<typeof load> | undefined} */
  let loading;
  return async ({ isPage, request, image, original }) => {
    let size = () => 0;
    try {
      const { memory } = await (loading ??= load({ module_or_path: module }));
      size = () => memory.buffer.byteLength;
      post({ ok: true, text: scan(isPage, request, image, original), bytes: size() });
    } catch (thrown) {
      post(typeof thrown === "string" ? { ok: false, text: thrown, bytes: size() } : { crash: String(thrown) });
    }
  };
}
