// The work that goes on between actions: the searches, and the clock of a solution or a lesson that is playing.

import { send } from "../backend.js";
import { screenOf } from "../state/puzzle.js";
import { running } from "../state/searches.js";
import { NO_PHOTOS, photos } from "./downloads.js";

/** @import { Act } from "../actions/index.js" */
/** @import { Search } from "../state/routes.js" */
/** @import { State } from "../state/state.js" */

/** @type {Map<string, AbortController>} */
const underWay = new Map();

/** @type {ReturnType<typeof setTimeout> | undefined} */
let clock;

/** @type {(search: Search, signal: AbortSignal) => Promise<{ok: boolean, reply: any}>} */
async function answerTo({ route, body }, signal) {
  if (route !== "scan") return send(route, body, signal);
  return (await photos.load())?.readImage(body, signal) ?? { ok: false, reply: { reason: NO_PHOTOS } };
}

/** @type {(state: State, act: Act) => void} Starts the searches that the state calls for, and ends all others. */
export function runSearches(state, act) {
  const wanted = running(state);
  for (const [key, controller] of underWay) {
    if (wanted.has(key)) continue;
    controller.abort();
    underWay.delete(key);
  }
  for (const [key, search] of wanted) {
    if (underWay.has(key)) continue;
    const controller = new AbortController();
    underWay.set(key, controller);
    answerTo(search, controller.signal).then(({ ok, reply }) => {
      if (controller.signal.aborted) return;
      underWay.delete(key);
      act.answered(key, ok ? { reply } : { reason: reply.reason, code: reply.code, isFinal: reply.status === "invalid" || reply.code === "refused" });
    });
  }
}

/** @type {(state: State, act: Act) => void} */
export function runClock(state, act) {
  const [{ isPlaying, settings }, tick] = [state, screenOf(state) === "lesson" ? act.tickLesson : act.tick];
  if (isPlaying) {
    clock ??= setTimeout(() => {
      clock = undefined;
      tick();
    }, Number(settings.pace));
  } else {
    clearTimeout(clock);
    clock = undefined;
  }
}
