// The mistakes in the player's game.

import { ask, Refusal, Task } from "./api.js";
import { conceal, create, find } from "./elements.js";
import { moves, sentence, unproven, way } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Move, Step } from "./plan.js" */

export class Review {
  #panel = find("#reviewed", HTMLElement);
  #summary = find("#summary", HTMLElement);
  #list = find("#mistakes", HTMLOListElement);
  #task = new Task(find("#reviewing", HTMLElement), () => this.#show("The review is stopped."));
  #revisit;

  /** @param {(played: Move[], better: Step[]) => void} revisit Goes back to before a mistake. */
  constructor(revisit) {
    this.#revisit = revisit;
  }

  clear() {
    this.#task.cancel();
    conceal(this.#panel, find("#review", HTMLElement));
  }

  /** @param {Game} game */
  run(game) {
    const [played, count] = [[...game.played], game.count];
    const work = async (/** @type {AbortSignal} */ signal) => {
      const analysis = await ask("analyse", { ...game.after([]).question, moves: played.join("") }, signal);
      const { distance = 0, mistakes, losses = [], better_moves = [] } = analysis;
      if (!mistakes) throw new Refusal(unproven(analysis));
      const items = mistakes.map((number, index) => {
        const before = game.after(played.slice(0, number - 1));
        const [[made], better] = [before.stepsOf(played[number - 1]), before.stepsOf(better_moves[index])];
        const instead = better[0] ? `${way(better[0])} was better` : "the board was solved";
        const text = `Move ${game.after(played.slice(0, number)).count}: ${way(made)} lost ${moves(losses[index])}; ${instead}.`;
        const onclick = () => this.#revisit(before.played, better);
        return create("li", text, Object.assign(create("button", "Go there"), { className: "quiet", onclick }));
      });
      const found = `${items.length || "No"} ${items.length === 1 ? "mistake" : "mistakes"} in ${moves(count)}.`;
      this.#show(`${found} The shortest solution has ${moves(distance)}.`, items);
    };
    this.#task.run(work, (reason) => this.#show(sentence(reason)));
  }

  /**
   * @param {string} summary
   * @param {HTMLElement[]} items
   */
  #show(summary, items = []) {
    this.#panel.hidden = false;
    this.#summary.textContent = summary;
    this.#list.replaceChildren(...items);
    this.#summary.scrollIntoView({ block: "nearest" });
  }
}
