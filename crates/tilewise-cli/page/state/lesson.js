// The open lesson: its board, what it asks of the solver, and the step that it shows.

import { LOOSE, rankOf } from "./goals.js";
import { NO_LESSON } from "./lesson-fields.js";
import { puzzleOf, questionAt, screenOf } from "./puzzle.js";
import { outcomeOf } from "./routes.js";
import { derived } from "./state.js";
import { blankOf, OPEN, WALL } from "./text.js";

/** @import { Lesson } from "./lesson-fields.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Search } from "./routes.js" */
/** @import { State } from "./state.js" */

/** @typedef {{cells: string[], goalCells: string[], width: number, question: Search["body"]}} LessonBoard */

/**
 * @typedef {object} LessonSearches
 * @property {Search<"steps">} [first]
 * @property {Search<"steps">} [second]
 * @property {Search<"evolve">} [run]
 * @property {Search<"generation">} [generation]
 * @property {Search<"generation">} [offspring] The generation after the one that is shown.
 * @property {Search<"board">} [parity]
 */

/** The steps of one generation. The last generation has only the first two. */
export const PHASES = ["Read", "Judge", "Elite", "Select", "Cross", "Mutate"];

/** A lesson draws many boards side by side, and larger ones could not be read. */
const LONGEST_SIDE = 5;

/** @type {Record<string, string>} On its example A* meets ties, a rise of f and a repeat, and ends within twenty steps. */
const EXAMPLES = { astar: "1 5 2/4 6 8/7 3 0", genetic: "2 3 4/1 5 0/7 6 8", parity: "4 1 3/2 0 6/7 8 5" };

/** @type {(method: string) => boolean} */
export const hasHeuristic = (method) => method !== "dijkstra" && method !== "bfs";

/** @type {(topic: string) => LessonBoard} */
const exampleOf = (topic) => ({ cells: EXAMPLES[topic].split(/[ /]/), goalCells: [..."123456780"], width: 3, question: { board: EXAMPLES[topic] } });

/** @type {(puzzle: Puzzle, topic: string) => string | undefined} Why the lesson does not take a board that the solver has read. */
function misfitOf({ isRigid, cells, goal, goalCells, width, height, status, isSolved }, topic) {
  if (isRigid) return "The lessons are about tiles, and do not take blocks or cars.";
  if (goal in LOOSE || goalCells?.includes(OPEN) || cells.includes(WALL) || new Set(cells).size < cells.length) {
    return "This lesson needs a board without walls or equal tiles, and a goal with one place for each tile.";
  }
  if (topic === "parity") return Math.min(width, height) > 1 ? undefined : "In a single row or column, tiles cannot pass each other. Their order decides, and not the parity.";
  if (status === "unsolvable") return "No moves can solve this board, so no search starts. A quick test finds that out first.";
  const ranks = cells.filter((label) => label !== blankOf(cells)).map(rankOf);
  if (Math.max(...ranks) - Math.min(...ranks) >= ranks.length) return "This lesson needs tiles that run 1, 2, 3 or A, B, C, with none left out.";
  if (Math.max(width, height) > LONGEST_SIDE) return `This lesson draws many small boards, and takes up to ${LONGEST_SIDE} columns and rows.`;
  return isSolved ? "This board is already at its goal, so there is nothing to search for." : undefined;
}

/** @type {(lesson: Lesson) => Search["body"]} The elite is at most half of the population, as the solver's default is. */
export const geneticSettings = ({ seed, population, elite, crossover, mutation, selection }) => ({
  seed: Number(seed || NO_LESSON.seed),
  population: Number(population),
  elite: Math.min(Number(elite), Math.floor(Number(population) / 2)),
  crossover_rate: Number(crossover),
  mutation_rate: Number(mutation),
  selection,
});

/** @type {(state: State, question: Search["body"]) => {searches: LessonSearches, last?: number}} The last step is known once the solver has answered. */
function courseOf(state, question) {
  const { lesson } = state;
  if (lesson.lesson === "parity") {
    /** @type {Search<"board">} */
    const parity = { route: "board", body: question };
    return { searches: { parity }, last: outcomeOf(state, parity)?.reply && 3 };
  }
  if (lesson.lesson === "astar") {
    /** @type {Search<"steps">[]} */
    const both = [[lesson.method, lesson.heuristic], [lesson.method2, lesson.heuristic2]]
      .filter(([method]) => method)
      .map(([method, heuristic]) => ({ route: "steps", body: { ...question, method, heuristic: hasHeuristic(method) ? heuristic : undefined } }));
    const lengths = both.map((search) => outcomeOf(state, search)?.reply?.steps.length ?? NaN);
    return { searches: { first: both[0], ...(both[1] && { second: both[1] }) }, last: Math.max(...lengths) + 1 || undefined };
  }
  /** @type {Search<"evolve">} */
  const run = { route: "evolve", body: { ...question, ...geneticSettings(lesson) } };
  const final = outcomeOf(state, run)?.reply?.curve?.at(-1)?.generation;
  if (final === undefined) return { searches: { run } };
  const number = Math.min(Math.floor(Number(lesson.step) / PHASES.length), final);
  /** @type {Search<"generation">[]} */
  const [generation, offspring] = [number, number + 1].map((it) => ({ route: "generation", body: { ...run.body, generation: it } }));
  const looksAhead = number < final && outcomeOf(state, generation)?.reply;
  return { searches: { run, generation, ...(looksAhead && { offspring }) }, last: final * PHASES.length + 1 };
}

/** It is null unless a lesson is on the screen. */
export const lessonOf = derived((state) => {
  if (screenOf(state) !== "lesson") return null;
  const [puzzle, { lesson: topic, example, step }] = [puzzleOf(state), state.lesson];
  const { position, cells, goalCells, width, played } = puzzle;
  const misfit = !example && position ? misfitOf(puzzle, topic) : undefined;
  const own = position && goalCells && !misfit ? { cells, goalCells, width, question: { ...questionAt(puzzle, played), metric: undefined } } : undefined;
  /** @type {LessonBoard | undefined} */
  const board = example ? exampleOf(topic) : own;
  /** @type {ReturnType<typeof courseOf>} */
  const { searches, last } = board ? courseOf(state, board.question) : { searches: {} };
  /** A search that the step needs, and that has no reply. */
  const awaited = Object.values(searches).find((search) => search !== searches.offspring && !outcomeOf(state, search)?.reply);
  return { topic, board, misfit, searches, awaited, last, step: Math.min(Number(step), last ?? Infinity) };
});
