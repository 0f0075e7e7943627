// The form that chooses the size, the goal and the board.

import { drawTiles } from "./board.js";
import { find } from "./elements.js";
import { sentence } from "./words.js";

/** @import { Game } from "./game.js" */

/** As in the server. */
const MAX_SIDE = 16;

export class Setup {
  #width = find("#width", HTMLSelectElement);
  #height = find("#height", HTMLSelectElement);
  #goal = find("#goal", HTMLSelectElement);
  #goalText = find("#goal-text", HTMLInputElement);
  #written = find("#written", HTMLElement);
  #distance = find("#distance", HTMLSelectElement);
  #text = find("#text", HTMLTextAreaElement);
  #fault = find("#fault", HTMLElement);

  /**
   * @param {object} actions
   * @param {() => void} actions.scramble
   * @param {(text?: string) => void} actions.load Without a text, only the goal has changed.
   */
  constructor({ scramble, load }) {
    const form = find("#setup", HTMLFormElement);
    for (const side of [this.#width, this.#height]) {
      for (let cells = 1; cells <= MAX_SIDE; cells++) side.add(new Option(String(cells)));
      side.value = "4";
      side.addEventListener("change", () => {
        // A goal that is written out fits one size only.
        if (this.#goal.value === "written") this.#goal.value = "standard";
        scramble();
      });
    }
    this.#distance.addEventListener("change", scramble);
    this.#goal.addEventListener("change", () => {
      this.#written.hidden = this.#goal.value !== "written";
      if (this.#written.hidden) load();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      load(this.#text.value.trim() ? this.#text.value : undefined);
    });
    this.#text.addEventListener("keydown", (event) => {
      // Enter starts the next row of a grid, but ends a board that has slashes between its rows.
      const ends = event.ctrlKey || event.metaKey || /^[^\n]*\/[^\n]*$/.test(this.#text.value);
      if (event.key !== "Enter" || !ends) return;
      event.preventDefault();
      form.requestSubmit();
    });
  }

  get size() {
    return `${this.#width.value}x${this.#height.value}`;
  }

  get goal() {
    return this.#goal.value === "written" ? this.#goalText.value : this.#goal.value;
  }

  get distance() {
    return Number(this.#distance.value) || undefined;
  }

  /** @param {Game} game A game that has just begun. */
  show(game) {
    const { width, height, goal, goal_tiles } = game.start;
    this.#width.value = String(width);
    this.#height.value = String(height);
    this.#goal.value = goal;
    if (!this.#goal.value) this.#goal.value = "written";
    this.#written.hidden = this.#goal.value !== "written";
    this.#goalText.value = game.write(goal_tiles);
    this.#fault.textContent = "";
    const preview = find("#preview", HTMLElement);
    preview.setAttribute("aria-label", game.write(goal_tiles));
    drawTiles(preview, "div", game, goal_tiles);
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#fault.textContent = sentence(reason);
    this.#fault.scrollIntoView({ block: "nearest" });
  }
}
