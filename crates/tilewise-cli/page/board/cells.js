// What the cells of a `Board` or a goal stand for. It follows the solver's reader, for rows only.

import { TilewiseError } from "./error.js";

/** @typedef {number | string | null} Cell */

/**
 * A tile's rank from 1, whatever its name, or one of the three constants below.
 * @typedef {number} Piece
 */
export const [BLANK, WALL, ANY] = [0, -1, -2];

/** @typedef {readonly (readonly Cell[])[]} Rows */

const MAX_SIDE = 1000;
const BLANK_SIGN = /^(?:[_.*#-]*|[x_.*#-]{2,}|-1|blank|empty|nil|null|none)$/;

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<any>}
 */
export const isList = (value) => typeof value === "object" && value !== null && "length" in value;

/** @param {unknown} value */
export const shown = (value) => (typeof value === "string" ? JSON.stringify(value) : isList(value) ? "an array" : String(value)).slice(0, 40);

/** A cell as lower-case text. Anything that can be no cell gives `!`. */
const wordOf = (/** @type {unknown} */ cell) =>
  typeof cell === "string" ? cell.trim().toLowerCase() : typeof cell === "number" || cell === null ? String(cell) : "!";

/** @type {<T>(cells: T[], width: number) => T[][]} */
const inRows = (cells, width) => Array.from({ length: Math.ceil(cells.length / width) }, (_, row) => cells.slice(row * width, (row + 1) * width));

/**
 * Rows from text as the package writes it: `1 2/0 3`, or for a single row or column `3x1:1 0 2`.
 * @param {string} text
 * @param {number} [width] The width to assume if the text shows no rows.
 * @returns {Cell[][]}
 */
function rowsOfText(text, width) {
  const [size = "", columns, height] = /^\s*([1-9]\d*)x(\d+):/.exec(text) ?? [];
  const cellsOf = (/** @type {string} */ line) => (line.match(/[^\s,]+/g) ?? []).map((word) => (/^-?\d+$/.test(word) ? Number(word) : word));
  const rows = text.slice(size.length).split(/[/\r\n]/).map(cellsOf).filter((row) => row.length > 0);
  const cells = rows.flat();
  // The solver reads one line, and one cell a line, as a square.
  const showsRows = rows.length !== 1 && (cells.length !== rows.length || !Number.isInteger(Math.sqrt(cells.length)));
  if (size && (cells.length !== Number(columns) * Number(height) || (showsRows && rows.length !== Number(height)))) {
    throw new TilewiseError(`the cells after ${size.trim()} do not have that size`, "wrong-size");
  }
  if (showsRows || cells.length === 0) return rows;
  if (size || width) return inRows(cells, Number(columns ?? width));
  throw new TilewiseError(`${shown(text)} does not show its rows: write them as in "1 2/0 3", or give an array of rows`, "unclear-shape");
}

/**
 * A frozen copy of the rows that `given` holds, which must make a rectangle.
 * @param {unknown} given Rows, text, or an object with `rows`.
 * @param {number} [width] With this, the cells need not be in rows.
 * @returns {Rows}
 */
export function rowsOf(given, width) {
  const list = typeof given === "string" ? rowsOfText(given, width) : isList(given) ? given : Object(given).rows;
  if (!isList(list)) throw new TilewiseError(`a board is an array of rows, not ${shown(given)}`, "malformed");
  const items = Array.from(list);
  const rows = width && !items.some(isList) ? inRows(items, width) : items;
  const stray = rows.findIndex((row) => !isList(row));
  if (stray >= 0) throw new TilewiseError(`a board is an array of rows, but row ${stray + 1} is ${shown(rows[stray])}`, "unclear-shape");
  const odd = rows.findIndex((row) => row.length !== rows[0].length);
  if (odd >= 0) throw new TilewiseError(`the rows differ in length: row 1 has ${rows[0].length} and row ${odd + 1} has ${rows[odd].length}`, "wrong-size");
  if (!rows[0]?.length) throw new TilewiseError("there is no board", "no-board");
  if (Math.max(rows.length, rows[0].length) > MAX_SIDE) {
    throw new TilewiseError(`each side must be from 1 to ${MAX_SIDE}, not ${rows[0].length}x${rows.length}`, "too-large");
  }
  return Object.freeze(rows.map((row) => Object.freeze(Array.from(row))));
}

/** How one board names its pieces. That depends on all its cells, since `0`, `x` and `b` may be tiles or blanks. */
export class Naming {
  /** Whether `0` is a tile. */
  isFromZero;
  #isLettered;
  /** The letters that stand for the blank. */
  #blanks;

  /** @param {Rows} rows */
  constructor(rows) {
    const words = rows.flat().map(wordOf);
    const all = [...new Set(words)];
    const zeros = words.filter((word) => word === "0").length;
    const letters = all.filter((word) => /^[a-z]$/.test(word));
    const hasSign = all.some((word) => BLANK_SIGN.test(word));
    const hasBlank = hasSign || zeros > 0;
    const isXinAlphabet = letters.includes("x") && letters.length > 1 && (hasBlank || letters.includes("y") || letters.includes("z"));
    // A partial goal may name too few tiles to show that, so there a capital X is a tile.
    const isXaTile = isXinAlphabet || (all.includes("?") && rows.some((row) => row.includes("X")));
    this.#isLettered = !all.some((word) => /^[1-9]/.test(word)) && letters.some((letter) => letter !== "x" || isXaTile);
    const isBorE = !hasBlank && !this.#isLettered && letters.length === 1 && "be".includes(letters[0]);
    this.#blanks = isBorE ? ["x", letters[0]] : isXaTile ? [] : ["x"];
    const hasOtherBlank = hasSign || (letters.includes("x") && !isXaTile);
    if (zeros > 1 && hasOtherBlank) {
      throw new TilewiseError("the blank is written in two ways, since 0 is no tile: count from 1", "repeated-tile");
    }
    this.isFromZero = zeros === 1 && hasOtherBlank;
  }

  /**
   * @param {unknown} cell
   * @returns {Piece | undefined}
   */
  pieceOf(cell) {
    if (typeof cell === "number" && Number.isSafeInteger(cell) && cell >= 0) return cell + Number(this.isFromZero);
    const word = wordOf(cell);
    if (/^\d{1,15}$/.test(word)) return this.pieceOf(Number(word));
    if (BLANK_SIGN.test(word) || this.#blanks.includes(word)) return BLANK;
    if (!/^[a-z]$/.test(word)) return word === "=" ? WALL : word === "?" ? ANY : undefined;
    // Among letters A is 1, and among digits it is 10.
    return this.#isLettered ? Number.parseInt(word, 36) - 9 : this.pieceOf(Number.parseInt(word, 36));
  }

  /**
   * The piece on each cell, row by row. It fails for a cell that holds none.
   * @param {Rows} rows
   * @param {boolean} [isGoal] Only a goal may have `?`.
   * @returns {Piece[]}
   */
  piecesOf(rows, isGoal) {
    return rows.flat().map((cell, index) => {
      const piece = this.pieceOf(cell);
      if (piece !== undefined && (piece !== ANY || isGoal)) return piece;
      const cause = piece === ANY ? "which only a goal can have" : "which is not a tile: write a whole number or a letter";
      throw new TilewiseError(`${placeOf(index, rows[0].length)} holds ${shown(cell)}, ${cause}`, "not-a-tile");
    });
  }

  /**
   * The cell as the solver writes it.
   * @param {Cell} cell
   */
  textOf(cell) {
    return this.pieceOf(cell) !== BLANK ? String(cell).trim() : this.isFromZero ? "-1" : "0";
  }
}

/** @type {(cell: number, width: number) => string} Counted from 1, as in the solver's messages. */
export const placeOf = (cell, width) => `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
