// A board, a plan and the moves so far. Following the plan and undoing take constant time, so the cells
// change in place: a `Board` copies rows at each move. The solver has checked every step that comes here.

/**
 * A move in the board's default notation: the way the blank goes, with several blanks `5-4`, and for a block or a car `G:d`.
 * @typedef {string} Step
 */

/**
 * The steps from `at` on, and then the `rest`. It never changes, so each turn can keep its own.
 * @typedef {{steps: ArrayLike<Step>, at: number, rest: Plan | null, length: number}} Plan
 */

/** @typedef {{plan: Plan | null, optimal: boolean}} Standing */

/** @type {Record<Step, Step>} */
const OPPOSITE = { d: "u", l: "r", r: "l", u: "d" };

/** @param {Step} step */
const reversed = (step) => (step.includes("-") ? step.split("-").reverse().join("-") : step.replace(/.$/, (way) => OPPOSITE[way]));

/**
 * @param {string} text Moves in the default notation.
 * @returns {ArrayLike<Step> & Iterable<Step>}
 */
export function stepsOf(text) {
  if (!text.includes(":")) return /^\d/.test(text) ? text.split(" ") : text;
  return text.split(" ").flatMap((move) => {
    const [label, ways] = move.split(":");
    return [...ways].map((way) => `${label}:${way}`);
  });
}

/** @type {(steps: ArrayLike<Step>, rest: Plan | null) => Plan | null} */
export const before = (steps, rest) => (steps.length > 0 ? { steps, at: 0, rest, length: steps.length + (rest?.length ?? 0) } : rest);

/** @param {Plan} plan */
const afterOne = ({ steps, at, rest, length }) => (at + 1 < steps.length ? { steps, at: at + 1, rest, length: length - 1 } : rest);

export class Game {
  /** @type {Standing} */
  standing;
  /** Whether the pieces are blocks or cars. */
  #isRigid;
  /** @type {{step: Step, standing: Standing}[]} Each move, and the standing before it. */
  #turns = [];
  #cells;
  #blank;
  #notation;
  /** @type {Record<Step, number>} */
  #offsets;
  #width;
  #start;

  /** @param {{board: string, size: string, goal: string, plan: string, optimal: boolean, notation: string, pieces?: string}} start */
  constructor({ board, size, goal, plan, optimal, notation, pieces }) {
    this.#isRigid = pieces !== undefined;
    this.standing = { plan: before(stepsOf(plan), null), optimal };
    this.#cells = board.split(/[ /]/);
    this.#blank = this.#cells.indexOf(this.#cells.includes("-1") ? "-1" : "0");
    this.#notation = notation;
    this.#width = Number.parseInt(size);
    this.#offsets = { d: this.#width, l: -1, r: 1, u: -this.#width };
    this.#start = { size, goal };
  }

  get board() {
    const between = (/** @type {number} */ cell) => (cell % this.#width > 0 ? " " : "/");
    return this.#cells.map((name, cell) => (cell > 0 ? between(cell) : "") + name).join("");
  }

  /** The board as it stands and its goal, as the solver reads them. */
  get puzzle() {
    return { board: this.board, ...this.#start };
  }

  /** The plan's next step. */
  get next() {
    const { plan } = this.standing;
    return plan && plan.steps[plan.at];
  }

  /** The same in the player's notation. */
  get hint() {
    return this.next && this.#written(this.next);
  }

  /**
   * Up to so many of the plan's first steps, and the plan after them.
   * @param {number} count
   */
  front(count) {
    let { plan: rest } = this.standing;
    const steps = [];
    for (; rest && steps.length < count; rest = afterOne(rest)) steps.push(rest.steps[rest.at]);
    return { steps, rest };
  }

  /**
   * Makes a legal move. If it leaves the plan, and no `repaired` one is given, the plan takes it back.
   * @param {Step} step
   * @param {Standing} [repaired]
   */
  play(step, repaired) {
    const { standing } = this;
    const { plan, optimal } = standing;
    this.standing = repaired ?? (plan && step === this.next ? { plan: afterOne(plan), optimal } : { plan: before([reversed(step)], plan), optimal: false });
    this.#turns.push({ step, standing });
    this.#slide(step);
  }

  /** Takes back the last move, and gives it in the player's notation. */
  undo() {
    const turn = this.#turns.pop();
    if (!turn) return null;
    this.standing = turn.standing;
    this.#slide(reversed(turn.step));
    return this.#written(turn.step);
  }

  /**
   * The cell that the tile leaves, and the one that it enters.
   * @param {Step} step
   */
  #cellsOf(step) {
    return step in this.#offsets ? [this.#blank + this.#offsets[step], this.#blank] : step.split("-").map((cell) => Number(cell) - 1);
  }

  /** @param {Step} step */
  #slide(step) {
    if (this.#isRigid) {
      const [label, way] = step.split(":");
      const moved = (/** @type {number} */ cell) => this.#cells[cell - this.#offsets[way]] === label;
      this.#cells = this.#cells.map((name, cell) => (moved(cell) ? label : name === label ? "." : name));
      return;
    }
    const [from, to] = this.#cellsOf(step);
    [this.#cells[from], this.#cells[to]] = [this.#cells[to], this.#cells[from]];
    this.#blank = from;
  }

  /** @param {Step} step One that can be made now. */
  #written(step) {
    if (this.#isRigid) return step;
    const [from, to] = this.#cellsOf(step);
    if (this.#notation === "cells") return `${from + 1}-${to + 1}`;
    if (this.#notation === "numbers") return this.#cells[from];
    return this.#notation === "tile" ? reversed(step).toUpperCase() : step;
  }
}
