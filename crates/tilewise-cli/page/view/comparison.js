// A* and the genetic method on the same board, side by side, with what their numbers count.

import { NO_LESSON } from "../state/lesson-fields.js";
import { puzzleOf } from "../state/puzzle.js";
import { outcomeOf } from "../state/routes.js";
import { hasTables, searchesOf } from "../state/searches.js";
import { many, percent, sentence } from "../state/words.js";
import { button } from "./controls.js";
import { curveView, goalFitness } from "./curve.js";
import { h } from "./dom.js";

/** @import { Answer } from "../state/routes.js" */
/** @import { State } from "../state/state.js" */
/** @import { View } from "./controls.js" */

const METHODS = /** @type {const} */ ([["astar", "A*"], ["genetic", "Genetic"]]);

export const HEURISTICS = [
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

/** What each row counts, for A* and for each genetic preset. */
const MEANINGS = {
  astar: {
    Generated: "the boards that it made by trying a move, repeats included.",
    Expanded: "the boards that it took from its queue to try their moves.",
    "Held at once": "the most boards in its memory, waiting or expanded.",
  },
  classic: {
    Generated: "the sequences of moves that it judged: the whole population, in each generation.",
    Expanded: "the children that it bred. Copies of the fittest are not counted.",
    "Held at once": "the sequences in one population.",
    Generations: "how often it bred a new population from the last.",
  },
  tuned: {
    Generated: "the children that it judged. Each is its parent’s sequence with a few more moves.",
    Expanded: "how often a parent had a batch of children.",
    "Held at once": "the most sequences that survived a generation in one population, times the populations.",
    Generations: "the rounds of breeding, which its populations go through side by side.",
  },
};

/** The defaults of each preset. A test runs the solver with the numbers of these words, and expects the run of the preset. */
const DEFAULTS = {
  classic: `${NO_LESSON.population} sequences of 70 moves, ${percent(Number(NO_LESSON.crossover))} crossover, ${percent(Number(NO_LESSON.mutation))} mutation and an elite of ${NO_LESSON.elite}`,
  tuned: "4 populations, whose size follows the board",
};

/** The tuned preset gives this fitness to a sequence that has covered the whole distance, and more to a shorter solution. */
const TUNED_GOAL = 0.5;

/** @type {(state: State, seed: number | undefined) => import("./dom.js").Content} The settings come from the requests themselves. */
function meanings(state, seed) {
  const { astar, genetic } = searchesOf(state);
  const heuristic = HEURISTICS.find(([name]) => name === (astar?.body.heuristic ?? "manhattan"))?.[1];
  const preset = genetic?.body.preset === "classic" ? "classic" : "tuned";
  /** @type {(title: string, settings: string, rows: Record<string, string>) => import("./dom.js").Content} */
  const section = (title, settings, rows) =>
    h("div", {}, h("h2", {}, title), h("p", {}, settings), h("dl", {}, Object.entries(rows).map(([row, meaning]) => h("div", {}, h("dt", {}, `${row}: `), h("dd", {}, meaning)))));
  return h("div#meanings.note.stack", {},
    section("What A* counts", `It ran with the heuristic “${heuristic}” as its guess at the moves left.`, MEANINGS.astar),
    section("What the genetic method counts", `It ran with the ${preset} preset: ${DEFAULTS[preset]}.${seed === undefined ? "" : ` Its random choices were worked out from the seed ${seed}: the same seed gives the same run.`}`, MEANINGS[preset]),
    h("p", {},
      `An answer counts ${puzzleOf(state).metric === "multi" ? "each push of one or more tiles" : "each tile that slides"} as one move. It is proven shortest only if every shorter one is ruled out. The genetic method knows that only when its answer has as few moves as a heuristic shows to be needed. `,
      "The time leaves out the building of tables. The two methods count different things, so compare their answers and their times.",
    ),
  );
}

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
    meanings(state, columns[1].reply?.seed),
    curve && curveView(curve, state.settings.preset === "classic" ? goalFitness(puzzleOf(state).cells.length) : TUNED_GOAL),
    curve && state.settings.preset !== "classic" && h("p.note", {}, `A sequence that reaches the goal has more than ${TUNED_GOAL}, and the shorter it is, the more.`),
  );
}
