// The door Learn: the way into the lessons, and a comparison of A* and the genetic method on the same board.

import { puzzleOf } from "../state/puzzle.js";
import { comparisonView, HEURISTICS } from "./comparison.js";
import { button, select } from "./controls.js";
import { h } from "./dom.js";
import { distanceField, goalView, kindChips, settingsView } from "./settings.js";

/** @import { View } from "./controls.js" */

const LESSONS = /** @type {const} */ ([
  ["astar", "How A* searches", "The queue, g + h, and when to stop"],
  ["genetic", "How a genetic algorithm breeds", "Fitness, selection, crossover and mutation"],
  ["parity", "Why some boards are unsolvable", "The parity test"],
]);

/** @type {View} */
export function learnView(state, act) {
  const [{ isRigid, status, isSolved, ownGoal }, { heuristic, preset }] = [puzzleOf(state), state.settings];
  return [
    h("div#lessons", { role: "group", "aria-label": "Lessons" },
      LESSONS.map(([topic, title, subjects]) => button(title, () => act.openLesson(topic), {}, [h("b", {}, title), " ", h("span", {}, subjects)])),
    ),
    h("div.buttons", {},
      button("Compare", status === "solvable" && !isSolved && !isRigid && act.compare, { class: "primary" }),
      button("Scramble", () => act.scramble()),
      button("Edit board", () => act.carryTo("solve")),
    ),
    isRigid && kindChips(state, act),
    comparisonView(state, act),
    // Scramble keeps a goal that came with the board, so it must be in view.
    ownGoal && goalView(state, act),
    h("div.card.stack", {},
      h("h2", {}, "A* against the genetic method"),
      h("p.note", {}, "A* proves its answer shortest, but must hold every board that it has seen. The genetic method breeds sequences of moves, and promises nothing."),
      h("div.fields", {},
        select("Heuristic for A*", heuristic, HEURISTICS, (value) => act.set("heuristic", value)),
        select("Genetic preset", preset, [["tuned", "Tuned"], ["classic", "Classic"]], (value) => act.set("preset", value)),
        distanceField(state, act),
      ),
    ),
    settingsView(state, act),
  ];
}
