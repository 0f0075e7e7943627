// Hints for a game. The game is kept here, so that following its plan needs no worker, and any
// worker can repair it.

import { badOption } from "./error.js";
import { before, Game, stepsOf } from "./game.js";
import { interruption } from "./interruption.js";

/** @import * as Types from "./index.js" */

/** A repair is sent no more of a plan than this, beyond one step for each move that is played. */
const MOST_STEPS_SENT = 2000;

/**
 * @param {import("./functions.js").Call} call
 * @returns {typeof Types.Coach}
 */
export function coachOn(call) {
  return class Coach {
    /** @type {Promise<Game>} After all that has been asked so far. */
    #game;
    /** @type {Types.CoachOptions} For repairs. */
    #options;
    /** @type {Types.CoachOptions["notation"]} */
    #notation;

    /**
     * @param {Types.BoardLike} board
     * @param {Types.CoachOptions} [options]
     */
    constructor(board, options) {
      // A signal that outlived the first plan would end the game.
      const { signal: _signal, size: _size, goal: _goal, read: _read, notation, ...lasting } = options ?? {};
      [this.#options, this.#notation] = [lasting, notation];
      this.#game = call("Coach", options, { board }).then((start) => {
        // Klotski and a line of Rush Hour need no option, but the boards that follow from them do.
        this.#options = { ...lasting, pieces: start.pieces ?? lasting.pieces };
        return new Game(start);
      });
      // Each method passes a failure on.
      this.#game.catch(() => {});
    }

    get board() {
      return this.#inTurn(({ board }) => board);
    }

    get movesLeft() {
      return this.#inTurn(({ standing }) => standing.plan?.length ?? 0);
    }

    get optimal() {
      return this.#inTurn(({ standing }) => standing.optimal || !standing.plan);
    }

    hint() {
      return this.#inTurn(({ hint }) => hint);
    }

    /**
     * @param {Types.Moves} moves
     * @param {Types.Watching} [watching]
     */
    play(moves, watching) {
      return this.#inTurn((game) => this.#play(game, moves, watching ?? {}));
    }

    undo() {
      return this.#inTurn((game) => game.undo());
    }

    /**
     * Does `work` after all that was asked before it, whether that failed or not.
     * @template T
     * @param {(game: Game) => T | Promise<T>} work
     * @returns {Promise<T>}
     */
    #inTurn(work) {
      const [game, result] = [this.#game, this.#game.then(work)];
      this.#game = result.then(() => game, () => game);
      this.#game.catch(() => {});
      return result.then((value) => value);
    }

    /**
     * It changes the game only once nothing can fail.
     * @param {Game} game
     * @param {Types.Moves} moves
     * @param {Types.Watching} watching
     */
    async #play(game, moves, watching) {
      if (moves === undefined || moves === null) throw badOption("play needs a move, and at the goal there is no hint");
      const other = Object.keys(watching).find((name) => name !== "signal" && name !== "onProgress");
      if (other) throw badOption(`play has no option ${other}`);
      if (watching.signal?.aborted) throw interruption(watching.signal.reason);
      if (Object(moves).length === 0) return;
      if (game.next && String(moves) === game.hint) return game.play(game.next);

      const [{ puzzle }, { pieces, optimal }] = [game, this.#options];
      const text = await call("readMoves", watching, { ...puzzle, pieces, notation: this.#notation, moves });
      const steps = [...stepsOf(text)];
      const { steps: front, rest } = game.front(optimal ? Infinity : steps.length + MOST_STEPS_SENT);
      if (steps.every((step, index) => step === front[index])) return steps.forEach((step) => game.play(step));

      const request = { ...puzzle, plan: front.join(" "), isFront: rest !== null, moves: text };
      /** @type {({plan: string, optimal: boolean} | null)[]} */
      const plans = await call("repair", { ...this.#options, ...watching }, request);
      steps.forEach((step, index) => {
        const repaired = plans[index];
        game.play(step, repaired ? { plan: before(stepsOf(repaired.plan), rest), optimal: repaired.optimal && !rest } : undefined);
      });
    }
  };
}
