// The solver's requests. It reads, checks, scrambles and solves every board.

import { send } from "./backend.js";
import { conceal } from "./elements.js";

/**
 * An ordinary board has `tiles` and `goal_tiles`. Any other, or one with other names for its tiles, has
 * the four lists after them.
 * @typedef {object} Position
 * @property {"solvable" | "unsolvable"} status
 * @property {number} width
 * @property {number} height
 * @property {string} goal A goal's name, or the goal written out.
 * @property {number[]} [tiles]
 * @property {number[]} [goal_tiles]
 * @property {string[]} [labels]
 * @property {string[]} [goal_labels]
 * @property {number[]} [groups] Pieces of one group are alike to the goal.
 * @property {number[]} [goal_groups] The group that each cell asks for, or 0 if any will do.
 * @property {string} [reason]
 */

/** @typedef {{generation: number, best_fitness: number, mean_fitness: number}} Point */

/**
 * @typedef {object} Answer
 * @property {"solved" | "unsolvable" | "stopped"} status
 * @property {string} [moves]
 * @property {number} [length]
 * @property {number} [cost]
 * @property {boolean} [optimal]
 * @property {number} [lower_bound]
 * @property {number} generated
 * @property {number} expanded
 * @property {number} [most_held]
 * @property {number} [generations]
 * @property {number} [seed]
 * @property {number} seconds
 * @property {string} [reason]
 * @property {Point[]} [curve]
 */

/**
 * @typedef {object} Analysis
 * @property {"solved" | "unsolvable" | "stopped"} status
 * @property {number} [distance]
 * @property {string} [best_moves]
 * @property {number | string} [count]
 * @property {number[]} [mistakes]
 * @property {number[]} [losses]
 * @property {string[]} [better_moves]
 * @property {string} [reason]
 */

/** @typedef {{board: string, goal: string, size?: string}} Puzzle */
/** @typedef {Puzzle & {metric?: string}} Question */

/**
 * @typedef {object} Routes
 * @property {[Puzzle, Position]} board
 * @property {[{size: string, goal: string, distance?: number}, Position]} scramble
 * @property {[Question & {method?: string, heuristic?: string, preset?: string}, Answer]} solve
 * @property {[Question & {moves?: string}, Analysis]} analyse
 * @property {[Question & {plan?: string, moves?: string}, {plan: string, optimal?: boolean}]} coach
 */

/** The solver gave no answer. The message is for the user. */
export class Refusal extends Error {}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} request
 * @param {AbortSignal} signal
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, request, signal) {
  const { ok, reply } = await send(route, request, signal);
  signal.throwIfAborted();
  if (!ok) throw new Refusal(reply.reason);
  return reply;
}

/** One piece of work with the solver at a time: a new one cancels the last. */
export class Task {
  /** @type {AbortController | undefined} */
  #controller;
  #sign;
  /** @type {Element | null} Gets the focus back when the sign goes. */
  #origin = null;

  /**
   * @param {HTMLElement} [sign] Shown while slow work runs. Its button stops the work.
   * @param {() => void} [stopped] Called when that button has.
   */
  constructor(sign, stopped) {
    this.#sign = sign;
    sign?.querySelector("button")?.addEventListener("click", () => {
      this.cancel();
      stopped?.();
    });
  }

  get running() {
    return this.#controller !== undefined;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {(reason: string) => void} refused
   */
  async run(work, refused) {
    this.cancel();
    this.#origin = document.activeElement;
    const { signal } = (this.#controller = new AbortController());
    const slow = setTimeout(() => this.#sign?.removeAttribute("hidden"), 250);
    signal.addEventListener("abort", () => clearTimeout(slow));
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      refused(error.message);
    } finally {
      if (!signal.aborted) this.cancel();
    }
  }

  cancel() {
    this.#controller?.abort();
    this.#controller = undefined;
    if (this.#sign) conceal(this.#sign, this.#origin);
  }
}
