// Keeps the address and the tab's storage in line with the state, and finds the state again after a reload.

import { next } from "../actions/index.js";
import { addressOf } from "../state/address.js";
import { INITIAL, isWhole, saved } from "../state/state.js";
import { load, store } from "./storage.js";

/** @import { State } from "../state/state.js" */

/** Browsers refuse many changes of the address in a short time. So after BURST quick changes, each further one waits PAUSE milliseconds. */
const [BURST, PAUSE] = [40, 500];

/** The state to begin with. The address can lag behind the saved state, so it counts only if someone else has changed it. */
export function restored() {
  try {
    /** @type {{state: State, hash: string}} */
    const { state, hash } = JSON.parse(load("state") ?? "");
    if (isWhole(state)) return next(state, "open", hash === location.hash ? addressOf(state) : location.hash);
  } catch {
    // No state was saved, or it is damaged.
  }
  // The address still holds the game.
  return { ...next(INITIAL, "open", location.hash), past: [] };
}

/**
 * @param {State} state
 * @param {(address: string) => void} open Is called when Back or a link has changed the address.
 * @returns {(state: State) => void} The function to call with each new state.
 */
export function keepHistory(state, open) {
  /** When the address may next change. */
  let free = -Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let written = location.hash;
  const isWritten = () => location.hash === addressOf(state).replace(/^#$/, "");

  /** @param {"pushState" | "replaceState"} how */
  function write(how) {
    // Another hash is a navigation whose event has not come yet.
    if (isWritten() || location.hash !== written) return;
    free = Math.max(free, performance.now() - BURST * PAUSE) + PAUSE;
    try {
      history[how](null, "", addressOf(state).replace(/^#$/, location.pathname + location.search));
    } catch {
      // A browser may refuse an address that is too long or comes too soon. It then lags until a later write succeeds.
    }
    written = location.hash;
  }

  function flush() {
    clearTimeout(timer);
    timer = undefined;
    write("replaceState");
    store("state", JSON.stringify({ state: saved(state), hash: written }));
  }

  addEventListener("popstate", () => open((written = location.hash)));
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
  return (newer) => {
    const isNewEntry = newer.entry !== state.entry;
    if (isNewEntry) write("replaceState");
    state = newer;
    if (isNewEntry || free <= performance.now()) write(isNewEntry ? "pushState" : "replaceState");
    timer ??= setTimeout(flush, PAUSE);
  };
}
