// A board of blocks or cars that is being drawn, and what each brush does to it.

import { boundsOf, distance, isPiece, least, piecesIn, placesOf, shiftBetween, shifted } from "./blocks.js";
import { EMPTY, OPEN, WALL } from "./text.js";

/** @import { Rules } from "./blocks.js" */

/**
 * `homes` is the board's own goal. It names no piece while the usual goal holds.
 * @typedef {Rules & {cells: string[], homes: string[]}} Sketch
 */

/** The labels for new pieces lack X, o and x. A car called X would take the usual goal from A, and among cars an o or an x may be a sign. */
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz"];

/** @type {(cells: string[]) => string | undefined} A label that no piece has. Letters and long numbers do not mix. */
export function freshLabel(cells) {
  const isNumbered = cells.some((label) => /^\d/.test(label)) && !cells.some((label) => /^[a-z]/i.test(label));
  return (isNumbered ? cells.map((_, cell) => String(cell + 1)) : LETTERS).find((label) => !cells.includes(label));
}

/** @type {(cells: string[], places: number[], label: string) => string[]} */
const painted = (cells, places, label) => cells.map((other, cell) => (places.includes(cell) ? label : other));

/** @type {(path: number[], width: number) => number[]} A quick finger skips cells. This is its path with those put in. */
export function unbroken(path, width) {
  const all = path.slice(0, 1);
  for (const to of path) {
    for (let from; (from = all[all.length - 1]) !== to; ) {
      const [across, down] = shiftBetween(from, to, width);
      all.push(from + (Math.abs(across) >= Math.abs(down) ? Math.sign(across) : Math.sign(down) * width));
    }
  }
  return all;
}

/** @type {(sketch: Sketch, cells: string[]) => Sketch} A piece keeps its place in the goal while it has that shape and no wall is there. */
function withCells(sketch, cells) {
  const { homes, width } = sketch;
  const shapeIn = (/** @type {string[]} */ board, /** @type {string} */ label) => String(placesOf(board, label).map((cell, _, [first]) => shiftBetween(first, cell, width)));
  const kept = piecesIn(homes).filter((label) => shapeIn(homes, label) === shapeIn(cells, label) && placesOf(homes, label).every((cell) => cells[cell] !== WALL));
  return { ...sketch, cells, homes: homes.map((label) => (kept.includes(label) ? label : OPEN)) };
}

/** @type {(sketch: Sketch, label: string, cell: number) => boolean} Whether the piece would be whole with this cell, and a car straight. */
export function canGrow({ cells, width, kind }, label, cell) {
  const places = placesOf(cells, label);
  const { columns, rows } = boundsOf([...places, cell], width);
  return cells[cell] === EMPTY && places.some((other) => distance(cell, other, width) === 1) && (kind !== "cars" || Math.min(columns, rows) === 1);
}

/** @type {(sketch: Sketch, label: string, path: number[]) => Sketch} Gives the piece the empty cells of a path. A car runs straight towards its end. */
export function drawn(sketch, label, path) {
  const { width, kind } = sketch;
  const [across, down] = shiftBetween(path[0], path[path.length - 1], width);
  const [first, ...rest] = kind === "cars" ? unbroken([path[0], path[0] + (Math.abs(across) >= Math.abs(down) ? across : down * width)], width) : path;
  let cells = painted(sketch.cells, [first], label);
  for (const cell of rest) if (canGrow({ ...sketch, cells }, label, cell)) cells = painted(cells, [cell], label);
  return withCells(sketch, cells);
}

/**
 * The board with a piece put down where it fits, as near as can be to where its cell `from` lies on `to`.
 * @type {(cells: string[], width: number, from: number, to: number) => string[]}
 */
function putNear(cells, width, from, to) {
  const putOn = (/** @type {number} */ cell) => shifted(cells, width, cells[from], shiftBetween(from, cell, width));
  return putOn(least([...cells.keys()].filter(putOn), (cell) => distance(cell, to, width))) ?? cells;
}

/** @type {(sketch: Sketch, from: number, to: number) => Sketch} */
export const moved = (sketch, from, to) => withCells(sketch, putNear(sketch.cells, sketch.width, from, to));

/** @type {(sketch: Sketch, from: number, to: number) => Sketch} Gives the piece on `from` a place in the goal, which any other piece there loses. */
export function sentHome(sketch, from, to) {
  const { cells, homes, width } = sketch;
  const [label, alone] = [cells[from], cells.map((other) => (other === cells[from] || other === WALL ? other : EMPTY))];
  const places = placesOf(putNear(alone, width, from, to), label);
  const displaced = [label, ...places.map((cell) => homes[cell])];
  return { ...sketch, homes: painted(homes.map((other) => (displaced.includes(other) ? OPEN : other)), places, label) };
}

/** @type {(sketch: Sketch, path: number[]) => Sketch} A path that begins on a wall opens walls, and any other walls up empty cells. */
export function walled(sketch, path) {
  const [old, fresh] = sketch.cells[path[0]] === WALL ? [WALL, EMPTY] : [EMPTY, WALL];
  return withCells(sketch, painted(sketch.cells, path.filter((cell) => sketch.cells[cell] === old), fresh));
}

/** @type {(sketch: Sketch, path: number[]) => Sketch} */
export function erased(sketch, path) {
  const { cells } = sketch;
  return withCells(sketch, painted(cells, path.flatMap((cell) => (isPiece(cells[cell]) ? placesOf(cells, cells[cell]) : cell)), EMPTY));
}
