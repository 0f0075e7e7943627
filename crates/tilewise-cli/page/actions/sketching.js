// Drawing a board of blocks or cars under Solve. A drag is one step for Undo, and all that it does can also be done by taps.

import { isPiece } from "../state/blocks.js";
import { pickedOf, picking, puzzleOf, screenOf } from "../state/puzzle.js";
import { canGrow, drawn, erased, freshLabel, moved, sentHome, unbroken, walled } from "../state/sketch.js";
import { beforeDrag, commit, dragging, NEW_BOARD } from "../state/state.js";
import { boardFields, EMPTY, OPEN, write } from "../state/text.js";

/** @import { Sketch } from "../state/sketch.js" */
/** @import { State } from "../state/state.js" */

/** @type {(state: State) => Sketch | null} It is null unless a board is there to be drawn on. A text that could not be read is not. */
function sketchOf(state) {
  const { isRigid, plain, position, isEmpty, kind, width, cells, ownGoal, goalCells } = puzzleOf(state);
  if (!isRigid || screenOf(state) !== "solve" || !(plain || position || isEmpty)) return null;
  return { kind, width, cells, homes: cells.map((_, cell) => (ownGoal && goalCells && isPiece(goalCells[cell]) ? goalCells[cell] : OPEN)) };
}

/** @type {(state: State, sketch: Sketch, gesture?: string) => State} */
function withSketch(state, { cells, homes, width }, gesture) {
  const old = sketchOf(state);
  if (String([cells, homes]) === String([old?.cells, old?.homes])) return { ...state, picked: null };
  return commit(state, { ...NEW_BOARD, ...boardFields(cells, width, homes.some(isPiece) ? write(homes, width) : undefined), goal: "standard" }, gesture);
}

/** @type {(state: State, sketch: Sketch, path: number[], gesture?: string) => State} */
function brushed(state, sketch, path, gesture) {
  const [{ brush }, from, to, label] = [state.settings, path[0], path[path.length - 1], freshLabel(sketch.cells)];
  if (brush === "wall" || brush === "erase") return withSketch(state, (brush === "wall" ? walled : erased)(sketch, path), gesture);
  if (isPiece(sketch.cells[from])) return withSketch(state, (brush === "goal" ? sentHome : moved)(sketch, from, to), gesture);
  if (brush === "goal" || sketch.cells[from] !== EMPTY) return state;
  return label ? withSketch(state, drawn(sketch, label, path), gesture) : { ...state, notice: "No letter is left for another piece." };
}

/** @type {(state: State, cell: number) => State} A tap picks a piece, and the next one adds a cell to it or gives it its place in the goal. */
export function tapBrush(state, cell) {
  const [sketch, picked, { brush }] = [sketchOf(state), pickedOf(state), state.settings];
  if (!sketch || !(cell in sketch.cells)) return state;
  const [marked, label] = [{ ...state, cursor: cell, notice: "" }, sketch.cells[cell]];
  if (brush === "goal" && picked) return withSketch(marked, sentHome(sketch, sketch.cells.indexOf(picked), cell));
  if ((brush === "goal" || brush === "draw") && isPiece(label)) return label === picked ? { ...marked, picked: null } : picking(marked, label);
  if (brush === "draw" && picked && canGrow(sketch, picked, cell)) return picking(withSketch(marked, drawn(sketch, picked, [cell])), picked);
  const after = brushed(marked, sketch, [cell]);
  // One cell is no car yet.
  return sketch.kind === "cars" && isPiece(puzzleOf(after).cells[cell]) && label === EMPTY ? picking(after, puzzleOf(after).cells[cell]) : after;
}

/** @type {(state: State, path: number[], drag: number) => State} `path` has the cells that this drag has met so far. */
export function dragBrush(state, path, drag) {
  const sketch = sketchOf(beforeDrag(state, drag));
  if (!sketch || !path.every((cell) => cell in sketch.cells)) return state;
  return { ...brushed(state, sketch, unbroken(path, sketch.width), dragging(drag)), cursor: path[path.length - 1] };
}
