// An immutable board that needs no solver. The page plays on it, and `web/build` copies this folder into
// the npm package as `tilewise/board`, which `web/package/board.d.ts` describes.

import { isList, shown } from "./cells.js";
import { TilewiseError } from "./error.js";
import { isAtGoal } from "./goals.js";
import { Grid, gridOf } from "./grid.js";

/** @import { Slide } from "./grid.js" */

export { TilewiseError };

/** @param {string} cause */
const illegal = (cause) => new TilewiseError(cause, "illegal-move");

export class Board {
  /** It is the only own property, so that boards compare, print and clone by their rows. */
  rows;
  #grid;

  /** @param {unknown} rows */
  constructor(rows) {
    this.#grid = rows instanceof Grid ? rows : gridOf(rows);
    this.rows = Object.freeze(this.#grid.rows.map((row) => Object.freeze(row)));
    Object.freeze(this);
  }

  get width() {
    return this.rows[0].length;
  }

  get height() {
    return this.rows.length;
  }

  legalMoves() {
    return this.#grid.legalSlides().map((slide) => this.#grid.written(slide));
  }

  /** @param {unknown} moves */
  slide(moves) {
    const text = (isList(moves) ? Array.from(moves) : [moves]).map(String).join(" ");
    const words = (text.match(/[^\s,]+/g) ?? []).flatMap((word) => (/^[dlru]+$/.test(word) ? [...word] : [word]));
    // To the solver a number beside a way is a count or a tile, as in "3 r" and "8 d".
    if (words.some((word) => /^\d+$/.test(word)) && words.some((word) => /^[dlru]$/.test(word))) {
      throw illegal("write the moves as ways of the blank or as tiles, not both");
    }
    const grid = this.#grid.copy();
    words.forEach((word, index) => {
      const slide = grid.slideOf(word);
      if (typeof slide === "string") throw illegal(words.length > 1 ? `move ${index + 1} is illegal: ${slide}` : slide);
      grid.make(slide);
    });
    return new Board(grid);
  }

  /** @type {(row: number, column: number) => Board} */
  push(row, column) {
    const [slides, grid] = [this.#pushOf(row, column), this.#grid.copy()];
    if (typeof slides === "string") throw illegal(slides);
    slides.forEach((slide) => grid.make(slide));
    return new Board(grid);
  }

  /** @type {(row: number, column: number) => string[]} */
  movesOf(row, column) {
    const slides = this.#pushOf(row, column);
    return typeof slides === "string" ? [] : slides.map((slide) => this.#grid.written(slide));
  }

  /** @param {unknown} [goal] */
  isSolved(goal) {
    return isAtGoal(this.rows, this.#grid.naming, goal ?? "standard");
  }

  toJSON() {
    return this.rows;
  }

  toString() {
    const text = this.rows.map((row) => row.map((cell) => this.#grid.naming.textOf(cell)).join(" ")).join("/");
    return this.width > 1 && this.height > 1 ? text : `${this.width}x${this.height}:${text}`;
  }

  /** @type {(row: number, column: number) => Slide[] | string} */
  #pushOf(row, column) {
    const isCell = Number.isInteger(row) && Number.isInteger(column) && this.rows[row]?.[column] !== undefined;
    if (isCell) return this.#grid.pushOf(row * this.width + column);
    return `rows[${shown(row)}][${shown(column)}] is not on a board of ${this.height} rows and ${this.width} columns, counted from 0`;
  }
}
