// Copying a puzzle into the page. Each change counts at once, so there is nothing to confirm.

import { without } from "../state/goals.js";
import { offsetOf } from "../state/moves.js";
import { puzzleOf, screenOf } from "../state/puzzle.js";
import { asNewEntry, commit, NEW_BOARD } from "../state/state.js";
import { boardFields, OPEN, swapped, WALL } from "../state/text.js";
import { swapPieces } from "./mending.js";
import { tapBrush } from "./sketching.js";

/** @import { State } from "../state/state.js" */

/** @type {(state: State) => State} */
export function clear(state) {
  const { isEmpty, isRigid, size } = puzzleOf(state);
  return isEmpty ? state : { ...asNewEntry(commit(state, { ...NEW_BOARD, board: "", size, ...(isRigid && { goal: "standard" }) })), cursor: 0 };
}

/**
 * Takes the text of one of the two boxes. A run of typing, or of deleting, at its end is one step for Undo.
 * As after a tap, the board's first open cell is marked.
 * @type {(state: State, field: "board" | "goal", text: string) => State}
 */
export function type(state, field, text) {
  const { work, gesture } = state;
  const { size, labels, width, ownGoal } = puzzleOf(state);
  const way = text.startsWith(work[field]) ? "adding" : work[field].startsWith(text) ? "deleting" : `replacing ${state.past.length}`;
  // A goal that came with the board would go before the typed one.
  const others = field === "board" ? { ...NEW_BOARD, size: work.size || size } : { isFollowing: false, ...(ownGoal && boardFields(labels, width)) };
  const typed = commit(state, { ...others, [field]: text }, `${field} ${way}`);
  if (field === "goal") return typed;
  return { ...(gesture.startsWith(field) ? typed : asNewEntry(typed)), cursor: puzzleOf(typed).cells.indexOf(OPEN) };
}

/**
 * Puts a tile on the marked cell, and marks the next open one. The last tile places itself.
 * @type {(state: State, label: string) => State}
 */
export function place(state, label) {
  const { status, isRigid, cells, pieces, width, ownGoal } = puzzleOf(state);
  if (status !== "entering" || isRigid) return state;
  const cursor = state.cursor in cells ? state.cursor : cells.indexOf(OPEN);
  const placed = cells.map((other, cell) => (cell === cursor ? OPEN : other));
  if (!without(pieces, placed).includes(label)) {
    return { ...state, digits: "", notice: pieces.includes(label) ? `${label} is already on the board.` : `This puzzle has no ${label}.` };
  }
  placed[cursor] = label;
  const left = without(pieces, placed);
  if (left.length === 1 && placed.includes(OPEN)) placed[placed.indexOf(OPEN)] = left[0];
  const open = placed.indexOf(OPEN, placed.includes(OPEN, cursor) ? cursor : 0);
  return { ...commit(state, { ...NEW_BOARD, ...boardFields(placed, width, ownGoal) }), cursor: open };
}

/** @type {(state: State) => State} */
export const endNumber = (state) => (state.digits ? place(state, state.digits) : state);

/**
 * A number is placed as soon as no longer one begins with it.
 * @type {(state: State, digit: string) => State}
 */
export function typeDigit(state, digit) {
  const [{ status, isRigid, pieces }, digits] = [puzzleOf(state), state.digits + digit];
  if (status !== "entering" || isRigid) return state;
  if (pieces.some((label) => label !== digits && label.startsWith(digits))) return { ...state, digits, notice: "" };
  return state.digits && !pieces.includes(digits) ? typeDigit(endNumber(state), digit) : place(state, digits);
}

/** @type {(state: State, way: string) => State} */
export function moveCursor(state, way) {
  const { width, height } = (screenOf(state) === "check" && state.work.photo) || puzzleOf(state);
  return { ...state, digits: "", cursor: state.cursor < 0 ? 0 : (state.cursor + offsetOf(way, width) + width * height) % (width * height) };
}

/**
 * A tap on a cell of a board that is being copied, or of a reading that is being checked. A board from an image is mended in its reading.
 * @type {(state: State, cell: number) => State}
 */
export function pick(state, cell) {
  const { status, isRigid, cells, width, ownGoal } = puzzleOf(state);
  const [{ picked, work: { picture } }, isChecking] = [state, screenOf(state) === "check"];
  if (isRigid && !isChecking) return tapBrush(state, cell);
  const marked = { ...state, cursor: cell, digits: "", notice: "" };
  if (!isChecking && picture?.isCopied) return commit(marked, { photo: picture.photo, photoStep: "check" });
  if (!isChecking && (status === "entering" || cells[cell] === OPEN || cells[cell] === WALL)) return marked;
  if (picked === null || picked === cell) return { ...marked, picked: picked === null ? cell : null };
  if (isChecking) return swapPieces(marked, picked, cell);
  return commit(marked, { ...NEW_BOARD, ...boardFields(swapped(cells, picked, cell), width, ownGoal), picture });
}

/** @type {(state: State) => State} */
export const unpick = (state) => ({ ...state, picked: null, digits: "" });
