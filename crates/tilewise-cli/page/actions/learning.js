// Opening a lesson, changing its settings, and going through its steps. None of this touches the visitor's board.

import { isAllowed, NOTHING_CHOSEN } from "../state/lesson-fields.js";
import { lessonOf, PHASES } from "../state/lesson.js";
import { puzzleOf } from "../state/puzzle.js";
import { asNewEntry, AT_REST } from "../state/state.js";
import { carryTo } from "./navigating.js";

/** @import { Lesson } from "../state/lesson-fields.js" */
/** @import { State } from "../state/state.js" */

/** @type {(state: State, changes: Partial<Lesson>) => State} */
const changed = (state, changes) => ({ ...state, ...AT_REST, wish: state.wish, lesson: { ...state.lesson, ...changes } });

/**
 * A random board of more than nine cells is far too deep for a lesson. If the visitor has done nothing with it, the example comes first.
 * So it does for blocks and cars, which no lesson takes.
 * @type {(state: State, topic: "astar" | "genetic" | "parity") => State}
 */
export function openLesson(state, topic) {
  const isUntouched = state.work.isRandom && !state.work.played && !state.settings.distance;
  const { isRigid, cells } = puzzleOf(state);
  const example = isRigid || (isUntouched && (cells.length > 9 || topic === "parity")) ? "yes" : "";
  return changed(carryTo(state, "learn"), { ...NOTHING_CHOSEN, lesson: topic, example, step: "0" });
}

/** @type {(state: State, isWanted: boolean) => State} */
export const useExample = (state, isWanted) => (lessonOf(state) ? asNewEntry(changed(state, { ...NOTHING_CHOSEN, example: isWanted ? "yes" : "", step: "0" })) : state);

/**
 * Changes a setting, or points at a node, an individual or a pair. The step stays, so that its changes can be seen.
 * @type {(state: State, name: Exclude<keyof Lesson, "lesson" | "example" | "step">, value: string) => State}
 */
export function setLesson(state, name, value) {
  const lesson = lessonOf(state);
  return lesson && isAllowed(name, value) ? changed(state, { ...(!(name in NOTHING_CHOSEN) && NOTHING_CHOSEN), step: String(lesson.step), [name]: value }) : state;
}

/** @type {(state: State, wanted: number) => State} The chosen individual and pair stay for as long as their generation does. */
export function seekStep(state, wanted) {
  const lesson = lessonOf(state);
  if (lesson?.last === undefined) return state;
  const step = Math.min(Math.max(wanted, 0), lesson.last);
  const isSameGeneration = lesson.topic === "genetic" && Math.floor(step / PHASES.length) === Math.floor(lesson.step / PHASES.length);
  return changed(state, { ...(!isSameGeneration && NOTHING_CHOSEN), step: String(step) });
}

/** @type {(state: State, steps: number) => State} */
export const stepBy = (state, steps) => seekStep(state, (lessonOf(state)?.step ?? 0) + steps);

/** @type {(state: State) => State} At its end, a lesson plays from the beginning. */
export function playOrPauseLesson(state) {
  const lesson = lessonOf(state);
  if (lesson?.last === undefined) return state;
  return { ...(lesson.step < lesson.last ? state : seekStep(state, 0)), isPlaying: !state.isPlaying };
}

/** @type {(state: State) => State} The next step of a lesson that is playing. It waits until the solver has given the present one. */
export function tickLesson(state) {
  const lesson = lessonOf(state);
  if (!state.isPlaying || lesson?.last === undefined || lesson.awaited) return state;
  return { ...stepBy(state, 1), isPlaying: lesson.step + 1 < lesson.last };
}
