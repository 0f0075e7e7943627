// A board in play: where its pieces are, the moves made, and the solutions that it has.

import { extend, Plan, pushes, readMoves, reversed } from "./plan.js";

/** @import { Position } from "./api.js" */
/** @import { Claim, Move, Step } from "./plan.js" */

/** @typedef {"single" | "multi"} Metric */

/**
 * What an address leaves out.
 * @typedef {{turns: Move[][], shown: Plan | null, best: Plan | null, scrambled: boolean}} Memory
 */

export const WALL = "=";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export class Game {
  /** @type {Move[]} A move that undoes the last one takes it off. */
  played = [];
  /** @type {Move[][]} What Undo takes back, one at a time. */
  turns = [];
  /** @type {Plan | null} The solution on the screen, which may be any method's. */
  shown = null;
  /** @type {Plan | null} The solution that hints come from. */
  best = null;
  /** Whether the board is a random one, which another could replace. */
  scrambled = false;

  /**
   * A piece is known by the cell on which it starts.
   * @param {Position} start
   * @param {Metric} metric
   */
  constructor(start, metric = "single") {
    const { tiles = [], goal_tiles = [] } = start;
    this.start = start;
    this.metric = metric;
    this.labels = start.labels ?? tiles.map(String);
    this.groups = start.groups ?? tiles.map((tile) => tile + 1);
    this.wanted = start.goal_groups ?? goal_tiles.map((tile) => tile + 1);
    this.goalLabels = start.goal_labels ?? goal_tiles.map(String);
    /** Whether the first tile is 0, and the blank -1. */
    this.countsFromZero = this.labels.includes("-1");
    this.blank = this.labels.findIndex((label) => this.isBlank(label));
    /** The piece on each cell. */
    this.pieces = [...this.labels.keys()];
  }

  get solved() {
    return this.wanted.every((group, cell) => !group || group === this.groups[this.pieces[cell]]);
  }

  /** The moves played, as the metric counts them. */
  get count() {
    return this.#counted(this.played).length;
  }

  /** The board as it stands, written out. */
  get board() {
    return this.write(this.pieces.map((piece) => this.labels[piece]));
  }

  /** The board as it stands and its goal, as the solver reads them. */
  get puzzle() {
    const { width, height, goal } = this.start;
    return { board: this.board, size: `${width}x${height}`, goal };
  }

  get question() {
    return { ...this.puzzle, metric: this.metric === "single" ? undefined : this.metric };
  }

  /** @returns {Memory} */
  get memory() {
    return { turns: this.turns, shown: this.shown, best: this.best, scrambled: this.scrambled };
  }

  set memory({ turns, shown, best, scrambled }) {
    [this.turns, this.scrambled] = [turns, scrambled];
    [this.shown, this.best] = [shown && Plan.restore(shown), best && Plan.restore(best)];
  }

  /**
   * The game after other moves from its start.
   * @param {Move[]} moves
   */
  after(moves) {
    const game = new Game(this.start, this.metric);
    game.#slide(moves);
    return game;
  }

  /** @param {string[]} labels */
  write(labels) {
    const between = (/** @type {number} */ cell) => (cell % this.start.width ? " " : "/");
    return labels.map((label, cell) => (cell ? between(cell) : "") + label).join("");
  }

  /**
   * What a numbered tile, or the blank 0, is called here. If the alphabet is long enough, A is 1 on a
   * board of letters, and 10 among digits.
   * @param {number} tile
   */
  nameOf(tile) {
    const number = this.countsFromZero ? tile - 1 : tile;
    const first = this.labels.some((label) => /^[1-9]/.test(label)) ? 10 : 1;
    const letters = [LETTERS, LETTERS.toLowerCase()].find((all) => this.labels.some((label) => all.includes(label)));
    return (this.labels.length <= first + LETTERS.length && letters?.[number - first]) || String(number);
  }

  /** @param {string} label */
  isBlank(label) {
    return label === (this.countsFromZero ? "-1" : "0") || label === "_";
  }

  /** @param {number} cell */
  place(cell) {
    return { column: cell % this.start.width, row: Math.floor(cell / this.start.width) };
  }

  /**
   * The cell one step from `cell`, unless that is off the board.
   * @param {number} cell
   * @param {Move} move
   */
  neighbour(cell, move) {
    const { width, height } = this.start;
    const { column, row } = this.place(cell);
    const fits = { d: row < height - 1, l: column > 0, r: column < width - 1, u: row > 0 };
    return fits[move] ? cell + { d: width, l: -1, r: 1, u: -width }[move] : null;
  }

  /**
   * The moves that slide a piece, with those between it and the blank.
   * @param {number} piece
   * @returns {Move[]}
   */
  movesFor(piece) {
    for (const move of readMoves("dlru")) {
      let cell = this.#open(this.pieces.indexOf(this.blank), move);
      for (let count = 1; cell !== null; cell = this.#open(cell, move), count++) {
        if (this.pieces[cell] === piece) return Array(count).fill(move);
      }
    }
    return [];
  }

  /**
   * @param {number} a A cell.
   * @param {number} b
   */
  swap(a, b) {
    [this.pieces[a], this.pieces[b]] = [this.pieces[b], this.pieces[a]];
  }

  /**
   * Makes the moves as one turn, up to the first that is not possible.
   * @param {Move[]} moves
   * @returns {boolean} Whether any was.
   */
  play(moves) {
    const made = this.#slide(moves);
    if (made.length > 0) this.turns.push(made);
    return made.length > 0;
  }

  undo() {
    this.#slide(reversed(this.turns.pop() ?? []));
  }

  /** @param {Move[]} played The moves from the start to where the game should be. */
  goTo(played) {
    /** @type {Move[]} */
    const way = [];
    [...reversed(this.played), ...played].forEach((move) => extend(way, move));
    this.play(way);
  }

  /**
   * @param {string} letters Moves from the board as it stands.
   * @returns {Step[]}
   */
  stepsOf(letters) {
    const trial = this.after(this.played);
    return this.#counted(readMoves(letters)).map((moves) => {
      trial.#slide(moves.slice(1));
      const cell = trial.pieces.indexOf(this.blank);
      trial.#slide(moves.slice(0, 1));
      return { piece: trial.pieces[cell], label: this.labels[trial.pieces[cell]], moves };
    });
  }

  /**
   * @param {string} letters A solution of the board as it stands.
   * @param {Claim} claim
   */
  planOf(letters, claim) {
    return new Plan(this.stepsOf(letters), claim);
  }

  /** @param {Move[]} moves */
  #counted(moves) {
    return this.metric === "multi" ? pushes(moves) : moves.map((move) => [move]);
  }

  /** @type {(cell: number, move: Move) => number | null} The neighbour, unless it is a wall. */
  #open = (cell, move) => {
    const next = this.neighbour(cell, move);
    return next === null || this.labels[this.pieces[next]] === WALL ? null : next;
  };

  /**
   * @param {Move[]} moves
   * @returns {Move[]} Those that were made.
   */
  #slide(moves) {
    let blank = this.pieces.indexOf(this.blank);
    for (const [index, move] of moves.entries()) {
      const cell = this.#open(blank, move);
      if (cell === null) return moves.slice(0, index);
      this.swap(blank, cell);
      blank = cell;
      extend(this.played, move);
      this.shown?.track(move);
      this.best?.track(move);
    }
    return moves;
  }
}
