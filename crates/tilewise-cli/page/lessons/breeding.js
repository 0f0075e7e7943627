// The last steps of a generation, shown for one pair: selection, crossover and mutation.

import { NO_LESSON } from "../state/lesson-fields.js";
import { many, percent } from "../state/words.js";
import { button, select } from "../view/controls.js";
import { h } from "../view/dom.js";
import { ARROWS, note, p, part, term } from "./figures.js";
import { GENES, individualCard } from "./population.js";
import { childrenOf, ranking, wheelShares } from "./workings.js";

/** @import { Pair } from "../state/routes.js" */
/** @import { Content } from "../view/dom.js" */
/** @import { Scene } from "./population.js" */

/** The classes that give the two parents their colours. */
const SIDES = ["one", "other"];

/** A population whose slices are wide enough to compare by eye. */
const FEW = "8";

/** A mutation's changes to more genes than this are counted, and not listed. */
const CHANGES_LISTED = 12;

/** @param {Pair} pair */
const isMutated = ({ children }) => children.some(({ flipped }) => flipped.length > 0);

/** @type {(scene: Scene) => number} The pair that the visitor chose, or else the first that has most to show. */
function pairOf({ lesson: { pair }, generation }) {
  if (pair && Number(pair) < generation.pairs.length) return Number(pair);
  const interest = generation.pairs.map((it) => {
    const [[one], [other]] = [childrenOf(generation, it), childrenOf(generation, { ...it, swapped: null })];
    return Number(it.swapped !== null) + 2 * Number(one.crossed !== other.crossed) + 4 * Number(isMutated(it));
  });
  return interest.indexOf(Math.max(...interest));
}

/** @type {(scene: Scene) => Content} */
function chooser(scene) {
  const { pairs } = scene.generation;
  const options = pairs.map((pair, index) => {
    const changes = [pair.swapped && "crossed", isMutated(pair) && "mutated"].filter(Boolean).join(", ") || "copied";
    return [`${index}`, `#${pair.parents[0].index} and #${pair.parents[1].index}, ${changes}`];
  });
  return select(`Look at a pair (${pairs.length} in all)`, `${pairOf(scene)}`, options, (value) => scene.act.setLesson("pair", value));
}

/** @type {(scene: Scene, pair: number, parent: number) => Content} The wheel as it stood for this spin, turned so that the winner is under the pointer. */
function wheel(scene, pair, parent) {
  const { generation } = scene;
  const [winner, shares] = [generation.pairs[pair].parents[parent].index, wheelShares(generation, pair, parent)];
  const [total, order] = [shares.reduce((sum, share) => sum + share), ranking(generation).filter((index) => shares[index] > 0)];
  const point = (/** @type {number} */ share, /** @type {number} */ radius) => [Math.sin, (/** @type {number} */ it) => -Math.cos(it)].map((of) => (radius * of((2 * Math.PI * share) / total)).toFixed(2)).join(" ");
  let start = -order.slice(0, order.indexOf(winner)).reduce((sum, index) => sum + shares[index], shares[winner] / 2);
  const slices = order.map((index, rank) => {
    const [from, radius] = [start, index === winner ? 52 : 46];
    start += shares[index];
    // Two arcs can also make a whole circle.
    const arcs = [(from + start) / 2, start].map((end) => `A${radius} ${radius} 0 0 1 ${point(end, radius)}`).join("");
    return h("path", { class: index === winner ? SIDES[parent] : rank % 2 ? "odd" : "even", d: `M0 0L${point(from, radius)}${arcs}Z` });
  });
  return h("figure.draw", {},
    h("svg.wheel", { role: "img", viewBox: "-54 -64 108 118", "aria-label": `A wheel of ${many(order.length, "slice")}` }, slices, h("path.pointer", { d: "M0-53l-5-10h10z" })),
    h("figcaption", {}, `Spin ${parent + 1} stops at #${winner}, which has ${percent(shares[winner] / total)} of the wheel. The widest slice has ${percent(Math.max(...shares) / total)}.`),
    individualCard(scene, winner, SIDES[parent]),
  );
}

/** @type {(scene: Scene) => Content} */
export function selectionView(scene) {
  const [pair, { selection, population }] = [pairOf(scene), scene.lesson];
  const other = population === FEW ? NO_LESSON.population : FEW;
  const { parents } = scene.generation.pairs[pair];
  const draws = parents.map(({ index, entrants }, parent) => (entrants
    ? h("figure.draw.wide", {},
      h("figcaption", {}, `#${index} wins tournament ${parent + 1}.`),
      h("div.row", {}, entrants.map((entrant) => individualCard(scene, entrant, entrant === index && SIDES[parent]))),
    )
    : wheel(scene, pair, parent)));
  return part("selection", "Chance picks the parents, and favours the fit",
    selection === "tournament"
      ? p(`For each parent, ${parents[0].entrants?.length} individuals are drawn at random, and the fittest of them wins. This is `, term("tournament selection"), ".")
      : p("Each individual starts with a slice of a wheel: the fitter it is, the wider. The wheel is spun once for each parent. This is ", term("roulette selection"), "."),
    h("div.draws", {}, draws),
    selection !== "tournament" && button(`See the wheel of ${other} individuals`, () => scene.act.setLesson("population", other), { key: "population", class: "quiet" }),
    note("Each individual is shown with its best board and its fitness. Nobody is paired with itself.", selection === "depleting" && " Each win shrinks the winner’s slice, so that a few cannot be the parents of all. If no slice is left, all have the same chance."),
    chooser(scene),
  );
}

