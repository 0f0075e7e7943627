// The lesson on the classic genetic algorithm: its settings, the steps of a generation, and the curve of the whole run.

import { isAllowed, NO_LESSON } from "../state/lesson-fields.js";
import { geneticSettings, PHASES } from "../state/lesson.js";
import { outcomeOf } from "../state/routes.js";
import { percent } from "../state/words.js";
import { button, folded, select } from "../view/controls.js";
import { curveView, goalFitness } from "../view/curve.js";
import { h } from "../view/dom.js";
import { crossoverView, mutationView, selectionView } from "./breeding.js";
import { columns, figure, note, part } from "./figures.js";
import { eliteView, judgingView, readingView } from "./population.js";

/** @import { Topic } from "./figures.js" */

/** The headline and the view of each of the `PHASES`. */
const VIEWS = /** @type {const} */ ([
  ["Read each genome as moves", readingView],
  ["Judge each individual", judgingView],
  ["Keep the fittest", eliteView],
  ["Select the parents", selectionView],
  ["Cross their genomes", crossoverView],
  ["Mutate the children", mutationView],
]);

const SELECTIONS = [["depleting", "Shrinking wheel"], ["roulette", "Plain wheel"], ["tournament", "Tournament"]];

/** @type {Topic} */
export const GENETIC = {
  title: () => "Genetic algorithm",
  settings({ lesson }, act) {
    const { seed, population, elite } = geneticSettings(lesson);
    /** @type {(label: string, name: "population" | "elite" | "crossover" | "mutation", usual: number[], value?: number) => ReturnType<typeof select>} A link may hold other values than the usual ones. */
    const numbers = (label, name, usual, value = Number(lesson[name])) => {
      const text = (/** @type {number} */ it) => (name === "crossover" || name === "mutation" ? percent(it) : `${it}`);
      const options = [...new Set([...usual, value])].sort((one, other) => one - other).map((it) => [`${it}`, text(it)]);
      return select(label, `${value}`, options, (chosen) => act.setLesson(name, chosen));
    };
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      (isAllowed("seed", target.value) ? act.setLesson("seed", target.value) : act.notify("The seed is a whole number of up to 15 digits."));
    return folded(["Change the run", h("span.note", {}, `seed ${seed}`)],
      h("label", {}, "Seed", h("input#seed", { type: "text", inputmode: "numeric", autocomplete: "off", value: lesson.seed, placeholder: NO_LESSON.seed, oninput })),
      select("Selection", lesson.selection, SELECTIONS, (value) => act.setLesson("selection", value)),
      h("div.fields", {},
        numbers("Crossover rate", "crossover", [0, 0.25, 0.5, 0.75, 1]),
        numbers("Mutation rate", "mutation", [0, 0.02, 0.05, 0.09, 0.2, 0.5, 1]),
        numbers("Population", "population", [8, 20, 50, 150, 300]),
        numbers("Elite", "elite", [0, 1, 2, 4, 10, 25].filter((it) => 2 * it <= Number(population)), Number(elite)),
      ),
      note("The seed is a number from which all random choices are worked out, so the same seed and settings give the same run. The steps of a generation explain the other settings."),
    );
  },
  step(state, act, { board, step, last = 0, searches }) {
    const run = outcomeOf(state, searches.run)?.reply;
    const [generation, offspring] = [searches.generation, searches.offspring].map((search) => outcomeOf(state, search)?.reply);
    if (!run?.curve) return undefined;
    const [number, final, phase] = [Math.floor(step / PHASES.length), Math.floor(last / PHASES.length), step % PHASES.length];
    const [[headline, view], { best_fitness, mean_fitness }] = [VIEWS[phase], run.curve[number]];
    const phases = PHASES.map((name, index) => button(name, step - phase + index <= last && (() => act.seekStep(step - phase + index)), { "aria-pressed": String(index === phase) }));
    const curve = part("run", "The whole run",
      curveView(run.curve, goalFitness(board.cells.length), number),
      h("p#statistics", {}, `In generation ${number}, the best fitness is ${best_fitness} and the mean is ${mean_fitness.toFixed(1)}.`),
      h("div.buttons.minor", {},
        button("Previous generation", number > 0 && (() => act.stepBy(-PHASES.length))),
        button("Next generation", number < final && (() => act.stepBy(PHASES.length))),
      ),
    );
    const advice = board.cells.length > 9 ? "The classic method seldom solves more than 3×3." : "Another seed or a larger population may do better.";
    const tooEasy = final === 0 ? "One of the first random guesses already solves this board, so there is no breeding to see." : undefined;
    return {
      lead: `Generation ${figure(number)} of ${figure(final)}`,
      text: !generation ? "Breeding this generation…" : step < last ? headline : run.moves ? "One of them reaches the goal" : "None has reached the goal",
      warning: run.moves ? tooEasy : `This run ends at generation ${figure(final)} without reaching the goal. ${advice}`,
      body: [
        h("div.chips", { role: "group", "aria-label": "Steps of a generation" }, phases),
        columns(h("div.stack", { key: phase }, generation && view({ board, lesson: state.lesson, run, number, generation, offspring, act })), curve),
      ],
    };
  },
};
