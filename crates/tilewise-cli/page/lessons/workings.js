// The sums behind the solver's numbers, tile by tile. They decide nothing, and the tests hold them to the solver's own totals.

import { namedCells } from "../state/goals.js";
import { offsetOf } from "../state/moves.js";
import { blankOf } from "../state/text.js";

/** @import { LessonBoard } from "../state/lesson.js" */
/** @import { Generation, Individual, Pair } from "../state/routes.js" */

/** @type {(cell: number, width: number) => number[]} The row and the column. */
const placeOf = (cell, width) => [Math.floor(cell / width), cell % width];

/** @type {(one: number, other: number, width: number) => number[]} The rows and the columns between two cells. */
export const apart = (one, other, width) => placeOf(one, width).map((line, axis) => Math.abs(line - placeOf(other, width)[axis]));

/** @type {(board: LessonBoard, cells: string[], heuristic: string) => number[]} Each cell's part of h, without conflicts. */
export function estimateParts({ width, goalCells }, cells, heuristic) {
  return cells.map((label, cell) => {
    const [rows, columns] = label === blankOf(cells) ? [0, 0] : apart(cell, goalCells.indexOf(label), width);
    return heuristic === "misplaced" ? Math.sign(rows + columns) : rows + columns;
  });
}

/**
 * The rows and columns whose own tiles are out of order. The longest run of them that is in order may stay, and the others must leave.
 * @type {(board: LessonBoard, cells: string[]) => {line: string, own: number[], leaving: number[]}[]}
 */
export function conflicts({ width, goalCells }, cells) {
  const homeOf = (/** @type {number} */ cell) => goalCells.indexOf(cells[cell]);
  const tiles = [...cells.keys()].filter((cell) => cells[cell] !== blankOf(cells));
  const lines = [cells.length / width, width].flatMap((count, axis) => Array.from({ length: count }, (_, line) => {
    const own = tiles.filter((cell) => [cell, homeOf(cell)].every((it) => placeOf(it, width)[axis] === line));
    const ordered = [/** @type {number[]} */ ([])];
    for (const cell of own) ordered.push(...ordered.filter((run) => run.every((before) => homeOf(before) < homeOf(cell))).map((run) => [...run, cell]));
    const staying = ordered.reduce((longest, run) => (run.length > longest.length ? run : longest));
    return { line: `${["row", "column"][axis]} ${line + 1}`, own, leaving: own.filter((cell) => !staying.includes(cell)) };
  }));
  return lines.filter(({ leaving }) => leaving.length > 0);
}

/** @type {(cells: string[], one: number, other: number) => string[]} */
const exchanged = (cells, one, other) => cells.map((label, cell) => (cell === one ? cells[other] : cell === other ? cells[one] : label));

/** @type {(board: LessonBoard) => {cells: string[], swapped: number[]}[]} Swaps that each put one more cell right, with the board after each. */
export function sortingSwaps({ cells, goalCells }) {
  const swaps = [];
  for (const [cell, wanted] of goalCells.entries()) {
    const from = cells.indexOf(wanted);
    if (from !== cell) swaps.push({ cells: (cells = exchanged(cells, cell, from)), swapped: [cell, from] });
  }
  return swaps;
}

/** @type {(board: LessonBoard, cells: string[]) => number[]} Each cell's part of the fitness. The lowest tile is worth most. */
export function fitnessParts({ width, goalCells }, cells) {
  const numbered = namedCells("blank-first", cells, width);
  return cells.map((label, cell) => (label === goalCells[cell] && label !== numbered[0] ? 10 * (cells.length + 1 - numbered.indexOf(label)) : 0));
}

/** @type {(board: LessonBoard, individual: Individual) => {genes: number, cells: string[]}[]} The start, and the board after each gene that moved a tile. */
export function walkOf({ cells, width }, { moves, skipped, solves, best_after }) {
  const walk = [{ genes: 0, cells }];
  for (const [place, move] of Array.from(solves ? moves.slice(0, best_after) : moves).entries()) {
    const gap = cells.indexOf(blankOf(cells));
    if (!skipped.includes(place)) walk.push({ genes: place + 1, cells: (cells = exchanged(cells, gap, gap + offsetOf(move, width))) });
  }
  return walk;
}

/** @type {(board: LessonBoard, individual: Individual) => string[]} The board that gives an individual its fitness. */
export const bestBoard = (board, individual) => walkOf(board, individual).find(({ genes }) => genes === individual.best_after)?.cells ?? board.cells;

/** @type {(generation: Generation) => number[]} The fittest first. Among equals, children go before the elite of the generation before. */
export const ranking = ({ individuals }) => [...individuals.keys()].sort((one, other) => individuals[other].fitness - individuals[one].fitness || other - one);

/** @type {(generation: Generation, pair: number, parent: number) => number[]} Each individual's share of the wheel when this parent was drawn. The mate has none, and where no share is left, the others have equal ones. */
export function wheelShares({ individuals, pairs }, pair, parent) {
  const shares = individuals.map(({ fitness }) => fitness);
  for (const { index, share_left } of pairs.slice(0, pair).flatMap(({ parents }) => parents)) shares[index] = share_left ?? 0;
  const mate = parent === 1 ? pairs[pair].parents[0].index : undefined;
  const isEmpty = shares.every((share, index) => share === 0 || index === mate);
  return shares.map((share, index) => (index === mate ? 0 : isEmpty ? 1 : share));
}

/** @type {(generation: Generation, pair: Pair) => {crossed: string, mutated: string}[]} The bits of the two children, after each change. */
export function childrenOf({ individuals }, { parents, swapped, children }) {
  const [genomes, [from, to]] = [parents.map(({ index }) => individuals[index].genome), swapped ?? [0, 0]];
  return children.map(({ flipped }, child) => {
    const crossed = genomes[child].slice(0, from) + genomes[1 - child].slice(from, to) + genomes[child].slice(to);
    return { crossed, mutated: [...crossed].map((bit, place) => (flipped.includes(place) ? 1 - Number(bit) : bit)).join("") };
  });
}
