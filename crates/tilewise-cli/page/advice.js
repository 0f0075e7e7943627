// Solve, Hint, Moves left and Best moves, which share one search.

import { ask, Refusal, Task } from "./api.js";
import { find } from "./elements.js";
import { reversed } from "./plan.js";
import { bestMoves, movesLeft, sentence, unproven, way } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Plan, Step } from "./plan.js" */

export class Advice {
  #task;
  #tell;
  /** @type {((plan: Plan) => void) | null} What the search for a plan that is under way is for. */
  #use = null;

  /** @param {(text: string, marked?: Step[], tone?: "bad") => void} tell Says it, and points out moves. */
  constructor(tell) {
    this.#tell = tell;
    this.#task = new Task(find("#solving", HTMLElement), () => tell("The search is stopped."));
  }

  cancel() {
    this.#task.cancel();
  }

  /**
   * Hints follow one solution while the player does. Fresh ones that are not shortest could circle.
   * @param {Game} game
   * @param {(plan: Plan) => void} use Gets the way from the board as it stands.
   * @param {boolean} isQuick Whether the coach's plan will do, which takes a second at most.
   */
  withPlan(game, use, isQuick = true) {
    const { best } = game;
    // Only `solve` gives a lower bound, and it may do better than a coach that has no proof.
    if (best && !best.astray && (isQuick || best.claim.optimal || best.claim.lower_bound)) return use(best.rest());
    const isUnderWay = this.#task.running && this.#use;
    this.#use = use;
    if (isUnderWay) return;
    this.#run(async (signal) => {
      game.best = await (isQuick ? coached(game, signal) : solved(game, signal));
      this.#use?.(game.best.rest());
    });
  }

  /** @param {Game} game */
  hint(game) {
    this.withPlan(game, ({ steps: [next] }) => this.#tell(`Hint: slide ${way(next)}.`, [next]));
  }

  /** @param {Game} game */
  movesLeft(game) {
    this.withPlan(game, (plan) => this.#tell(movesLeft(plan)));
  }

  /** @param {Game} game */
  bestMoves(game) {
    if (this.#task.running && !this.#use) return;
    this.#use = null;
    this.#run(async (signal) => {
      const analysis = await ask("analyse", game.question, signal);
      if (analysis.best_moves === undefined) throw new Refusal(unproven(analysis));
      const steps = [...analysis.best_moves].flatMap((move) => game.stepsOf(move));
      this.#tell(bestMoves(steps, analysis, game.metric), steps);
    });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #run(work) {
    this.#task.run(work, (reason) => this.#tell(sentence(reason), [], "bad"));
  }
}

/** @type {(game: Game, signal: AbortSignal) => Promise<Plan>} */
async function solved(game, signal) {
  const answer = await ask("solve", game.question, signal);
  if (answer.moves === undefined) throw new Refusal(`no solution was found: ${answer.reason}`);
  return game.planOf(answer.moves, answer);
}

/** @type {(game: Game, signal: AbortSignal) => Promise<Plan>} */
async function coached(game, signal) {
  const { plan, optimal } = await ask("coach", game.best ? detourFrom(game, game.best) : game.question, signal);
  return game.planOf(plan, { optimal });
}

/**
 * The board on which the player left the `old` plan, its rest, and the moves since.
 * @param {Game} game
 * @param {Plan} old
 */
function detourFrom(game, old) {
  const { question } = game.after([...game.played, ...reversed(old.detour)]);
  const rest = old.wayTo(Infinity).slice(old.detour.length);
  return { ...question, plan: rest.join(""), moves: old.detour.join("") };
}
