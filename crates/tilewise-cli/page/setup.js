// The form that chooses the size, the goal, the metric and the board.

import { walkWithArrows } from "./arrange.js";
import { drawTiles, pieceOf } from "./board.js";
import { button, conceal, find } from "./elements.js";
import { WALL } from "./game.js";
import { sentence } from "./words.js";

/** @import { Game, Metric } from "./game.js" */

/** As in the solver. */
const MAX_SIDE = 16;

/** @type {Record<string, string | undefined>} For the goals that leave each tile several cells. */
const LOOSE = {
  rows: "The goal, with each row in any order",
  columns: "The goal, with each column in any order",
  fringe: "The goal, with each fringe in any order: the top row with the left column, and so on inwards",
};

/**
 * @param {HTMLSelectElement} select
 * @param {() => void} changed
 */
export function offerSides(select, changed) {
  for (let cells = 1; cells <= MAX_SIDE; cells++) select.add(new Option(String(cells)));
  select.value = "4";
  select.addEventListener("change", changed);
}

/**
 * Enter starts the next row of a grid, but ends a board that has slashes between its rows.
 * @param {HTMLTextAreaElement} field
 * @param {HTMLButtonElement} submit
 */
function submitOnEnter(field, submit) {
  field.addEventListener("keydown", (event) => {
    const ends = event.ctrlKey || event.metaKey || /^[^\n]*\/[^\n]*$/.test(field.value);
    if (event.key !== "Enter" || !ends) return;
    event.preventDefault();
    submit.click();
  });
}

export class Setup {
  #width = find("#width", HTMLSelectElement);
  #height = find("#height", HTMLSelectElement);
  #goal = find("#goal", HTMLSelectElement);
  #goalText = find("#goal-text", HTMLTextAreaElement);
  #written = find("#written", HTMLElement);
  #distance = find("#distance", HTMLSelectElement);
  #metric = find("#metric", HTMLSelectElement);
  #tool = find("#tool", HTMLSelectElement);
  #preview = find("#preview", HTMLElement);
  #fault = find("#fault", HTMLElement);
  /** @type {Game | null} */
  #game = null;
  /** @type {Map<number, string>} The goal's labels that a wall or a "?" has replaced. */
  #covered = new Map();

  /**
   * @param {object} actions
   * @param {() => void} actions.scramble
   * @param {(text: string) => void} actions.load
   * @param {() => void} actions.aim The goal has changed.
   * @param {() => void} actions.count The metric has.
   */
  constructor({ scramble, load, aim, count }) {
    for (const side of [this.#width, this.#height]) {
      offerSides(side, () => {
        // A goal that is written out fits one size only.
        if (this.isGoalWritten) this.#goal.value = "standard";
        this.#covered.clear();
        scramble();
      });
    }
    this.#distance.addEventListener("change", scramble);
    this.#metric.addEventListener("change", count);
    this.#goal.addEventListener("change", () => {
      this.#written.hidden = !this.isGoalWritten;
      if (this.#written.hidden) aim();
    });
    const text = find("#text", HTMLTextAreaElement);
    submitOnEnter(text, button("#load", () => (text.value.trim() ? load(text.value) : aim())));
    submitOnEnter(this.#goalText, button("#aim", aim));

    this.#tool.addEventListener("change", () => this.#drawGoal());
    walkWithArrows(this.#preview, () => this.#game && { game: this.#game, pieces: [...this.#game.labels.keys()] });
    this.#preview.addEventListener("click", ({ target }) => {
      // A board cannot gain or lose a wall, so that takes a new one.
      if (this.#toggle(pieceOf(this.#preview, target))) (this.#tool.value === WALL ? scramble : aim)();
    });
  }

  get size() {
    return `${this.#width.value}x${this.#height.value}`;
  }

  get goal() {
    return this.isGoalWritten ? this.#goalText.value : this.#goal.value;
  }

  get isGoalWritten() {
    return this.#goal.value === "written";
  }

  get distance() {
    return Number(this.#distance.value) || undefined;
  }

  get metric() {
    return /** @type {Metric} */ (this.#metric.value);
  }

  /** @param {Game} game A game that has just begun. */
  show(game) {
    const { width, height, goal } = game.start;
    this.#game = game;
    this.#width.value = String(width);
    this.#height.value = String(height);
    this.#metric.value = game.metric;
    this.#goal.value = goal;
    if (!this.#goal.value) this.#goal.value = "written";
    conceal(this.#written, this.#goal, !this.isGoalWritten);
    this.#writeGoal(game, game.goalLabels);
    this.#fault.textContent = "";
    this.#drawGoal();
  }

  /**
   * @param {string} reason
   * @param {string} [remedy]
   */
  refuse(reason, remedy) {
    this.#fault.textContent = sentence(reason) + (remedy ? ` ${remedy}` : "");
    this.#fault.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Game} game
   * @param {string[]} labels
   */
  #writeGoal(game, labels) {
    // A long line could not be read, and a grid of one row or column would not show its shape.
    const isGrid = labels.length > 16 && game.start.width > 1 && game.start.height > 1;
    const room = Math.max(...labels.map((label) => label.length));
    const padded = labels.map((label) => label.padStart(room));
    this.#goalText.value = isGrid ? game.write(padded).replaceAll("/", "\n") : game.write(labels);
    this.#goalText.rows = isGrid ? game.start.height : 1;
  }

  #drawGoal() {
    const game = this.#game;
    if (!game) return;
    drawTiles(this.#preview, game, game.goalLabels, [...game.goalLabels.keys()]);
    const loose = LOOSE[game.start.goal];
    this.#tool.disabled = loose !== undefined;
    find("#goal-caption", HTMLElement).textContent = loose ?? "The goal";
    const isEdited = this.#tool.value !== "" && !loose;
    this.#preview.inert = !isEdited;
    this.#preview.classList.toggle("arranging", isEdited);
    const figure = find("#setup figure", HTMLElement);
    figure.setAttribute("aria-label", `The goal: ${game.write(game.goalLabels)}`);
    figure.classList.toggle("wide", isEdited || Math.max(game.start.width, game.start.height) > 5);
  }

  /**
   * Puts the tool's sign on a cell of the goal, or takes it off.
   * @param {number} cell
   * @returns {boolean} Whether the goal has changed.
   */
  #toggle(cell) {
    const [game, sign] = [this.#game, this.#tool.value];
    if (!game || cell < 0 || (sign === WALL && game.isBlank(game.goalLabels[cell]))) return false;
    const labels = [...game.goalLabels];
    if (labels[cell] === WALL && sign !== WALL) return false;
    if (labels[cell] === sign) {
      // A wall gives way to a new tile, and a free cell to one of the board's that has no home.
      const spare = sign === WALL ? labels.map((_, index) => game.nameOf(index + 1)) : [...game.labels];
      for (const label of labels) if (spare.includes(label)) spare.splice(spare.indexOf(label), 1);
      const likely = [this.#covered.get(cell), game.nameOf((cell + 1) % labels.length)];
      labels[cell] = likely.find((label) => label && spare.includes(label)) ?? spare[0];
    } else {
      if (![WALL, "?"].includes(labels[cell])) this.#covered.set(cell, labels[cell]);
      labels[cell] = sign;
    }
    const isStandard = labels.every((label, index) => label === game.nameOf((index + 1) % labels.length));
    this.#goal.value = isStandard ? "standard" : "written";
    this.#written.hidden = isStandard;
    this.#writeGoal(game, labels);
    return true;
  }
}
