// The door Learn: A* and the genetic method on the same board, side by side.

import { puzzleOf } from "../state/puzzle.js";
import { outcomeOf } from "../state/routes.js";
import { hasTables, searchesOf } from "../state/searches.js";
import { many, sentence } from "../state/words.js";
import { button, select } from "./controls.js";
import { curveView } from "./curve.js";
import { h } from "./dom.js";
import { distanceField, goalView, settingsView } from "./settings.js";

/** @import { Answer } from "../state/routes.js" */
/** @import { State } from "../state/state.js" */
/** @import { View } from "./controls.js" */

const METHODS = /** @type {const} */ ([["astar", "A*"], ["genetic", "Genetic"]]);

const HEURISTICS = [
  ["", "Automatic"],
  ["misplaced", "Misplaced tiles"],
  ["manhattan", "Manhattan"],
  ["linear-conflict", "Linear conflict"],
  ["walking-distance", "Walking distance"],
  ["pattern", "Pattern tables"],
];

/** @param {number} [value] */
const count = (value) => (value ? value.toLocaleString("en") : "–");

/** @type {[string, (answer: Answer) => string][]} */
const ROWS = [
  ["Shortest", ({ length, optimal }) => (optimal ? "proven" : length ? "not proven" : "–")],
  ["Time", ({ seconds }) => (seconds < 1 ? `${Number((seconds * 1000).toPrecision(2))} ms` : `${seconds.toFixed(1)} s`)],
  ["Generated", ({ generated }) => count(generated)],
  ["Expanded", ({ expanded }) => count(expanded)],
  ["Held at once", ({ most_held }) => count(most_held)],
  ["Generations", ({ generations }) => generations?.toLocaleString("en") ?? ""],
  ["Seed", ({ seed }) => seed?.toString() ?? ""],
];

/** @type {(state: State, method: string) => string} What to try when a method reaches a limit. */
function remedy(state, method) {
  const { preset, heuristic } = state.settings;
  if (method === "genetic") return preset === "classic" ? "The classic preset seldom solves more than 3×3: choose Tuned." : "Try a smaller board.";
  const isWeak = heuristic !== "" && heuristic !== "pattern" && hasTables(puzzleOf(state));
  return `${isWeak ? "Choose Pattern tables, a stronger heuristic, or scramble" : "Scramble"} to 30 moves for an easier board.`;
}

/** @type {View} */
export function comparisonView(state, act) {
  const searches = searchesOf(state);
  if (!searches.astar) return null;
  const columns = METHODS.map(([method, name]) => ({ method, name, isOver: Boolean(outcomeOf(state, searches[method])), ...outcomeOf(state, searches[method]) }));
  /** @type {(title: string, cell: (column: (typeof columns)[number]) => import("./dom.js").Content) => import("./dom.js").Content} */
  const row = (title, cell) => h("tr", {}, h("th", { scope: "row" }, title), columns.map((column) => h("td", {}, cell(column))));
  const remarks = columns.map(({ method, name, reply, reason = reply?.reason }) =>
    reason && h("p", {}, `${sentence(`${name}: ${reason}`)} ${reply?.status === "stopped" ? remedy(state, method) : ""}`),
  );
  const [isOver, curve] = [columns.every((column) => column.isOver), columns[1].reply?.curve];
  return h("div#comparison.card.stack", {},
    h("div.stack", { "data-reveal": !state.work.isFollowing && `compared ${isOver}` },
      h("table#results", {},
        h("thead", {}, h("tr", {}, h("td", {}, !isOver && button("Stop", act.stop, { class: "stop" })), columns.map(({ name }) => h("th", { scope: "col" }, name)))),
        h("tbody", { "aria-live": "polite" },
          row("Answer", ({ reply, ...column }) => (reply?.length !== undefined ? many(reply.cost ?? reply.length) : column.isStopped || reply ? "stopped" : column.isOver ? "none" : "searching…")),
          row("Moves", ({ method, name, reply }) => reply?.moves && button("Follow", () => act.follow(method), { class: "quiet", "aria-label": `Follow ${name}` })),
        ),
        h("tbody", {}, ROWS.map(([title, cell]) => row(title, ({ reply }) => reply && cell(reply)))),
      ),
      h("div#remarks.note", { role: "status" },
        remarks,
        state.work.compared?.played !== puzzleOf(state).played && h("p", {}, "These results are for the board as it stood when you pressed Compare."),
      ),
    ),
    h("p.note", {},
      "For A*, ", h("b", {}, "generated"), " counts the boards that it made, ", h("b", {}, "expanded"), " those whose moves it tried, and ",
      h("b", {}, "held at once"), " the most that it had in memory. The same ", h("b", {}, "seed"), " repeats a genetic run.",
    ),
    curve && curveView(curve),
  );
}

/** @type {View} */
export function learnView(state, act) {
  const [{ status, isSolved, ownGoal }, { heuristic, preset }] = [puzzleOf(state), state.settings];
  return [
    h("div.buttons", {},
      button("Compare", status === "solvable" && !isSolved && act.compare, { class: "primary" }),
      button("Scramble", () => act.scramble()),
      button("Edit board", () => act.carryTo("solve")),
    ),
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
