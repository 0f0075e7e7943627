// The first steps of a generation: reading a genome, judging the population, and keeping its elite.

import { many } from "../state/words.js";
import { select } from "../view/controls.js";
import { goalFitness } from "../view/curve.js";
import { h } from "../view/dom.js";
import { ARROWS, captioned, figure, legend, miniature, note, p, part, startAndGoal, strip, term, WAYS } from "./figures.js";
import { bestBoard, fitnessParts, ranking, walkOf } from "./workings.js";

/** @import { Act } from "../actions/index.js" */
/** @import { Lesson } from "../state/lesson-fields.js" */
/** @import { LessonBoard } from "../state/lesson.js" */
/** @import { Answer, Generation } from "../state/routes.js" */
/** @import { Content } from "../view/dom.js" */

/**
 * One generation of a run.
 * @typedef {object} Scene
 * @property {LessonBoard} board
 * @property {Lesson} lesson
 * @property {Answer} run
 * @property {number} number
 * @property {Generation} generation
 * @property {Generation | undefined} offspring The next generation, once the solver has given it.
 * @property {Act} act
 */

/** The moves of the genes 00, 01, 10 and 11. */
export const GENES = "rldu";

const CARDS_SHOWN = 24;

/** @type {(scene: Scene) => number} The one that the visitor chose, or else the one that gives the answer, or else the fittest. */
function chosenOf({ lesson: { individual }, generation }) {
  if (individual && Number(individual) < generation.individuals.length) return Number(individual);
  const solver = generation.individuals.findIndex(({ solves }) => solves);
  return solver < 0 ? ranking(generation)[0] : solver;
}

/** @type {(scene: Scene, index: number, kind?: string | false) => Content} An individual with its best board and its fitness. */
export function individualCard({ board, generation: { individuals } }, index, kind) {
  return captioned(`#${index}`, miniature(board, bestBoard(board, individuals[index])), individuals[index].fitness, { class: kind });
}

/** @type {(scene: Scene) => Content} */
function chooser(scene) {
  const options = ranking(scene.generation).map((index) => [`${index}`, `#${index}, fitness ${scene.generation.individuals[index].fitness}`]);
  return select("Look at an individual", `${chosenOf(scene)}`, options, (value) => scene.act.setLesson("individual", value));
}

/** @type {(scene: Scene, marked: number[], meaning: string) => Content} A bar for each individual, the fittest first. */
function bars({ board, generation }, marked, meaning) {
  const [order, goal] = [ranking(generation), goalFitness(board.cells.length)];
  const [width, fitness] = [300 / order.length, order.map((index) => generation.individuals[index].fitness)];
  const outline = (/** @type {boolean} */ isMarked) =>
    order.map((index, rank) => (marked.includes(index) === isMarked ? `M${36 + (rank + 0.5) * width} 116V${116 - (100 * fitness[rank]) / goal}` : "")).join("");
  return [
    h("svg.bars", { role: "img", viewBox: "0 0 340 134", "aria-label": `The fitness goes from ${fitness[0]} down to ${fitness.at(-1)}. The goal has ${goal}.` },
      h("path.goal", { d: "M36 16H336" }),
      h("text", { x: 336, y: 11, "text-anchor": "end" }, "the goal"),
      [[goal, 20], [0, 118]].map(([level, y]) => h("text", { x: 31, y, "text-anchor": "end" }, level)),
      h("path.expanded", { d: outline(false), "stroke-width": 0.75 * width }),
      h("path.current", { d: outline(true), "stroke-width": width }),
      h("text", { x: 36, y: 131 }, "fittest"),
      h("text", { x: 336, y: 131, "text-anchor": "end" }, "least fit"),
    ),
    legend([["current", meaning], ["expanded", "the others"]]),
  ];
}

