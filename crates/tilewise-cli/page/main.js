// Holds the page's one state. Each action gives the next, and the screen, the address and the searches follow it.

import { ACTIONS, next } from "./actions/index.js";
import { prepare } from "./backend.js";
import { arrivals, lessons, photos } from "./browser/downloads.js";
import { draw } from "./browser/drawing.js";
import { runClock, runSearches } from "./browser/effects.js";
import { keepHistory, restored } from "./browser/history.js";
import { listenForImages } from "./browser/image-input.js";
import { listen } from "./browser/input.js";

/** @import { Act, Actions } from "./actions/index.js" */

let state = restored();

/** @type {(name: keyof Actions, ...rest: unknown[]) => void} */
function dispatch(name, ...rest) {
  state = next(state, name, ...rest);
  follow();
}

const names = /** @type {(keyof Actions)[]} */ (Object.keys(ACTIONS));
const act = /** @type {Act} */ (Object.fromEntries(names.map((name) => [name, dispatch.bind(null, name)])));
const record = keepHistory(state, act.open);

function follow() {
  record(state);
  runSearches(state, act);
  runClock(state, act);
  if (state.door === "learn") lessons.load();
  if (state.work.photoStep || state.work.picture) photos.load();
  draw(state, act);
}

// An image on the clipboard goes before the text that comes with it, such as its file's name.
listenForImages(() => state, act);
listen(() => state, act);
arrivals.addEventListener("ready", follow);
prepare(act.downloaded);
follow();
