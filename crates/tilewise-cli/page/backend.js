// The way to the solver of `tilewise serve`. The static site has a file of its own in this place.

export const LINK_OPENS = "It opens this board wherever tilewise serve is running.";

/** @type {(report: (share: number | null) => void) => void} The solver is in the server, so there is nothing to download. */
export const prepare = (report) => report(null);

/** @type {(name: string, request: RequestInit) => Promise<{ok: boolean, reply: any}>} */
export async function ask(name, request) {
  try {
    const response = await fetch(`api/${name}`, request);
    return { ok: response.ok, reply: await response.json() };
  } catch {
    return { ok: false, reply: { reason: "the server does not answer: is tilewise serve still running?" } };
  }
}

/** @type {(name: string, request: object, signal: AbortSignal) => ReturnType<typeof ask>} Aborting also ends the search. */
export const send = (name, request, signal) => ask(name, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(request), signal });
