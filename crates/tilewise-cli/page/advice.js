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
   * @param {boolean} mend Whether a plan that the player has left may be mended, which is quicker.
   */
  withPlan(game, use, mend = true) {
    if (game.best && !game.best.astray) return use(game.best.rest());
    const isUnderWay = this.#task.running && this.#use;
    this.#use = use;
    if (isUnderWay) return;
    this.#run(async (signal) => {
      game.best = await (mend && game.best ? mended(game, game.best, signal) : solved(game, signal));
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

/** @type {(game: Game, old: Plan, signal: AbortSignal) => Promise<Plan>} */
async function mended(game, old, signal) {
  const { question } = game.after([...game.played, ...reversed(old.detour)]);
  const rest = old.wayTo(Infinity).slice(old.detour.length);
  const { plan, optimal } = await ask("coach", { ...question, plan: rest.join(""), moves: old.detour.join("") }, signal);
  return game.planOf(plan, { optimal });
}
