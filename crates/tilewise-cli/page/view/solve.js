// The door Solve: copy a puzzle by taps, keys, text or a picture.

import { namedCells, without } from "../state/goals.js";
import { messageOf } from "../state/message.js";
import { puzzleOf, textOf } from "../state/puzzle.js";
import { WALL } from "../state/text.js";
import { lookOf } from "./board.js";
import { button, keypadOf, textBox } from "./controls.js";
import { h } from "./dom.js";
import { pictureButtons } from "./picture.js";
import { partialGoals, settingsView } from "./settings.js";

/** @import { View } from "./controls.js" */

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
  const { status, canSolve, isEmpty } = puzzleOf(state);
  return [
    status === "entering"
      ? keypad(state, act)
      : [button("Solve", canSolve && act.solve, { class: "primary large", "data-focus": true }), partialGoals(state, act)],
    h("div.card.stack", {},
      h("div.buttons", {}, pictureButtons(state, act), button("Clear the board", !isEmpty && act.clear)),
      textBox("Or type or paste the board, with 0 for the gap", textOf(state), (text) => act.type("board", text), {
        id: "text",
        placeholder: "1 2 3/0 4 6/7 5 8",
        "aria-invalid": status === "refused" && "true",
        "aria-describedby": "message",
      }),
      // On a phone the message under the board may be out of sight of this box.
      status === "refused" && h("p.fault", { "aria-hidden": "true" }, messageOf(state).text),
    ),
    settingsView(state, act),
  ];
}
