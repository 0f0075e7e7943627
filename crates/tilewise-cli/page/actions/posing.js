// Choosing the size, the goal and the way to count, and asking for a random board.

import { completed, isNamed, LOOSE, namedCells, partialGoal, PARTS, toggled, writtenCells } from "../state/goals.js";
import { chosenGoalOf, puzzleOf } from "../state/puzzle.js";
import { amend, asNewEntry, AT_REST, commit, NEW_BOARD } from "../state/state.js";
import { boardFields, OPEN, WALL, write } from "../state/text.js";

/** @import { Metric, Settings, State } from "../state/state.js" */

/**
 * @param {State} state
 * @param {boolean} [replaces] Whether the new board needs no step of its own for Undo.
 * @returns {State}
 */
export function scramble(state, replaces = puzzleOf(state).isEmpty) {
  const serial = state.serial + 1;
  return { ...amend(state, { isFollowing: false }), ...AT_REST, serial, wish: { kind: "scramble", serial, replaces } };
}

/**
 * An empty grid under Solve, and elsewhere a scramble.
 * @type {(state: State, size: string, goal: string, notice?: string) => State}
 */
function startOver(state, size, goal, notice = "") {
  const empty = asNewEntry(commit(state, { ...NEW_BOARD, board: "", size, goal }));
  return { ...(state.door === "solve" ? empty : scramble(empty)), cursor: 0, notice };
}

/** @type {(state: State, width: number, height: number) => State} A goal that came with the board goes with it, and the chosen one holds again. */
export function resize(state, width, height) {
  const [puzzle, size] = [puzzleOf(state), `${width}x${height}`];
  const { ownGoal, pieces } = puzzle;
  const goal = chosenGoalOf(state);
  if (size === puzzle.size && puzzle.status !== "refused") return state;
  const notice = ownGoal ? "The last board had its own goal, which no longer holds. Undo brings both back." : "";
  const part = Object.keys(PARTS).find((name) => goal === partialGoal(name, pieces, puzzle.width));
  if (part) return startOver(state, size, partialGoal(part, completed(Array(width * height).fill(OPEN)), width), notice);
  if (isNamed(goal) || (ownGoal ? writtenCells(goal, width, height) : size === puzzle.size)) return startOver(state, size, goal, notice);
  return startOver(state, size, "standard", "Your goal does not fit this size, so the goal is now the usual order. Undo brings yours back.");
}

/** @type {(state: State, goal: string) => State} */
export function chooseGoal(state, goal) {
  const { labels, width, ownGoal } = puzzleOf(state);
  const chosen = commit(state, { goal, ...(ownGoal && boardFields(labels, width)) });
  return state.work.isRandom ? { ...chosen, wish: { kind: "fit" } } : chosen;
}

/**
 * Frees a cell of the goal or walls it up, as the tool says, or takes that back.
 * @type {(state: State, cell: number) => State}
 */
export function markGoal(state, cell) {
  const [{ goal, goalCells, pieces, width, size }, { tool }] = [puzzleOf(state), state.settings];
  const cells = tool && goalCells && !(goal in LOOSE) && toggled(goalCells, cell, tool, pieces);
  if (!cells) return state;
  const usual = tool === WALL ? completed(cells.map(() => OPEN)) : namedCells("standard", pieces, width);
  const marked = String(cells) === String(usual) && new Set(cells).size === cells.length && !cells.includes(WALL) ? "standard" : write(cells, width);
  return tool === WALL ? startOver(state, size, marked, "Other walls need another board. Undo brings the last one back.") : chooseGoal(state, marked);
}

/** @type {(state: State, metric: Metric) => State} */
export const chooseMetric = (state, metric) => commit(state, { metric });

/** @type {(state: State, name: keyof Settings, value: string) => State} */
export function set(state, name, value) {
  const changed = { ...state, settings: { ...state.settings, [name]: value } };
  return name === "distance" && !state.work.photoStep ? scramble(changed) : changed;
}
