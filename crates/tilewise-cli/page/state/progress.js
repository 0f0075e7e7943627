// Where the player stands on the plan. It is worked out from the moves played, so it cannot fall out of step with them.

import { counted, reduced, reversed, singles } from "./moves.js";
import { puzzleOf, stepsOf } from "./puzzle.js";
import { derived } from "./state.js";

/** @typedef {NonNullable<ReturnType<typeof progressOf>>} Progress */

/** It is null unless there is a plan for this very puzzle. */
export const progressOf = derived((state) => {
  const [puzzle, { plan }] = [puzzleOf(state), state.work];
  if (plan?.key !== puzzle.key) return null;
  const way = reduced(reversed(plan.played) + puzzle.played);
  let shared = 0;
  for (const move of singles(way)) {
    if (!plan.moves.startsWith(move, shared)) break;
    shared += move.length;
  }
  const detour = way.slice(shared);
  const rest = reversed(detour) + plan.moves.slice(shared);
  const steps = stepsOf(puzzle, plan.played, plan.moves);
  const ends = [0];
  for (const { moves } of steps) ends.push(ends[ends.length - 1] + moves.length);
  const isAtStep = !detour && ends.includes(shared);
  return {
    plan,
    steps,
    /** For each number of steps, where they end in the text of the plan's moves. */
    ends,
    /** How much of that text is made. */
    shared,
    /** How many of its steps are made in full. */
    made: ends.filter((end) => end <= shared).length - 1,
    /** The player's moves since they left the plan. */
    detour,
    isAtStep,
    /** The moves from the board as it stands to the goal. */
    rest,
    next: puzzle.isSolved ? undefined : stepsOf(puzzle, puzzle.played, rest).at(0),
    left: counted(rest, puzzle.metric).length,
    /** The rest of a shortest solution is shortest, unless it begins in the middle of a push. */
    isExact: Boolean(plan.optimal) && isAtStep,
  };
});
