// A board in play: where its tiles are, the moves made, and the solution that is being followed.

/** @import { Answer, Position } from "./api.js" */

/** @typedef {"d" | "l" | "r" | "u"} Move The way the blank goes. */
/** @typedef {{tile: number, move: Move}} Step */

/**
 * @typedef {object} Plan
 * @property {Answer} answer
 * @property {Step[]} steps
 * @property {number} made How many of the steps are made.
 * @property {boolean} shown A plan that only gives hints is not.
 */

/** @type {Record<Move, Move>} */
export const OPPOSITE = { d: "u", l: "r", r: "l", u: "d" };

/** @param {string} letters */
export function readMoves(letters) {
  return /** @type {Move[]} */ (letters.match(/[dlru]/g) ?? []);
}

export class Game {
  /** @type {Move[]} A move that undoes the last one takes it off. */
  played = [];
  /** @type {Plan | null} */
  plan = null;

  /** @param {Position} start */
  constructor(start) {
    this.start = start;
    this.tiles = [...start.tiles];
  }

  get solved() {
    return this.tiles.every((tile, cell) => tile === this.start.goal_tiles[cell]);
  }

  /** The board as it stands, as a game of its own. */
  copy() {
    return new Game({ ...this.start, tiles: [...this.tiles] });
  }

  /** The board as it stands and its goal, as the server reads them. */
  get puzzle() {
    const { width, height, goal } = this.start;
    return { board: this.write(this.tiles), size: `${width}x${height}`, goal };
  }

  /** @param {number[]} tiles */
  write(tiles) {
    const between = (/** @type {number} */ cell) => (cell % this.start.width ? " " : "/");
    return tiles.map((tile, cell) => (cell ? between(cell) : "") + tile).join("");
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
   * The moves that slide the tile on `cell`, with those between it and the blank.
   * @param {number} cell
   * @returns {Move[]}
   */
  movesFor(cell) {
    const [tile, blank] = [this.place(cell), this.place(this.tiles.indexOf(0))];
    const [across, down] = [tile.column - blank.column, tile.row - blank.row];
    if (across && down) return [];
    const move = across ? (across > 0 ? "r" : "l") : down > 0 ? "d" : "u";
    return Array(Math.abs(across + down)).fill(move);
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  swap(a, b) {
    [this.tiles[a], this.tiles[b]] = [this.tiles[b], this.tiles[a]];
  }

  /**
   * The player's move. The plan lasts as long as the moves keep to it, forwards or back.
   * @param {Move} move
   * @returns {number} The tile that slid, or 0 for a move off the board.
   */
  play(move) {
    const tile = this.#slide(move);
    const { plan } = this;
    if (tile && plan) {
      if (move === plan.steps[plan.made]?.move) plan.made += 1;
      else if (OPPOSITE[move] === plan.steps[plan.made - 1]?.move) plan.made -= 1;
      else this.plan = null;
    }
    return tile;
  }

  /**
   * @param {Answer} answer A solution of the board as it stands.
   * @returns {Plan}
   */
  adopt(answer) {
    const trial = this.copy();
    const steps = readMoves(answer.moves ?? "").map((move) => ({ tile: trial.play(move), move }));
    return (this.plan = { answer, steps, made: 0, shown: false });
  }

  /** @param {number} made How many of the plan's steps to have made. */
  seek(made) {
    const { plan } = this;
    if (!plan) return;
    while (plan.made < Math.min(made, plan.steps.length)) this.#slide(plan.steps[plan.made++].move);
    while (plan.made > Math.max(made, 0)) this.#slide(OPPOSITE[plan.steps[--plan.made].move]);
  }

  /** @param {Move} move */
  #slide(move) {
    const blank = this.tiles.indexOf(0);
    const cell = this.neighbour(blank, move);
    if (cell === null) return 0;
    this.swap(blank, cell);
    if (this.played.at(-1) === OPPOSITE[move]) this.played.pop();
    else this.played.push(move);
    return this.tiles[blank];
  }
}
