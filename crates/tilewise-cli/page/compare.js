// A* and the genetic method on the same board, side by side.

import { ask, Refusal, Task } from "./api.js";
import { drawCurve } from "./curve.js";
import { conceal, create, find } from "./elements.js";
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
  ["Answer", ({ status, length, cost }) => (length === undefined ? status : moves(cost ?? length))],
  ["Shortest", ({ length, optimal }) => (optimal ? "proven" : length ? "not proven" : "–")],
  ["Time", ({ seconds }) => time(seconds)],
  ["Generated", ({ generated }) => count(generated)],
  ["Expanded", ({ expanded }) => count(expanded)],
  ["Held at once", ({ most_held }) => count(most_held)],
  ["Generations", ({ generations }) => generations?.toLocaleString("en") ?? "–"],
  ["Seed", ({ seed }) => seed?.toString() ?? "–"],
];

/**
 * Whether its pattern tables are built in a moment.
 * @param {Game} game
 */
const hasTables = ({ start, metric, pieces }) => start.tiles !== undefined && metric === "single" && pieces.length <= 16;

/** @type {(game: Game, heuristic?: string) => string} */
function astarAdvice(game, heuristic) {
  const stronger = heuristic !== "pattern" && hasTables(game) ? "Choose Pattern tables, a stronger heuristic, or scramble" : "Scramble";
  return `${stronger} to 30 moves for an easier board`;
}

/** @param {string} preset */
function geneticAdvice(preset) {
  return preset === "classic" ? "The classic preset seldom solves more than 3×3: choose Tuned" : "Try a smaller board";
}

export class Comparison {
  #task = new Task(find("#comparing", HTMLElement), () => this.#remark("The comparison is stopped"));
  #panel = find("#compared", HTMLElement);
  #table = find("#results", HTMLTableElement);
  #heuristic = find("#heuristic", HTMLSelectElement);
  #remarks = find("#remarks", HTMLElement);
  #chart = find("#chart", HTMLElement);
  /** The board that the results are for. */
  #board = "";
  #follow;

  /** @param {(game: Game, answer: Answer) => void} follow Puts an answer on the board. */
  constructor(follow) {
    this.#follow = follow;
  }

  clear() {
    this.#task.cancel();
    conceal(this.#panel, find("#compare", HTMLElement));
    this.#remarks.textContent = "";
  }

  /**
   * The results go when the board changes, unless it is following one of them.
   * @param {Game} game
   */
  keepFor({ board, shown }) {
    if (board !== this.#board && (!shown?.claim.compared || shown.astray)) this.clear();
  }

  /** @param {Game} game A game that nobody plays, so that it stays the board compared. */
  run(game) {
    this.clear();
    this.#board = game.board;
    const heuristic = this.#heuristic.value || (hasTables(game) ? "pattern" : undefined);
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
          const answer = await ask("solve", { ...game.question, ...request }, signal);
          answers[column] = answer;
          this.#draw(game, answers);
          if (answer.reason) this.#remark(`${name}: ${answer.reason}`);
          if (answer.status === "stopped") this.#remark(column ? geneticAdvice(preset) : astarAdvice(game, heuristic));
        } catch (error) {
          // A method that does not apply to this board leaves the other to run.
          if (signal.aborted || !(error instanceof Refusal)) throw error;
          this.#remark(`${name}: ${error.message}`);
        }
      }
    };
    this.#task.run(work, () => {});
  }

  /** @param {string} text */
  #remark(text) {
    this.#remarks.append(sentence(text), "\n");
    this.#remarks.scrollIntoView({ block: "nearest" });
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
      const onclick = () => this.#follow(game, answer);
      const control = Object.assign(create("button", "Follow"), { className: "quiet", onclick });
      return answer.moves ? control : "–";
    };
    const rows = ROWS.map(([title, cell]) => row(title, cell));
    this.#table.tBodies[0].replaceChildren(...rows, row("On the board", follow));
    this.#panel.hidden = false;
    const curve = answers[1]?.curve;
    this.#chart.hidden = !curve;
    if (curve) drawCurve(find("#curve", SVGSVGElement), curve);
  }
}
