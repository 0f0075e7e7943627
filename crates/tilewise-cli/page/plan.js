// Moves, and a solution that keeps its place whatever the player does.

/** @typedef {"d" | "l" | "r" | "u"} Move The way the blank goes. */

/**
 * What counts as one move: the `piece` that is pushed, with any before it.
 * @typedef {{piece: number, label: string, moves: Move[]}} Step
 */

/** @typedef {{optimal?: boolean, lower_bound?: number, compared?: boolean}} Claim */

/** @type {Record<Move, Move>} */
export const OPPOSITE = { d: "u", l: "r", r: "l", u: "d" };

/** @param {string} letters */
export function readMoves(letters) {
  return /** @type {Move[]} */ (letters.match(/[dlru]/g) ?? []);
}

/**
 * The moves, with those together that go the same way.
 * @param {Move[]} moves
 */
export function pushes(moves) {
  return (moves.join("").match(/(.)\1*/g) ?? []).map(readMoves);
}

/**
 * The moves that take these back.
 * @param {Move[]} moves
 */
export function reversed(moves) {
  return moves.map((move) => OPPOSITE[move]).reverse();
}

/**
 * Adds a move to a path, or takes off the one that it undoes.
 * @param {Move[]} path
 * @param {Move} move
 */
export function extend(path, move) {
  if (path.at(-1) === OPPOSITE[move]) path.pop();
  else path.push(move);
}

export class Plan {
  /** How many of the steps are made. */
  made = 0;
  /** @type {Move[]} The player's moves since then. */
  detour = [];

  /**
   * @param {Step[]} steps
   * @param {Claim} claim What is known of them.
   */
  constructor(steps, { optimal, lower_bound, compared }) {
    this.steps = steps;
    this.claim = { optimal, lower_bound, compared };
  }

  /** @param {Plan} saved The fields of one. */
  static restore(saved) {
    return Object.assign(new Plan(saved.steps, saved.claim), saved);
  }

  get astray() {
    return this.detour.length > 0;
  }

  /** The steps that are left, as a plan of their own. The rest of a shortest solution is shortest. */
  rest() {
    return new Plan(this.steps.slice(this.made), this.made ? { optimal: this.claim.optimal } : this.claim);
  }

  /** @param {Move} move One that was played. */
  track(move) {
    extend(this.detour, move);
    const is = (/** @type {Move[]} */ moves) => this.astray && moves.join() === this.detour.join();
    const way = is(this.steps[this.made]?.moves ?? []) ? 1 : is(reversed(this.steps[this.made - 1]?.moves ?? [])) ? -1 : 0;
    if (way) [this.made, this.detour] = [this.made + way, []];
  }

  /**
   * The moves from where the player is to where `made` of the steps are made.
   * @param {number} made
   */
  wayTo(made) {
    const ends = [Math.min(this.made, Math.max(made, 0)), Math.max(this.made, made)];
    const between = this.steps.slice(...ends).flatMap((step) => step.moves);
    return [...reversed(this.detour), ...(made < this.made ? reversed(between) : between)];
  }
}
