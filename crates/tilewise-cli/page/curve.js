// The genetic method's fitness by generation, as a line chart.

/** @import { Point } from "./api.js" */

const HEIGHT = 190;
const MARGIN = { left: 42, right: 12, top: 14, bottom: 22 };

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

/**
 * @param {SVGSVGElement} svg
 * @param {Point[]} curve At least one point.
 */
export function drawCurve(svg, curve) {
  /** @type {(tag: string, attributes: Record<string, string | number>, text?: number) => void} */
  const add = (tag, attributes, text) => {
    const element = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    element.textContent = text?.toString() ?? "";
  };
  const [first, last] = [curve[0], curve[curve.length - 1]];
  const values = curve.flatMap((point) => [point.best_fitness, point.mean_fitness]);
  const levels = ticks(Math.min(...values), Math.max(...values), 0);
  const generations = ticks(0, last.generation, 1);
  const width = svg.clientWidth;
  const x = scale(generations, MARGIN.left, width - MARGIN.right);
  const y = scale(levels, HEIGHT - MARGIN.bottom, MARGIN.top);

  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${width} ${HEIGHT}`);
  const [from, to] = [first, last].map((point) => Number(point.best_fitness.toPrecision(4)));
  const span = `${last.generation} generations`;
  svg.setAttribute("aria-label", `The best fitness goes from ${from} to ${to} in ${span}`);
  for (const level of levels) {
    add("line", { x1: MARGIN.left, x2: width - MARGIN.right, y1: y(level), y2: y(level) });
    add("text", { x: MARGIN.left - 8, y: y(level) + 4, "text-anchor": "end" }, level);
  }
  for (const generation of generations) {
    add("text", { x: x(generation), y: HEIGHT - 4, "text-anchor": "middle" }, generation);
  }
  for (const line of /** @type {const} */ (["mean", "best"])) {
    const points = curve.map((point) => `${x(point.generation)} ${y(point[`${line}_fitness`])}`);
    // The first point comes twice, so that a single generation shows as a dot.
    add("path", { class: line, d: `M${points[0]}L${points.join("L")}` });
  }
}
