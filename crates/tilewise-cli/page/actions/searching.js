// How searches end, and how they are asked for again.

import { isBulky, keyOf, outcomeOf } from "../state/routes.js";
import { searchesOf, unanswered } from "../state/searches.js";

/** @import { Outcome } from "../state/routes.js" */
/** @import { State } from "../state/state.js" */

/** Each keystroke has its board read, and any board can be read again in a moment. So only this many readings are kept. */
const READINGS_KEPT = 40;

/** Other answers may have taken seconds, so more of them are kept. Those that the page shows are never dropped. */
const ANSWERS_KEPT = 200;

/** The answers for a lesson are large, and the same request gives the same one again. */
const BULKY_KEPT = 12;

/** @type {(key: string) => boolean} */
const isReading = (key) => /^\{"route":"(board|scramble)"/.test(key);

/** @type {(state: State, keys: string[]) => State} */
const forgetting = (state, keys) => ({ ...state, outcomes: Object.fromEntries(Object.entries(state.outcomes).filter(([key]) => !keys.includes(key))) });

/** @type {(state: State, key: string, outcome: Outcome) => State} */
export function answered(state, key, outcome) {
  const wanted = Object.values(searchesOf(state)).map(keyOf);
  if (key in state.outcomes || (!outcome.reply && !wanted.includes(key))) return state;
  const spare = Object.keys(state.outcomes).filter((other) => !wanted.includes(other));
  const [readings, bulky, answers] = [spare.filter(isReading), spare.filter(isBulky), spare.filter((other) => !isReading(other) && !isBulky(other))];
  const kept = forgetting(state, [...readings.slice(0, -READINGS_KEPT), ...bulky.slice(0, -BULKY_KEPT), ...answers.slice(0, -ANSWERS_KEPT)]);
  return { ...kept, outcomes: { ...kept.outcomes, [key]: outcome } };
}

/** @type {(state: State) => State} */
export function stop(state) {
  const stopped = unanswered(state).filter(({ route }) => route !== "board").map((search) => [keyOf(search), { isStopped: true }]);
  return { ...state, outcomes: { ...state.outcomes, ...Object.fromEntries(stopped) } };
}

/**
 * Starts again the searches that were stopped, failed or reached a limit. The comparison has its own button for that.
 * @type {(state: State) => State}
 */
export function retry(state) {
  const { genetic, astar } = searchesOf(state);
  const failed = Object.values(searchesOf(state)).filter((search) => {
    const outcome = search === genetic || search === astar ? undefined : outcomeOf(state, search);
    return outcome && (outcome.reply ? "status" in outcome.reply && outcome.reply.status === "stopped" : !outcome.isFinal);
  });
  return forgetting(state, failed.map(keyOf));
}

/** @type {(state: State) => State} Runs both methods of the comparison again. */
export function rerun(state) {
  const { genetic, astar } = searchesOf(state);
  return genetic && astar ? forgetting(state, [genetic, astar].map(keyOf)) : state;
}

/** @type {(state: State, share: number | null) => State} */
export const downloaded = (state, share) => ({ ...state, download: share });
