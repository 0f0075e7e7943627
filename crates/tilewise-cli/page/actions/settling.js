// After each action, the answers that the state is waiting for are taken into the work. An answer that
// comes late finds nothing waiting for it, and so changes nothing.

import { isNamed, namedCells } from "../state/goals.js";
import { readMoves, reduced } from "../state/moves.js";
import { withScan } from "../state/photo.js";
import { puzzleOf } from "../state/puzzle.js";
import { labelsOf, outcomeOf } from "../state/routes.js";
import { searchesOf } from "../state/searches.js";
import { chosenGoalOf } from "../state/start.js";
import { amend, asNewEntry, commit, NEW_BOARD } from "../state/state.js";
import { boardFields, WALL } from "../state/text.js";
import { scramble } from "./posing.js";

/** @import { Puzzle } from "../state/puzzle.js" */
/** @import { State } from "../state/state.js" */

/**
 * For a named goal the solver scrambles numbers, so a board of letters lends them its names.
 * @type {(numbers: string[], puzzle: Puzzle) => string[]}
 */
function renamed(numbers, { isRigid, goal, pieces, width, status }) {
  const isPermutation = !isRigid && (status === "solvable" || status === "unsolvable") && !pieces.includes(WALL);
  if (!isNamed(goal) || !isPermutation) return numbers;
  const names = namedCells("blank-first", pieces, width);
  return numbers.map((number) => names[Number(number)]);
}

/** The fewest numbers that are taken for tiles. Fewer may be the beginning of a board of blocks that is being typed. */
const FEWEST_TILES = 6;

/** @type {(state: State) => State} A text that the solver knows as another kind of puzzle becomes that kind. */
function withKind(state) {
  const { kind, plain, position, recognising } = puzzleOf(state);
  if (position?.pieces && position.pieces !== kind) return amend(state, { kind: position.pieces });
  const known = outcomeOf(state, recognising)?.reply;
  const other = known?.pieces ?? (!plain && (known?.tiles?.length ?? 0) >= FEWEST_TILES ? "tiles" : kind);
  return other === kind ? state : amend(state, { kind: other, goal: "standard" });
}

/** @type {(state: State) => State} */
function withScramble(state) {
  const [puzzle, position] = [puzzleOf(state), outcomeOf(state, searchesOf(state).scramble)?.reply];
  const { wish, work, notice } = state;
  if (!position || wish?.kind !== "scramble") return state;
  // A screenshot shows one board. An image that is played as tiles suits any of its size.
  const picture = work.picture?.isCopied || position.width !== puzzle.width || position.height !== puzzle.height ? null : work.picture;
  const changes = { ...NEW_BOARD, ...boardFields(renamed(labelsOf(position), puzzle), position.width, puzzle.ownGoal), isRandom: true, picture };
  return wish.replaces ? { ...amend(state, changes), wish: null, gesture: "" } : { ...asNewEntry(commit(state, changes)), notice };
}

/** @type {(state: State) => State} */
function withFittingBoard(state) {
  const { status, reading } = puzzleOf(state);
  if (state.wish?.kind !== "fit" || status === "reading") return state;
  if (status !== "unsolvable" && !outcomeOf(state, reading)?.isFinal) return { ...state, wish: null };
  return { ...scramble(state, state.work.played === ""), notice: "The last scramble could not reach this goal, so it is replaced." };
}

/** @type {(state: State) => State} */
function withPlan(state) {
  const [{ solve, coach }, { key, played }] = [searchesOf(state), puzzleOf(state)];
  const [answer, advice] = [outcomeOf(state, solve)?.reply, outcomeOf(state, coach)?.reply];
  if (answer?.moves) return amend(state, { plan: { key, played, moves: reduced(readMoves(answer.moves)), optimal: answer.optimal, lowerBound: answer.lower_bound } });
  return advice ? amend(state, { plan: { key, played, moves: reduced(readMoves(advice.plan)), optimal: advice.optimal } }) : state;
}

/** @type {(state: State) => State} */
function withReading(state) {
  const [{ photo }, scan] = [state.work, outcomeOf(state, searchesOf(state).scan)?.reply];
  return photo && scan ? amend(state, { photo: withScan(photo, scan, chosenGoalOf(state)) }) : state;
}

/** @type {(state: State) => State} */
export const settled = (state) => withReading(withPlan(withScramble(withFittingBoard(withKind(state)))));
