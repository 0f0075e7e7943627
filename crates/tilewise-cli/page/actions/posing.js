// Choosing the kind of puzzle, the size, the goal and the way to count, and asking for a board to play.

import { MOST_CELLS } from "../state/blocks.js";
import { completed, isNamed, LOOSE, namedCells, partialGoal, PARTS, toggled, writtenCells } from "../state/goals.js";
import { LAYOUTS } from "../state/layouts.js";
import { puzzleOf, usualMetric } from "../state/puzzle.js";
import { chosenGoalOf } from "../state/start.js";
import { amend, asNewEntry, AT_REST, commit, NEW_BOARD } from "../state/state.js";
import { boardFields, OPEN, WALL, write } from "../state/text.js";

/** @import { Kind, Metric, Settings, State, Work } from "../state/state.js" */

/** @type {Record<Kind, string>} */
const USUAL_SIZES = { tiles: "4x4", blocks: "4x5", cars: "6x6" };

/** @type {(index: number) => Partial<Work>} */
const layoutAt = (index) => ({ ...NEW_BOARD, ...LAYOUTS[index].fields, kind: LAYOUTS[index].kind, goal: "standard" });

/** @type {(state: State, index: number) => State} */
export const chooseLayout = (state, index) => ({ ...asNewEntry(commit(state, layoutAt(index))), cursor: 0 });

/**
 * A scramble of blocks or cars arranges those of the board. Where there are none, a layout takes its place.
 * @param {State} state
 * @param {boolean} [replaces] Whether the new board needs no step of its own for Undo.
 * @returns {State}
 */
export function scramble(state, replaces = puzzleOf(state).isEmpty) {
  const [{ isRigid, kind, status }, serial] = [puzzleOf(state), state.serial + 1];
  if (isRigid && (status === "entering" || status === "refused")) {
    const index = LAYOUTS.findIndex((layout) => layout.kind === kind);
    return replaces ? { ...amend(state, layoutAt(index)), ...AT_REST, serial } : chooseLayout(state, index);
  }
  return { ...amend(state, { isFollowing: false }), ...AT_REST, serial, wish: { kind: "scramble", serial, replaces } };
}

/**
 * An empty grid under Solve, and elsewhere a scramble.
 * @type {(state: State, size: string, goal: string, notice?: string, kind?: Kind) => State}
 */
function startOver(state, size, goal, notice = "", kind = state.work.kind) {
  const empty = asNewEntry(commit(state, { ...NEW_BOARD, kind, board: "", size, goal }));
  return { ...(state.door === "solve" ? empty : scramble(empty)), cursor: 0, notice };
}

/**
 * A text that was refused is read again as this kind. Any other board gives way to a new one, whose moves are counted in its usual way.
 * @type {(state: State, kind: Kind) => State}
 */
export function chooseKind(state, kind) {
  const [{ status, plain, isRigid }, goal] = [puzzleOf(state), chosenGoalOf(state)];
  if (kind === state.work.kind) return state;
  if (status === "refused" && !(isRigid && plain)) return commit(state, { ...NEW_BOARD, kind, goal: isNamed(goal) ? "standard" : goal });
  return amend(startOver({ ...state, settings: { ...state.settings, brush: "draw" } }, USUAL_SIZES[kind], "standard", "", kind), { metric: "" });
}

/** @type {(state: State, width: number, height: number) => State} A goal that came with the board goes with it, and the chosen one holds again. */
export function resize(state, width, height) {
  const [puzzle, size] = [puzzleOf(state), `${width}x${height}`];
  const { ownGoal, pieces } = puzzle;
  const goal = chosenGoalOf(state);
  if (size === puzzle.size && puzzle.status !== "refused") return state;
  if (puzzle.isRigid) {
    // Only a drawing can fill a new size, so this leads to Solve.
    if (width * height <= MOST_CELLS) return startOver({ ...state, door: "solve" }, size, "standard");
    return { ...state, notice: `Blocks and cars take up to ${MOST_CELLS} cells, and ${width}×${height} has ${width * height}.` };
  }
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
  const [{ isRigid, goal, goalCells, pieces, width, size }, { tool }] = [puzzleOf(state), state.settings];
  const cells = tool && !isRigid && goalCells && !(goal in LOOSE) && toggled(goalCells, cell, tool, pieces);
  if (!cells) return state;
  const usual = tool === WALL ? completed(cells.map(() => OPEN)) : namedCells("standard", pieces, width);
  const marked = String(cells) === String(usual) && new Set(cells).size === cells.length && !cells.includes(WALL) ? "standard" : write(cells, width);
  return tool === WALL ? startOver(state, size, marked, "Other walls need another board. Undo brings the last one back.") : chooseGoal(state, marked);
}

/** @type {(state: State, metric: Metric) => State} */
export const chooseMetric = (state, metric) => commit(state, { metric: metric === usualMetric(state.work.kind) ? "" : metric });

/** @type {(state: State, name: keyof Settings, value: string) => State} */
export function set(state, name, value) {
  const changed = { ...state, settings: { ...state.settings, [name]: value }, ...(name === "brush" && { picked: null }) };
  return name === "distance" && !state.work.photoStep ? scramble(changed) : changed;
}
