// A* and the genetic method on the same board, side by side.

import { ask, Refusal, Task } from "./api.js";
import { drawCurve } from "./curve.js";
import { create, find } from "./elements.js";
import { moves, sentence } from "./words.js";

/** @import { Answer } from "./api.js" */
/** @import { Game } from "./game.js" */

/** @param {number} [value] */
const count = (value) => (value ? value.toLocaleString("en") : "–");

/** @param {number} seconds */
function time(seconds) {
  return seconds < 1 ? `${Number((seconds * 1000).toPrecision(2))} ms` : `${seconds.toFixed(1)} s`;
}

/** @type {[string, (answer: Answer) => string][]} */
const ROWS = [
  ["Answer", ({ status, length }) => (length === undefined ? status : moves(length))],
  ["Shortest", ({ length, optimal }) => (optimal ? "proven" : length ? "not proven" : "–")],
  ["Time", ({ seconds }) => time(seconds)],
  ["Generated", ({ generated }) => count(generated)],
  ["Expanded", ({ expanded }) => count(expanded)],
  ["Held at once", ({ most_held }) => count(most_held)],
  ["Generations", ({ generations }) => generations?.toLocaleString("en") ?? "–"],
  ["Seed", ({ seed }) => seed?.toString() ?? "–"],
];

export class Comparison {
  #task = new Task(find("#comparing", HTMLElement));
  #table = find("#results", HTMLTableElement);
  #remarks = find("#remarks", HTMLElement);
  #chart = find("#chart", HTMLElement);
  #follow;

  /** @param {(game: Game, answer: Answer) => void} follow Puts an answer on the board. */
  constructor(follow) {
    this.#follow = follow;
  }

  clear() {
    this.#task.cancel();
    this.#table.hidden = this.#chart.hidden = true;
    this.#remarks.textContent = "";
  }

  /** @param {Game} game A game that nobody plays, so that it stays the board compared. */
  run(game) {
    this.clear();
    const heuristic = find("#heuristic", HTMLSelectElement).value;
    const preset = find("#preset", HTMLSelectElement).value;
    // One after the other, so that neither slows the other. A* may take all the time there is.
    const methods = [
      { name: "Genetic", column: 1, request: { method: "genetic", preset } },
      { name: "A*", column: 0, request: { method: "astar", heuristic } },
    ];
    /** @type {(Answer | null)[]} */
    const answers = [null, null];
    const work = async (/** @type {AbortSignal} */ signal) => {
      for (const { name, column, request } of methods) {
        try {
          const answer = await ask("solve", { ...game.puzzle, ...request }, signal);
          answers[column] = answer;
          this.#draw(game, answers);
          this.#remark(name, answer.reason);
        } catch (error) {
          // A method that does not apply to this board leaves the other to run.
          if (signal.aborted || !(error instanceof Refusal)) throw error;
          this.#remark(name, error.message);
        }
      }
    };
    this.#task.run(work, () => {});
  }

  /**
   * @param {string} method
   * @param {string} [reason]
   */
  #remark(method, reason) {
    if (reason) this.#remarks.append(sentence(`${method}: ${reason}`), "\n");
  }

  /**
   * @param {Game} game
   * @param {(Answer | null)[]} answers
   */
  #draw(game, answers) {
    /** @type {(title: string, cell: (answer: Answer) => Node | string) => HTMLElement} */
    const row = (title, cell) => {
      const cells = answers.map((answer) => create("td", answer ? cell(answer) : ""));
      return create("tr", Object.assign(create("th", title), { scope: "row" }), ...cells);
    };
    const follow = (/** @type {Answer} */ answer) => {
      const onclick = () => this.#follow(game.copy(), answer);
      const control = Object.assign(create("button", "Follow"), { className: "quiet", onclick });
      return answer.moves ? control : "–";
    };
    const rows = ROWS.map(([title, cell]) => row(title, cell));
    this.#table.tBodies[0].replaceChildren(...rows, row("On the board", follow));
    this.#table.hidden = false;
    const curve = answers[1]?.curve;
    this.#chart.hidden = !curve;
    if (curve) drawCurve(find("#curve", SVGSVGElement), curve);
  }
}
