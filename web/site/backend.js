// The static site's way to the solver, in place of the one that asks `tilewise serve`.

import { pool } from "./solver/browser-pool.js";

export const LINK_OPENS = "It opens this board on any device.";

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<{ok: boolean, reply: any}>}
 */
export async function send(name, request, signal) {
  // To end a worker costs more than to let it read a board.
  const watch = name === "board" ? {} : { signal };
  try {
    return await pool.ask({ isPage: true, name, request: JSON.stringify(request) }, watch);
  } catch {
    return { ok: false, reply: { reason: "the solver could not run: the browser may be too old, or short of memory" } };
  }
}

// Without HTTPS there are no service workers, and the site needs the network to open.
navigator.serviceWorker?.register("offline.js").catch(() => {});
