// Whether a `Board` is at a goal. The rules are the solver's, and a test compares the two.

import { ANY, BLANK, Naming, placeOf, rowsOf, WALL } from "./cells.js";
import { TilewiseError } from "./error.js";

/** @import { Piece, Rows } from "./cells.js" */

/**
 * For the goals that ask less than the standard one: what a piece's cell must have in common with its home.
 * @type {Record<string, (row: number, column: number) => unknown>}
 */
const REGIONS = {
  rows: (row) => row,
  columns: (_, column) => column,
  fringe: Math.min,
};
const NAMES = ["standard", "blank-first", "snail", ...Object.keys(REGIONS)];

/**
 * @param {Rows} rows
 * @param {Naming} naming
 * @param {unknown} goal A name, or a goal that is written out.
 */
export function isAtGoal(rows, naming, goal) {
  const name = typeof goal === "string" ? goal.trim().toLowerCase() : "";
  if (NAMES.includes(name)) return isAtNamed(rows, naming, name);
  if (/^[a-z][a-z_-]{2,}$/.test(name)) throw new TilewiseError(`unknown goal "${name}": choose from ${NAMES.join(", ")}`, "bad-option");
  return isAtWritten(rows, naming, rowsOf(goal, rows[0].length));
}

/** @type {(rows: Rows, naming: Naming, name: string) => boolean} */
function isAtNamed(rows, naming, name) {
  const [pieces, width] = [naming.piecesOf(rows), rows[0].length];
  const homes = (name === "snail" ? spiral(width, rows.length) : [...pieces.keys()]).filter((cell) => pieces[cell] !== WALL);
  const cells = [...homes].sort((one, other) => pieces[one] - pieces[other]);
  checkSequence(rows, pieces, cells);
  if (name !== "blank-first") cells.push(...cells.splice(0, 1));
  const regionOf = (/** @type {number} */ cell) => REGIONS[name]?.(Math.floor(cell / width), cell % width) ?? cell;
  return cells.every((cell, rank) => regionOf(cell) === regionOf(homes[rank]));
}

/**
 * A named goal needs one blank and each tile once. Only the numbers of the walls' cells may be missing.
 * @param {Rows} rows
 * @param {Piece[]} pieces
 * @param {number[]} cells The open cells, in the order of their pieces.
 */
function checkSequence(rows, pieces, cells) {
  const advice = "if that is meant, write out a goal with the same pieces";
  const named = (/** @type {number} */ cell) => (pieces[cell] === BLANK ? "the blank" : `tile ${rows.flat()[cell]}`);
  const repeated = cells.find((cell, rank) => rank > 0 && pieces[cell] === pieces[cells[rank - 1]]);
  if (repeated !== undefined) throw new TilewiseError(`${named(repeated)} appears more than once; ${advice}`, "repeated-tile");
  for (let rank = 1; rank < cells.length; rank += 1) {
    for (let missing = pieces[cells[rank - 1]] + 1; missing < pieces[cells[rank]]; missing += 1) {
      if (pieces[missing - 1] !== WALL) throw new TilewiseError(`the tile before ${named(cells[rank])} is missing; ${advice}`, "tile-out-of-range");
    }
  }
}

/** @type {(width: number, height: number) => number[]} The cells clockwise from the top left, inwards. */
export function spiral(width, height) {
  const cells = [];
  const steps = [1, width, -1, -width];
  for (let cell = -1, turn = 0, [length, next] = [width, height - 1]; length > 0; turn += 1, [length, next] = [next, length - 1]) {
    for (let count = 0; count < length; count += 1) cells.push((cell += steps[turn % 4]));
  }
  return cells;
}

/** @type {(rows: Rows, naming: Naming, goal: Rows) => boolean} */
function isAtWritten(rows, naming, goal) {
  const mismatch = (/** @type {string} */ cause) => new TilewiseError(cause, "goal-mismatch");
  const [size, goalSize] = [rows, goal].map((it) => `${it[0].length}x${it.length}`);
  if (size !== goalSize) throw mismatch(`the board is ${size} but the goal is ${goalSize}`);
  const goalNaming = new Naming(goal);
  const [pieces, wanted] = [naming.piecesOf(rows), goalNaming.piecesOf(goal, true)];
  // A whole permutation is clear in any names. Other numbers could be meant either way.
  if (naming.isFromZero !== goalNaming.isFromZero && new Set(wanted.filter((piece) => piece >= 0 && piece < wanted.length)).size < wanted.length) {
    throw mismatch("only one of the board and the goal shows that its tiles count from 0: write the tile 0 and the blank -1 in both, or count from 1");
  }
  const wall = pieces.findIndex((piece, cell) => (piece === WALL) !== (wanted[cell] === WALL));
  if (wall >= 0) throw mismatch(`only one of the board and the goal has a wall at ${placeOf(wall, rows[0].length)}`);
  /** @type {Map<Piece, number>} */
  const unused = new Map();
  for (const piece of pieces) unused.set(piece, (unused.get(piece) ?? 0) + 1);
  wanted.forEach((piece, cell) => {
    const count = unused.get(piece) ?? 0;
    if (piece !== ANY && count === 0) throw mismatch(`the goal has other pieces: the board has too few of ${goal.flat()[cell]}`);
    unused.set(piece, count - 1);
  });
  return wanted.every((piece, cell) => piece === ANY || piece === pieces[cell]);
}
