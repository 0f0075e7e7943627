// Sliding tiles, asking for help, and following a solution.

import { reduced } from "../state/moves.js";
import { progressOf } from "../state/progress.js";
import { puzzleOf, screenOf } from "../state/puzzle.js";
import { outcomeOf } from "../state/routes.js";
import { searchesOf } from "../state/searches.js";
import { amend, asNewEntry, AT_REST, commit } from "../state/state.js";
import { rerun, retry } from "./searching.js";

/** @import { State } from "../state/state.js" */

/** @type {(state: State, played: string, gesture?: string) => State} */
const goTo = (state, played, gesture) => (reduced(played) === puzzleOf(state).played ? state : commit(state, { played: reduced(played) }, gesture));

/** @type {(state: State, move: string) => State} Moves the blank one way, if it can go there. */
export function slide(state, move) {
  const { board, played } = puzzleOf(state);
  return board?.legalMoves().includes(move) ? goTo(state, played + move) : state;
}

/** @type {(state: State, cell: number) => State} Pushes a tile towards the blank, with those between them. */
export function push(state, cell) {
  const { board, played, width } = puzzleOf(state);
  return board ? goTo(state, played + board.movesOf(Math.floor(cell / width), cell % width).join("")) : state;
}

/** @type {(state: State) => State} */
export const restart = (state) => goTo(state, "");

/**
 * An open solution already names the next move, and no advice may name another.
 * @type {(state: State, kind: "hint" | "left" | "best") => State}
 */
export const advise = (state, kind) => (screenOf(state) === "play" ? retry({ ...state, ...AT_REST, wish: { kind } }) : state);

/**
 * Opens the solution. It keeps the plan that the hints came from, unless a search could do better.
 * @type {(state: State) => State}
 */
export function solve(state) {
  const [{ canSolve, key, played }, progress] = [puzzleOf(state), progressOf(state)];
  if (!canSolve) return state;
  const isSearched = progress && !progress.detour && !progress.plan.isCompared && progress.plan.lowerBound;
  const plan = progress?.isExact ? { key, played, moves: progress.rest, optimal: true } : isSearched ? progress.plan : null;
  const opened = retry({ ...amend(state, { isFollowing: true, plan }), ...AT_REST });
  return state.work.isFollowing ? opened : asNewEntry(opened);
}

/** @type {(state: State, made: number) => State} Goes to where so many steps of the solution are made. */
export function seek(state, made) {
  const progress = progressOf(state);
  if (!progress) return state;
  const { plan, ends } = progress;
  const moves = plan.moves.slice(0, ends[Math.min(Math.max(made, 0), ends.length - 1)]);
  return { ...goTo(state, plan.played + moves, "following"), isPlaying: false };
}

/** @type {(state: State) => State} Makes the move that the page names. */
export function forward(state) {
  const progress = progressOf(state);
  const moved = progress?.next ? goTo(state, puzzleOf(state).played + progress.next.moves, "following") : state;
  return { ...moved, isPlaying: false };
}

/** @type {(state: State) => State} */
export function backward(state) {
  const progress = progressOf(state);
  return progress ? seek(state, progress.made - Number(progress.isAtStep)) : state;
}

/** @type {(state: State) => State} The next move of a solution that is playing. */
export function tick(state) {
  if (!state.isPlaying || screenOf(state) === "lesson") return state;
  const moved = forward(state);
  return { ...moved, isPlaying: progressOf(moved)?.next !== undefined };
}

/** @type {(state: State) => State} At its end, a solution plays from the beginning. */
export function playOrPause(state) {
  const progress = progressOf(state);
  if (!progress || screenOf(state) !== "follow") return state;
  return { ...(progress.next ? state : seek(state, 0)), isPlaying: !state.isPlaying };
}

/** @type {(state: State) => State} */
export function review(state) {
  const { key, played } = puzzleOf(state);
  return key && played ? retry({ ...amend(state, { reviewed: { key, played } }), ...AT_REST }) : state;
}

/** @type {(state: State, played: string) => State} Goes back to before a mistake, and keeps the review. */
export const revisit = (state, played) => commit(state, { played, reviewed: state.work.reviewed });

/** @type {(state: State) => State} */
export function compare(state) {
  const { key, played, status, isRigid } = puzzleOf(state);
  return status === "solvable" && !isRigid ? rerun({ ...amend(state, { compared: { key, played } }), ...AT_REST }) : state;
}

/** @type {(state: State, method: "astar" | "genetic") => State} Opens one method's answer, from the board that was compared. */
export function follow(state, method) {
  const [answer, { compared }] = [outcomeOf(state, searchesOf(state)[method])?.reply, state.work];
  if (!answer?.moves || !compared) return state;
  const plan = { ...compared, moves: reduced(answer.moves), optimal: answer.optimal, isCompared: true };
  return asNewEntry(commit(state, { played: compared.played, plan, isFollowing: true }));
}
