// The way to the solver of `tilewise serve`. The static site has a file of its own in this place.

export const LINK_OPENS = "It opens this board wherever tilewise serve is running.";

/** @type {(report: (share: number | null) => void) => void} The solver is in the server, so there is nothing to download. */
export const prepare = (report) => report(null);

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal Aborting also ends the search.
 * @returns {Promise<{ok: boolean, reply: any}>}
 */
export async function send(name, request, signal) {
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    return { ok: response.ok, reply: await response.json() };
  } catch {
    return { ok: false, reply: { reason: "the server does not answer: is tilewise serve still running?" } };
  }
}
