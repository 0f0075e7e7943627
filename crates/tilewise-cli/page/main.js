// Holds the page's one state. Each action gives the next, and the screen, the address and the searches follow it.

import { ACTIONS, next } from "./actions/index.js";
import { prepare } from "./backend.js";
import { draw } from "./browser/drawing.js";
import { runClock, runSearches } from "./browser/effects.js";
import { keepHistory, restored } from "./browser/history.js";
import { cuts } from "./browser/images.js";
import { listen } from "./browser/input.js";
import { lessons, loadLessons } from "./view/lesson.js";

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
  if (state.door === "learn") loadLessons();
  draw(state, act);
}

listen(() => state, act);
cuts.addEventListener("ready", follow);
lessons.addEventListener("ready", follow);
prepare(act.downloaded);
follow();
