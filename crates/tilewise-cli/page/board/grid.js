// The cells behind a `Board`, and the rules by which tiles slide on them.

import { BLANK, Naming, placeOf, rowsOf, shown, WALL } from "./cells.js";
import { TilewiseError } from "./error.js";

/** @import { Rows } from "./cells.js" */

/**
 * The ways that a blank can go, in the solver's order: the letter, the change of row and of column, and the edge that stops it.
 * @type {[string, number, number, string][]}
 */
const WAYS = [["d", 1, 0, "bottom"], ["l", 0, -1, "left"], ["r", 0, 1, "right"], ["u", -1, 0, "top"]];

/**
 * The cell that a tile leaves and the one that it enters. Cells count from 0, row by row.
 * @typedef {[from: number, to: number]} Slide
 */

/** The cells of a board, which may be changed until a `Board` holds them. */
export class Grid {
  /**
   * @param {Rows} rows It shares these until it changes them.
   * @param {Naming} naming
   * @param {Iterable<number>} blanks
   */
  constructor(rows, naming, blanks) {
    this.rows = [...rows];
    this.naming = naming;
    this.blanks = new Set(blanks);
    this.width = rows[0].length;
  }

  /** It shares the rows, which must be frozen before either grid changes. */
  copy() {
    return new Grid(this.rows, this.naming, this.blanks);
  }

  /** @param {number} cell */
  at(cell) {
    return this.rows[Math.floor(cell / this.width)][cell % this.width];
  }

  /** @param {number | undefined} cell */
  hasTile(cell) {
    return cell !== undefined && !this.blanks.has(cell) && this.naming.pieceOf(this.at(cell)) !== WALL;
  }

  /** @type {(cell: number, way: (typeof WAYS)[number]) => number | undefined} */
  beside(cell, [, down, right]) {
    const [row, column] = [Math.floor(cell / this.width) + down, (cell % this.width) + right];
    return this.rows[row]?.[column] === undefined ? undefined : row * this.width + column;
  }

  /** In the solver's order: by the way that the blank goes, and then by its cell. */
  legalSlides() {
    const blanks = [...this.blanks].sort((one, other) => one - other);
    const slides = WAYS.flatMap((way) => blanks.map((to) => /** @type {Slide} */ ([this.beside(to, way), to])));
    return slides.filter(([from]) => this.hasTile(from));
  }

  /** @param {Slide} slide */
  make([from, to]) {
    for (const [cell, name] of /** @type {const} */ ([[from, this.at(to)], [to, this.at(from)]])) {
      const row = Math.floor(cell / this.width);
      const cells = Object.isFrozen(this.rows[row]) ? [...this.rows[row]] : /** @type {any[]} */ (this.rows[row]);
      cells[cell % this.width] = name;
      this.rows[row] = cells;
    }
    this.blanks.delete(to);
    this.blanks.add(from);
  }

  /**
   * The move in the default notation: the way the blank goes, or with several blanks `5-4`.
   * @param {Slide} slide
   */
  written([from, to]) {
    return (this.blanks.size === 1 && WAYS.find((way) => this.beside(to, way) === from)?.[0]) || `${from + 1}-${to + 1}`;
  }

  /**
   * The slides that push the tile on `cell` towards the nearest blank in its row or column, or why there are none.
   * @param {number} cell
   * @returns {Slide[] | string}
   */
  pushOf(cell) {
    const place = placeOf(cell, this.width);
    if (!this.hasTile(cell)) return `${place} holds no tile`;
    const pushes = WAYS.flatMap((way) => {
      /** @type {Slide[]} */
      const slides = [];
      for (let from = cell, to; this.hasTile(from) && (to = this.beside(from, way)) !== undefined; from = to) slides.push([from, to]);
      return slides.length > 0 && this.blanks.has(slides[slides.length - 1][1]) ? [slides.reverse()] : [];
    });
    const [nearest, next] = pushes.sort((one, other) => one.length - other.length);
    if (!nearest) return `the tile at ${place} is not in line with a blank`;
    return nearest.length === next?.length ? `the tile at ${place} can go two ways: give slide its cells, as in "5-4"` : nearest;
  }

  /**
   * The slide that one move stands for, or why it is illegal.
   * @param {string} move
   * @returns {Slide | string}
   */
  slideOf(move) {
    const way = WAYS.find(([letter]) => letter === move);
    if (way) {
      if (this.blanks.size > 1) return 'with several blanks a move is two cells, as in "5-4"';
      const [to] = this.blanks;
      const from = this.beside(to, way);
      if (from === undefined) return `the blank is already at the ${way[3]} edge`;
      return this.hasTile(from) ? [from, to] : `there is a wall at ${placeOf(from, this.width)}`;
    }
    if (/^\d+-\d+$/.test(move)) {
      const [from, to] = move.split("-").map((cell) => Number(cell) - 1);
      if (!this.blanks.has(to)) return `cell ${to + 1} is not a blank`;
      const isLegal = WAYS.some((way) => this.beside(to, way) === from) && this.hasTile(from);
      return isLegal ? [from, to] : `cell ${from + 1} is not a tile beside cell ${to + 1}`;
    }
    if (!/^\d+$/.test(move)) return `${shown(move)} is none of d, l, r and u, a tile's number, or two cells as in "5-4"`;
    const [slide, other] = this.legalSlides().filter(([from]) => Number(this.at(from)) === Number(move));
    return other ? `tile ${move} could mean two moves: give the cells, as in "5-4"` : (slide ?? `tile ${move} is not next to the blank`);
  }
}

/** @param {unknown} given */
export function gridOf(given) {
  const rows = rowsOf(given);
  const naming = new Naming(rows);
  const blanks = naming.piecesOf(rows).flatMap((piece, cell) => (piece === BLANK ? [cell] : []));
  if (blanks.length === 0) throw new TilewiseError("there is no blank: write it as 0 or null", "not-a-tile");
  return new Grid(rows, naming, blanks);
}
