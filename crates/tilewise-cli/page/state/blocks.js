// The rules of blocks and cars. A board is a list of labels, row by row, and the cells with one label are one rigid piece.

import { moverOf, singles, wayOf } from "./moves.js";
import { EMPTY, OPEN, WALL } from "./text.js";

/** @import { Kind, Metric } from "./state.js" */

/** @typedef {{width: number, kind: Kind}} Rules */

/** @typedef {[across: number, down: number]} Shift */

/** The solver takes no larger board of blocks or cars. */
export const MOST_CELLS = 128;

/** @type {Record<string, Shift>} */
const SHIFTS = { d: [0, 1], l: [-1, 0], r: [1, 0], u: [0, -1] };

/** @type {(label: string | undefined) => boolean} */
export const isPiece = (label) => label !== undefined && label !== EMPTY && label !== WALL && label !== OPEN;

/** @type {(cells: string[]) => string[]} The labels of the pieces, in the order of their first cells. */
export const piecesIn = (cells) => [...new Set(cells.filter(isPiece))];

/** @type {(cells: string[], label: string) => number[]} */
export const placesOf = (cells, label) => [...cells.keys()].filter((cell) => cells[cell] === label);

/** @type {(from: number, to: number, width: number) => Shift} */
export const shiftBetween = (from, to, width) => [(to % width) - (from % width), Math.floor(to / width) - Math.floor(from / width)];

/** @type {(one: number, other: number, width: number) => number} The steps between two cells. */
export const distance = (one, other, width) => shiftBetween(one, other, width).reduce((sum, part) => sum + Math.abs(part), 0);

/** @type {(places: number[], width: number) => {left: number, top: number, columns: number, rows: number}} The rectangle round these cells. */
export function boundsOf(places, width) {
  const [columns, rows] = [places.map((cell) => cell % width), places.map((cell) => Math.floor(cell / width))];
  const [left, top] = [Math.min(...columns), Math.min(...rows)];
  return { left, top, columns: Math.max(...columns) - left + 1, rows: Math.max(...rows) - top + 1 };
}

/**
 * The board after a piece is lifted and put down elsewhere. It is null unless the piece lands on empty cells.
 * @type {(cells: string[], width: number, label: string, shift: Shift) => string[] | null}
 */
export function shifted(cells, width, label, [across, down]) {
  const after = cells.map((other) => (other === label ? EMPTY : other));
  for (const cell of placesOf(cells, label)) {
    const [column, to] = [(cell % width) + across, cell + across + down * width];
    if (column < 0 || column >= width || after[to] !== EMPTY) return null;
    after[to] = label;
  }
  return after;
}

/**
 * The board after a single move, or null if that is not possible.
 * @type {(rules: Rules, cells: string[], move: string) => string[] | null}
 */
export function slid({ width, kind }, cells, move) {
  const [label, shift] = [moverOf(move), SHIFTS[wayOf(move)]];
  if (!cells.includes(label)) return null;
  const { columns, rows } = boundsOf(placesOf(cells, label), width);
  return kind === "cars" && (shift[0] ? columns : rows) === 1 ? null : shifted(cells, width, label, shift);
}

/**
 * Makes the moves up to the first that is not possible.
 * @type {(rules: Rules, cells: string[], moves: string) => {cells: string[], made: string}}
 */
export function replayed(rules, cells, moves) {
  let made = "";
  for (const move of singles(moves)) {
    const after = slid(rules, cells, move);
    if (!after) break;
    [cells, made] = [after, made + move];
  }
  return { cells, made };
}

/**
 * Every place to which one piece can slide while the others stand still, by its first cell there, and the nearest first.
 * A breadth-first search gives each the way with the fewest straight slides, or where cells are counted the fewest cells.
 * @type {(rules: Rules & {metric: Metric}, cells: string[], label: string) => Map<number, {cells: string[], moves: string}>}
 */
export function routesOf(rules, cells, label) {
  const routes = new Map([[cells.indexOf(label), { cells, moves: "" }]]);
  for (const route of routes.values()) {
    for (const move of Object.keys(SHIFTS).map((way) => `${label}:${way}`)) {
      let [after, moves] = [slid(rules, route.cells, move), route.moves + move];
      while (after) {
        if (!routes.has(after.indexOf(label))) routes.set(after.indexOf(label), { cells: after, moves });
        [after, moves] = [rules.metric === "single" ? null : slid(rules, after, move), moves + move];
      }
    }
  }
  return routes;
}

/** @type {<T>(items: T[], measure: (item: T) => number) => T} The first of the items with the least measure. There must be one. */
export const least = (items, measure) => items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
