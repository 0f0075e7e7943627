// What the page says about blocks and cars, where that differs from what it says about tiles.

import { piecesIn } from "./blocks.js";
import { pickedOf, puzzleOf, screenOf } from "./puzzle.js";
import { sentence } from "./words.js";

/** @import { Message } from "./message.js" */
/** @import { State } from "./state.js" */

/** @type {(state: State) => Message} What the brush does. */
export function drawingMessage(state) {
  const [{ kind, status }, picked, { brush }] = [puzzleOf(state), pickedOf(state), state.settings];
  if (brush === "wall") return { text: "Tap an empty cell to wall it up, or a wall to open it." };
  if (brush === "erase") return { text: "Tap a piece or a wall to take it away." };
  if (brush === "goal") return { text: picked ? `Now tap the cell where ${picked} must go.` : "Drag a piece to where it must go, or tap it and then that place." };
  if (picked) return { text: `Tap an empty cell beside ${picked} to add it, or ${picked} itself when it is whole.` };
  if (status !== "entering") return { text: "Drag over empty cells to draw a piece. Drag a piece to move it." };
  return { text: kind === "cars" ? "Drag over the cells of the red car, which leaves to the right. Then draw the others." : "Drag over the cells of each piece to draw it. A tap makes a small one." };
}

/** @type {(state: State) => Message | undefined} For a board that cannot be solved as it is. A drawing that is under way is no fault. */
export function obstacleOfBlocks(state) {
  const [{ status, position }, isDrawn] = [puzzleOf(state), screenOf(state) === "solve"];
  const reason = sentence(position?.reason ?? "");
  if (isDrawn && (status === "entering" || pickedOf(state))) return drawingMessage(state);
  if (status === "unsolvable") return { text: reason, tone: "bad" };
  if (status !== "goalless") return undefined;
  if (isDrawn && state.settings.brush === "goal") return drawingMessage(state);
  return { text: `${reason} ${isDrawn ? "Draw on, or press Goal to set your own." : "Press Edit board to set a goal."}`, tone: "doubt" };
}

/** @type {(state: State) => Message} */
export function playingMessage(state) {
  const [named, picked] = [piecesIn(puzzleOf(state).goalCells ?? []), pickedOf(state)];
  if (picked) return { text: `Tap the cell where ${picked} should go, or press an arrow key.` };
  if (screenOf(state) === "learn") return { text: "Compare and the lessons are for tiles, not for blocks or cars. A lesson opens on an example." };
  return { text: named.length === 1 ? `Slide the pieces until the red one, ${named[0]}, is in the dashed place.` : "Slide the pieces until they match the goal." };
}
