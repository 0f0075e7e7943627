// Hints for a game. The plan is kept here, so that any worker can mend it.

import { badOption } from "./error.js";

/** @import * as Types from "./index.js" */

/**
 * @typedef {object} Standing
 * @property {string} board
 * @property {string} size
 * @property {string} goal
 * @property {string} plan
 * @property {string | null} hint
 * @property {number} moves_left
 * @property {boolean} optimal
 * @property {string[]} played The moves that led here from `before`.
 * @property {Standing} [before]
 */

/**
 * @param {import("./functions.js").Call} call
 * @returns {typeof Types.Coach}
 */
export function coachOn(call) {
  return class Coach {
    /** @type {Promise<Standing>} After all that has been asked so far. */
    #standing;
    #options;

    /**
     * @param {Types.Board} board
     * @param {Types.CoachOptions} [options]
     */
    constructor(board, options) {
      // A signal that outlived the first plan would end the game.
      const { signal: _signal, size: _size, goal: _goal, read: _read, ...lasting } = options ?? {};
      this.#options = lasting;
      this.#standing = call("Coach", options, { board, plan: null, moves: null });
      // Each method passes a failure on.
      this.#standing.catch(() => {});
    }

    get board() {
      return this.#standing.then(({ board }) => board);
    }

    get movesLeft() {
      return this.#standing.then(({ moves_left }) => moves_left);
    }

    get optimal() {
      return this.#standing.then(({ optimal }) => optimal);
    }

    async hint() {
      return (await this.#standing).hint;
    }

    /** @param {Types.Moves} moves */
    async play(moves) {
      await this.#change((before) => this.#after(before, moves));
    }

    async undo() {
      /** @type {string | null} */
      let undone = null;
      await this.#change(async (standing) => {
        const { before, played } = standing;
        undone = played.at(-1) ?? null;
        return before ? this.#after(before, played.slice(0, -1)) : standing;
      });
      return undone;
    }

    /**
     * A change that fails leaves the game as it was.
     * @param {(before: Standing) => Promise<Standing>} change
     */
    #change(change) {
      const [before, after] = [this.#standing, this.#standing.then(change)];
      this.#standing = after.catch(() => before);
      this.#standing.catch(() => {});
      return after;
    }

    /**
     * @param {Standing} before
     * @param {Types.Moves} moves
     * @returns {Promise<Standing>}
     */
    async #after(before, moves) {
      if (moves === undefined || moves === null) throw badOption("play needs a move, and at the goal there is no hint");
      if (Object(moves).length === 0) return before;
      const { board, size, goal, plan, optimal } = before;
      const after = await call("Coach", this.#options, { board, size, goal, plan, moves });
      return after.played.length > 0 ? { optimal, ...after, before } : before;
    }
  };
}
