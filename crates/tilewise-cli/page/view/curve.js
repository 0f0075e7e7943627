// The genetic method's fitness by generation, as a line chart.

import { h } from "./dom.js";

/** @import { Point } from "../state/routes.js" */

const [WIDTH, HEIGHT] = [340, 200];
const MARGIN = { left: 54, right: 14, top: 18, bottom: 38 };

/**
 * Round values from at most `least` to at least `most`.
 * @param {number} least
 * @param {number} most
 * @param {number} finest The smallest step that makes sense.
 */
function ticks(least, most, finest) {
  const rough = Math.max((most - least) / 5 || 1, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(9)));
}

/**
 * Maps the span of `marks` to the pixels from `start` to `end`.
 * @param {number[]} marks
 * @param {number} start
 * @param {number} end
 * @returns {(value: number) => number}
 */
function scale(marks, start, end) {
  const [least, most] = [marks[0], marks[marks.length - 1]];
  return (value) => start + ((value - least) / (most - least)) * (end - start);
}

/** @type {(cells: number) => number} For the classic preset: tile 1 is worth ten times the cells, and each next tile ten less. */
export const goalFitness = (cells) => 5 * cells * (cells + 1) - 10;

/**
 * @param {Point[]} curve At least one point.
 * @param {number} goal The fitness of an individual that reaches the goal.
 * @param {number} [now] A generation to mark.
 */
export function curveView(curve, goal, now) {
  const [first, last] = [curve[0], curve[curve.length - 1]];
  const values = [goal, ...curve.flatMap((point) => [point.best_fitness, point.mean_fitness])];
  const levels = ticks(Math.min(...values), Math.max(...values), 0);
  const generations = ticks(0, last.generation, 1);
  const x = scale(generations, MARGIN.left, WIDTH - MARGIN.right);
  const y = scale(levels, HEIGHT - MARGIN.bottom, MARGIN.top);
  const [from, to] = [first, last].map((point) => Number(point.best_fitness.toPrecision(4)));
  const label = `The best fitness goes from ${from} to ${to} in ${last.generation} generations. The goal has ${goal}.`;
  const line = (/** @type {"mean" | "best"} */ name) => {
    const points = curve.map((point) => `${x(point.generation)} ${y(point[`${name}_fitness`])}`);
    // The first point comes twice, so that a single generation shows as a dot.
    return h(`path.${name}`, { d: `M${points[0]}L${points.join("L")}` });
  };
  return h("figure#chart", {},
    h("figcaption", {}, "Fitness by generation", h("span.best", {}, "best"), h("span.mean", {}, "mean")),
    h("svg#curve", { role: "img", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-label": label },
      levels.map((level) => [
        h("line", { x1: MARGIN.left, x2: WIDTH - MARGIN.right, y1: y(level), y2: y(level) }),
        h("text", { x: MARGIN.left - 8, y: y(level) + 4, "text-anchor": "end" }, level),
      ]),
      generations.map((generation) => h("text", { x: x(generation), y: HEIGHT - 22, "text-anchor": "middle" }, generation)),
      h("text", { x: (WIDTH + MARGIN.left - MARGIN.right) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, "Generation"),
      h("text", { transform: `translate(11 ${(HEIGHT + MARGIN.top - MARGIN.bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, "Fitness"),
      h("line.goal", { x1: MARGIN.left, x2: WIDTH - MARGIN.right, y1: y(goal), y2: y(goal) }),
      h("text.goal", { x: WIDTH - MARGIN.right, y: y(goal) - 6, "text-anchor": "end" }, `the goal: ${goal}`),
      now !== undefined && h("line.now", { x1: x(now), x2: x(now), y1: y(goal), y2: HEIGHT - MARGIN.bottom }),
      line("mean"),
      line("best"),
    ),
    h("p.note", {}, "Fitness is how good a sequence of moves looks: higher is better. The lines show the best of each generation and the mean of all.", now !== undefined && " The upright line is where you are."),
  );
}
