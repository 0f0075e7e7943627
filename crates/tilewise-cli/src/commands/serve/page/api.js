// The server's routes. It reads, checks, scrambles and solves every board.

/**
 * @typedef {object} Position
 * @property {"solvable" | "unsolvable"} status
 * @property {number} width
 * @property {number} height
 * @property {number[]} tiles
 * @property {string} goal A goal's name, or the goal written out.
 * @property {number[]} goal_tiles
 * @property {string} [reason]
 */

/** @typedef {{generation: number, best_fitness: number, mean_fitness: number}} Point */

/**
 * @typedef {object} Answer
 * @property {"solved" | "unsolvable" | "stopped"} status
 * @property {string} [moves]
 * @property {number} [length]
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

/** @typedef {{board: string, goal: string, size?: string}} Puzzle */

/**
 * @typedef {object} Routes
 * @property {[Puzzle, Position]} board
 * @property {[{size: string, goal: string, distance?: number}, Position]} scramble
 * @property {[Puzzle & {method?: string, heuristic?: string, preset?: string}, Answer]} solve
 */

/** The server gave no answer. The message is for the user. */
export class Refusal extends Error {}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} request
 * @param {AbortSignal} signal Aborting also ends the server's search.
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, request, signal) {
  let response, reply;
  try {
    const headers = { "content-type": "application/json" };
    const body = JSON.stringify(request);
    response = await fetch(`api/${route}`, { method: "POST", headers, body, signal });
    reply = await response.json();
  } catch {
    throw new Refusal("the server does not answer: is tilewise serve still running?");
  }
  signal.throwIfAborted();
  if (!response.ok) throw new Refusal(reply.reason);
  return reply;
}

/** One piece of work with the server at a time: a new one cancels the last. */
export class Task {
  #controller = new AbortController();
  #sign;

  /** @param {HTMLElement} [sign] Shown while slow work runs. Its button stops the work. */
  constructor(sign) {
    this.#sign = sign;
    sign?.querySelector("button")?.addEventListener("click", () => this.cancel());
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {(reason: string) => void} refused
   */
  async run(work, refused) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const slow = setTimeout(() => this.#show(true), 250);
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
    this.#controller.abort();
    this.#show(false);
  }

  /** @param {boolean} shown */
  #show(shown) {
    if (this.#sign) this.#sign.hidden = !shown;
  }
}