/** @type {(scene: Scene) => Content} */
export function readingView(scene) {
  const { board, number, generation: { individuals, elite } } = scene;
  const index = chosenOf(scene);
  const { genome, moves, skipped, solves, best_after } = individuals[index];
  const genes = [...moves].map((move, place) =>
    h("li", { class: skipped.includes(place) ? "skipped" : solves && place >= best_after ? "unused" : place + 1 === best_after && "current" },
      h("span.code", {}, genome.slice(2 * place, 2 * place + 2)),
      h("span", { role: "img", "aria-label": WAYS[move] + (skipped.includes(place) ? ", skipped" : "") }, ARROWS[move]),
    ),
  );
  const walk = walkOf(board, individuals[index]).map(({ genes: count, cells }) =>
    captioned(count ? `${count} ${ARROWS[moves[count - 1]]}` : "Start", miniature(board, cells), null, { class: count === best_after && "current" }),
  );
  return [
    number === 0
      ? part("idea", "Guess, and breed the best guesses",
        startAndGoal(board),
        p("This method does not try boards one by one. It keeps a ", term("population"), ` of ${individuals.length} guesses at a solution, called `, term("individuals"), ". The first ones are random."),
        p("In each round, or ", term("generation"), ", the better ones have children, who replace the population. The run stops when one of them passes the goal."),
      )
      : p(`The children of generation ${number - 1} are now the population, and are numbered afresh.`, elite.length > 0 && " The copies of its elite come before them."),
    part("genome", `The genome of #${index}`,
      p(`An individual is a string of ${genome.length} bits, each 0 or 1: its `, term("genome"), ". Each two bits are a ", term("gene"), ", which moves the gap, the empty cell: ",
        [...GENES].map((move, gene) => `${gene.toString(2).padStart(2, "0")} ${WAYS[move]}`).join(", "), "."),
      h("ol.genes", { "aria-label": "Genes" }, genes),
      note("A move that would leave the board is crossed out, and skipped. The marked gene leads to the board that scores best, as the step Judge explains.", solves && " That is the goal, so the genes after it are not read."),
      chooser(scene),
    ),
    part("walk", "The boards that it passes", h("div.row.tight", {}, walk), note("Above each board are its gene’s number and move. Green tiles are at home, where the goal has them.")),
  ];
}

/** @type {(scene: Scene) => Content} */
function ending({ run: { moves }, generation: { individuals }, number }) {
  if (!moves) {
    return part("ending", "The run gives up",
      p(`Up to generation ${figure(number)}, no individual has passed the goal. The board can be solved, but this method promises nothing. Try another seed, or other rates.`),
    );
  }
  const index = individuals.findIndex(({ solves }) => solves);
  return part("ending", "The run stops here",
    p(`#${index} comes to the goal after ${many(individuals[index].best_after, "gene")}. Without the skipped moves, and those that undo each other, the gap makes ${many(moves.length)}:`),
    h("p.sum", {}, [...moves].map((move) => ARROWS[move]).join(" ")),
    p("Unlike A*, this method does not look for the shortest solution. It takes the first that turns up."),
  );
}

/** @type {(scene: Scene) => Content} */
export function judgingView(scene) {
  const { board, run, number, generation } = scene;
  const [index, order] = [chosenOf(scene), ranking(generation)];
  const [{ fitness, best_after }, cells] = [generation.individuals[index], bestBoard(board, generation.individuals[index])];
  const [parts, worths] = [fitnessParts(board, cells), fitnessParts(board, board.goalCells)];
  const terms = parts.filter(Boolean);
  const noted = (/** @type {number[]} */ values) => ({ notes: values.map((value) => (value ? `+${value}` : "")) });
  return [
    number === run.curve?.at(-1)?.generation && ending(scene),
    part("fitness", `How good is #${index}?`,
      p("Each tile that is at home scores points, and low tiles score most. The score of the best board that an individual passes after the start is its ", term("fitness"), "."),
      h("div.row", {},
        captioned(`#${index} after ${many(best_after, "gene")}`, miniature(board, cells, noted(parts))),
        captioned(`The goal: ${goalFitness(cells.length)}`, miniature(board, board.goalCells, noted(worths))),
      ),
      h("p.sum", {}, `fitness = ${terms.length > 1 ? `${terms.join(" + ")} = ` : ""}${fitness}`),
      chooser(scene),
    ),
    part("ranking", "The population by fitness",
      bars(scene, [index], `#${index}`),
      strip("The fittest, with their best boards", order.slice(0, CARDS_SHOWN).map((it) => individualCard(scene, it, it === index && "current")), order.length),
    ),
  ];
}

/** @type {(scene: Scene) => Content} */
export function eliteView(scene) {
  const { elite, individuals } = scene.generation;
  if (elite.length === 0) return part("elite", "This run has no elite", p("No individual is copied unchanged into the next generation, so the best one can be lost. Look for dips in the curve."));
  return part("elite", elite.length > 1 ? `The fittest ${elite.length} pass unchanged` : "The fittest one passes unchanged",
    p("This is the ", term("elite"), `. It is copied straight into the next generation, so the best fitness can never fall. That leaves ${many(individuals.length - elite.length, "place")} for children.`),
    bars(scene, elite, "the elite"),
    strip("The elite", elite.slice(0, CARDS_SHOWN).map((index) => individualCard(scene, index)), elite.length),
  );
}