/** @type {(name: string, genome: string, kindOf: (bit: number) => string) => Content} Neighbouring bits of one kind share an element. */
function bits(name, genome, kindOf) {
  const starts = [...Array(genome.length).keys()].filter((bit) => bit === 0 || kindOf(bit) !== kindOf(bit - 1));
  const runs = starts.map((start, index) => h(kindOf(start).includes("changed") ? "mark" : "span", { class: kindOf(start) }, genome.slice(start, starts[index + 1])));
  return h("div", {}, h("h4", {}, name), h("p.bits", {}, runs));
}

/** @type {(pair: Pair, bit: number) => boolean} */
const isSwapped = ({ swapped }, bit) => swapped !== null && swapped[0] <= bit && bit < swapped[1];

/** @type {(scene: Scene) => Content} */
export function crossoverView(scene) {
  const { generation, lesson } = scene;
  const pair = generation.pairs[pairOf(scene)];
  const [{ parents, swapped }, children] = [pair, childrenOf(generation, pair)];
  const kindOf = (/** @type {number} */ own, /** @type {number} */ lent) => (/** @type {number} */ bit) => (isSwapped(pair, bit) ? `${SIDES[lent]} changed` : SIDES[own]);
  const segment = swapped && (swapped[1] - swapped[0] > 1 ? `bits ${swapped[0] + 1} to ${swapped[1]}` : `bit ${swapped[1]}`);
  return part("crossover", segment ? `The children swap ${segment}` : "This pair is not crossed",
    p("Two children start as copies of the parents. With a chance of ", percent(Number(lesson.crossover)), " they swap a random segment, in the hope of joining the good parts of both. This is ", term("crossover"), "."),
    parents.map(({ index }, side) => bits(`Parent #${index}`, generation.individuals[index].genome, kindOf(side, side))),
    children.map(({ crossed }, side) => bits(`Child ${side + 1}`, crossed, kindOf(side, 1 - side))),
    note(`Pairs that are crossed in this generation: ${generation.pairs.filter((it) => it.swapped).length} of ${generation.pairs.length}.`),
    chooser(scene),
  );
}

/** @type {(before: string, after: string) => string} */
function changedMoves(...genomes) {
  const [before, after] = genomes.map((genome) => (genome.match(/../g) ?? []).map((gene) => ARROWS[GENES[Number.parseInt(gene, 2)]]));
  const changes = [...before.keys()].filter((place) => before[place] !== after[place]);
  if (changes.length > CHANGES_LISTED) return `That changes ${changes.length} moves.`;
  return `That changes ${changes.map((place) => `gene ${place + 1} from ${before[place]} to ${after[place]}`).join(", ")}.`;
}

/** @type {(scene: Scene) => Content} */
export function mutationView(scene) {
  const { generation, offspring, lesson } = scene;
  const pair = generation.pairs[pairOf(scene)];
  const children = childrenOf(generation, pair).map(({ crossed, mutated }, side) => {
    const { flipped, runs, index } = pair.children[side];
    const kindOf = (/** @type {number} */ bit) => (flipped.includes(bit) ? "flipped changed" : SIDES[isSwapped(pair, bit) ? 1 - side : side]);
    const fitness = index !== null && offspring ? `, with a fitness of ${offspring.individuals[index].fitness}` : "";
    const name = `Child ${side + 1}`;
    return h("div.child.stack", {},
      flipped.length > 0
        ? [bits(`${name}, before`, crossed, kindOf), bits(`${name}, with ${many(flipped.length, "bit")} flipped`, mutated, kindOf), p(changedMoves(crossed, mutated))]
        : bits(`${name} ${runs ? "is mutated, but by chance no bit changes" : "is not mutated"}`, mutated, kindOf),
      p(index === null ? "The next generation is full without it." : `It becomes #${index} of the next generation${fitness}.`),
    );
  });
  return part("mutation", "Now and then, some bits flip",
    p("With a chance of ", percent(Number(lesson.mutation)), ", a child has a short run of its bits flipped, and in later generations several runs. This is ", term("mutation"), ". It can bring in moves that neither parent had."),
    children,
    note(`The parents had a fitness of ${pair.parents.map(({ index }) => generation.individuals[index].fitness).join(" and ")}. A child is often no better, but selection favours those that are.`),
    chooser(scene),
  );
}
