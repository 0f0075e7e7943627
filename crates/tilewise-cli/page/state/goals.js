// The cells of goals, for drawing and editing them. Whether a board can reach one is for the solver to say.

import { Naming, rowsOf } from "../board/cells.js";
import { TilewiseError } from "../board/error.js";
import { spiral } from "../board/goals.js";
import { blankOf, OPEN, readPlain, WALL, write } from "./text.js";

/** @type {Record<string, string>} The goals that leave each tile several cells, and what may vary in them. */
export const LOOSE = {
  rows: "each row in any order",
  columns: "each column in any order",
  fringe: "each fringe in any order: the top row with the left column, and so on inwards",
};

/** @param {string} goal */
export const isNamed = (goal) => ["standard", "blank-first", "snail", ...Object.keys(LOOSE)].includes(goal);

/** @type {Record<string, (row: number, column: number) => boolean>} The common partial goals, by the cells that they ask for. */
export const PARTS = {
  "Top row": (row) => row < 1,
  "Top two rows": (row) => row < 2,
  "Top and left": (row, column) => row < 1 || column < 1,
};

/** @type {(label: string) => number} */
export const rankOf = (label) => Number.parseInt(label, /^\d+$/.test(label) ? 10 : 36);

/**
 * The cells of a named goal for these pieces. The walls stay where they are.
 * @type {(name: string, labels: string[], width: number) => string[]}
 */
export function namedCells(name, labels, width) {
  const blank = blankOf(labels);
  const tiles = labels.filter((label) => label !== WALL && label !== blank).sort((one, other) => rankOf(one) - rankOf(other));
  const order = name === "blank-first" ? [blank, ...tiles] : tiles;
  const homes = (name === "snail" ? spiral(width, labels.length / width) : [...labels.keys()]).filter((cell) => labels[cell] !== WALL);
  return labels.map((label, cell) => (label === WALL ? WALL : (order[homes.indexOf(cell)] ?? blank)));
}

/**
 * The cells of a goal that is written out, or null unless it is a grid of this size.
 * @type {(goal: string, width: number, height: number) => string[] | null}
 */
export function writtenCells(goal, width, height) {
  try {
    const rows = rowsOf(goal, width);
    const naming = new Naming(rows);
    naming.piecesOf(rows, true);
    return rows.length === height && rows[0].length === width ? rows.flat().map((cell) => naming.textOf(cell)) : null;
  } catch (error) {
    if (error instanceof TilewiseError) return null;
    throw error;
  }
}

/**
 * A whole set of pieces for a goal: each open cell gets the blank or a tile that the goal does not name.
 * @param {string[]} cells
 */
export function completed(cells) {
  const letter = cells.length <= 27 && !cells.some((label) => /^[1-9]/.test(label)) && cells.find((label) => /^[a-z]$/i.test(label));
  const first = letter && letter === letter.toLowerCase() ? "a" : "A";
  const names = cells.map((_, cell) => (letter ? String.fromCharCode(first.charCodeAt(0) + cell) : String(cell + 1)));
  const spare = names.filter((name, cell) => cells[cell] !== WALL && !cells.includes(name));
  const blankCell = cells.includes(blankOf(cells)) ? -1 : cells.lastIndexOf(OPEN);
  return cells.map((label, cell) => (label !== OPEN ? label : cell === blankCell ? "0" : (spare.shift() ?? OPEN)));
}

/**
 * The cells of a half-copied board that show what kind of puzzle it is: its walls, and its letters unless it also has numbers.
 * All others are open. An x shows nothing, since it may be the blank.
 * @param {string[]} labels
 */
export function wallsAndLetters(labels) {
  const hasNumbers = labels.some((label) => /^[1-9]/.test(label));
  return labels.map((label) => (label === WALL || (!hasNumbers && /^[a-wyz]$/i.test(label)) ? label : OPEN));
}

/**
 * One of the common partial goals, written out for these pieces.
 * @type {(part: string, labels: string[], width: number) => string}
 */
export function partialGoal(part, labels, width) {
  const isAsked = (/** @type {number} */ cell) => PARTS[part](Math.floor(cell / width), cell % width);
  return write(namedCells("standard", labels, width).map((label, cell) => (isAsked(cell) || label === WALL ? label : OPEN)), width);
}

/** @type {(goal: string) => boolean} Whether it is one of the common partial goals, for a board of any size. */
export function isPart(goal) {
  const grid = readPlain(goal, "");
  return grid !== null && grid.cells.includes(OPEN) && Object.keys(PARTS).some((part) => goal === partialGoal(part, completed(grid.cells), grid.width));
}

/**
 * The goal's cells after `sign` is put on one of them, or is taken off it. It is null where that cannot be done.
 * @param {string[]} cells
 * @param {number} cell
 * @param {string} sign
 * @param {string[]} pieces Those of the board.
 */
export function toggled(cells, cell, sign, pieces) {
  const withLabel = (/** @type {string} */ label) => cells.map((other, index) => (index === cell ? label : other));
  if (cells[cell] === (sign === WALL ? blankOf(cells) : WALL)) return null;
  if (cells[cell] !== sign) return withLabel(sign);
  if (sign === WALL) return withLabel(cells.includes(OPEN) ? OPEN : completed(withLabel(OPEN))[cell]);
  const [spare, usual] = [without(pieces, cells), namedCells("standard", pieces, pieces.length)[cell]];
  return withLabel(spare.includes(usual) ? usual : (spare[0] ?? OPEN));
}

/**
 * The pieces that are left when one is taken away for each of the `used`.
 * @type {(pieces: string[], used: string[]) => string[]}
 */
export function without(pieces, used) {
  const left = [...pieces];
  for (const label of used) if (left.includes(label)) left.splice(left.indexOf(label), 1);
  return left;
}
