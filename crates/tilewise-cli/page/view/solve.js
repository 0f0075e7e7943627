// The door Solve: copy a puzzle by taps, keys, text or a picture, or draw one of blocks or cars.

import { namedCells, without } from "../state/goals.js";
import { messageOf } from "../state/message.js";
import { puzzleOf, textOf } from "../state/puzzle.js";
import { WALL } from "../state/text.js";
import { lookOf } from "./board.js";
import { button, chips, keypadOf, textBox } from "./controls.js";
import { h } from "./dom.js";
import { pictureButtons } from "./picture.js";
import { kindChips, partialGoals, settingsView } from "./settings.js";

/** @import { View } from "./controls.js" */

const BRUSHES = [["draw", "Draw"], ["wall", "Wall"], ["erase", "Erase"], ["goal", "Goal"]];

/** For each kind, the label of the board's box and an example. */
const BOXES = {
  tiles: ["Or type or paste the board, with 0 for the gap", "1 2 3/0 4 6/7 5 8"],
  blocks: ["Or type or paste the board, with a letter for each piece and . for an empty cell", "ABBC/ABBC/DEEF/DGHF/I..J"],
  cars: ["Or type or paste the board, with A for the red car and . for an empty cell", "..B.../..B..=/AAB.../....../...CC./......"],
};

/** @type {View} A key for each kind of piece. The keys stay in their places as they are used up. */
function keypad(state, act) {
  const puzzle = puzzleOf(state);
  const { pieces, cells, width } = puzzle;
  const left = without(pieces, cells);
  const labels = [...new Set(namedCells("standard", pieces, width))];
  const keys = labels.map((label) => {
    const { name, kind } = lookOf(puzzle, label);
    return button(name, left.includes(label) && (() => act.place(label)), { class: kind === "gap" || label === WALL ? "word" : undefined });
  });
  return keypadOf(keys);
}

/** @type {View} */
export function solveView(state, act) {
  const { kind, isRigid, status, canSolve, isEmpty } = puzzleOf(state);
  const [label, placeholder] = BOXES[kind];
  return [
    isRigid && chips("Brush", BRUSHES.map(([brush, name]) => [brush, name, brush === state.settings.brush]), (brush) => act.set("brush", brush)),
    status === "entering" && !isRigid
      ? keypad(state, act)
      : [button("Solve", canSolve && act.solve, { class: "primary large", "data-focus": true }), partialGoals(state, act)],
    h("div.card.stack", {},
      kindChips(state, act),
      h("div.buttons", {}, !isRigid && pictureButtons(state, act), button("Clear the board", !isEmpty && act.clear)),
      textBox(label, textOf(state), (text) => act.type("board", text), {
        id: "text",
        placeholder,
        "aria-invalid": status === "refused" && "true",
        "aria-describedby": "message",
      }),
      // On a phone the message under the board may be out of sight of this box.
      status === "refused" && state.picked === null && h("p.fault", { "aria-hidden": "true" }, messageOf(state).text),
    ),
    settingsView(state, act),
  ];
}
