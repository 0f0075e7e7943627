// Mending what was read from an image. A place is a cell of the view that checks it.

import { shownOf } from "../state/photo.js";
import { commit } from "../state/state.js";
import { swapped } from "../state/text.js";

/** @import { Reading, State } from "../state/state.js" */

/** @type {(state: State, mend: (reading: Reading) => Partial<Reading> | false) => State} */
function mended(state, mend) {
  const { photo } = state.work;
  const changes = photo?.reading && mend(photo.reading);
  return photo?.reading && changes ? commit(state, { photo: { ...photo, reading: { ...photo.reading, ...changes } } }) : state;
}

/**
 * Two tiles trade their numbers, or two pieces their homes. Neither is in doubt after that, so a place with itself confirms it.
 * @type {(state: State, one: number, other: number) => State}
 */
export const swapPieces = (state, ...places) =>
  mended(state, (reading) => {
    const [{ kind, labels, homes, doubts }, [one, other]] = [reading, places.map((place) => shownOf(reading)[place])];
    if (one === undefined || other === undefined) return false;
    const rest = doubts.filter((cell) => cell !== one && cell !== other);
    return { labels: kind === "numbers" ? swapped(labels, one, other) : labels, homes: swapped(homes, one, other), doubts: rest };
  });

/**
 * Says which part of a picture is the empty cell. The one that was taken for it becomes a piece unlike any other.
 * @type {(state: State, place: number) => State}
 */
export const markGap = (state, place) =>
  mended(state, (reading) => {
    const [{ kind, labels, doubts }, gap] = [reading, shownOf(reading)[place]];
    const unused = String(Math.max(...labels.map(Number)) + 1);
    const marked = labels.map((label, cell) => (cell === gap ? "0" : label === "0" ? unused : label));
    return kind === "picture" && gap !== undefined && { labels: marked, doubts: doubts.filter((cell) => cell !== gap) };
  });

/** @type {(state: State, goal: string) => State} */
export const chooseNumberGoal = (state, goal) => mended(state, ({ kind }) => kind === "numbers" && { goal });
