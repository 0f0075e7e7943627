// The tiles on the screen, and what the mouse, a finger or the keys do to them.

import { create, find } from "./elements.js";
import { OPPOSITE } from "./game.js";
import { ARROWS } from "./words.js";

/** @import { Game, Move, Step } from "./game.js" */

/** @type {Record<string, Move | undefined>} */
const KEYS = { ArrowDown: "d", ArrowLeft: "l", ArrowRight: "r", ArrowUp: "u" };

/**
 * Puts `tiles` into `holder`. It keeps the elements that it can, so that they glide.
 * @param {HTMLElement} holder
 * @param {"button" | "div"} tag
 * @param {Game} game
 * @param {number[]} tiles
 * @returns {HTMLElement[]} The element of each tile, by its number.
 */
export function drawTiles(holder, tag, game, tiles) {
  const { width, height, goal_tiles } = game.start;
  holder.parentElement?.style.setProperty("--columns", String(width));
  holder.parentElement?.style.setProperty("--rows", String(height));
  if (holder.children.length !== tiles.length) {
    holder.replaceChildren(...tiles.map((_, tile) => create(tag, create("span", `${tile || ""}`))));
  }
  const elements = /** @type {HTMLElement[]} */ ([...holder.children]);
  tiles.forEach((tile, cell) => {
    const { column, row } = game.place(cell);
    elements[tile].className = tile ? "tile" : "tile blank";
    elements[tile].style.setProperty("--column", String(column));
    elements[tile].style.setProperty("--row", String(row));
    const shade = (3 * row) / Math.max(height - 1, 1);
    elements[goal_tiles[cell]].style.setProperty("--shade", String(shade));
  });
  return elements;
}

export class BoardView {
  #holder = find("#board", HTMLElement);
  /** @type {HTMLElement[]} */
  #elements = [];
  /** @type {Game | undefined} */
  #game;
  #arranging = false;
  /** @type {number | null} While arranging, the tile that waits for another to swap with. */
  #picked = null;

  /** @param {(moves: Move[]) => void} play */
  constructor(play) {
    const slide = (/** @type {Event} */ event) => play(this.#movesFor(event.target));
    // Sliding at the first touch serves a tap and a swipe alike.
    this.#holder.addEventListener("pointerdown", (event) => {
      if (!this.#arranging && event.button === 0) slide(event);
    });
    this.#holder.addEventListener("click", (event) => {
      if (this.#arranging) this.#pick(this.#tileOf(event.target));
      // No pointer came before the click of a screen reader.
      else if (event.detail === 0) slide(event);
    });
    this.#holder.addEventListener("focusin", ({ target }) => {
      if (!this.#arranging && target !== this.#holder) this.focus();
    });
    document.addEventListener("keydown", (event) => {
      const move = KEYS[event.key];
      if (!move || !isForBoard(event)) return;
      event.preventDefault();
      if (this.#arranging) this.#moveFocus(move);
      else play([OPPOSITE[move]]);
    });
  }

  /**
   * @param {Game} game
   * @param {boolean} arranging
   * @param {Step} [next] The move to point out.
   */
  draw(game, arranging, next) {
    if (!arranging) this.#picked = null;
    this.#game = game;
    this.#arranging = arranging;
    this.#holder.classList.toggle("arranging", arranging);
    this.#holder.setAttribute("aria-label", `Board: ${game.write(game.tiles)}`);
    this.#elements = drawTiles(this.#holder, "button", game, game.tiles);
    game.tiles.forEach((tile, cell) => {
      const [element, { column, row }] = [this.#elements[tile], game.place(cell)];
      element.tabIndex = -1;
      element.setAttribute("aria-label", `${tile || "Blank"}, row ${row + 1}, column ${column + 1}`);
      element.classList.toggle("movable", !arranging && game.movesFor(cell).length > 0);
      element.classList.toggle("marked", tile === (next?.tile ?? this.#picked));
      if (arranging) element.setAttribute("aria-pressed", String(tile === this.#picked));
      else element.removeAttribute("aria-pressed");
      if (tile === next?.tile) element.dataset.arrow = ARROWS[next.move];
      else delete element.dataset.arrow;
    });
  }

  focus() {
    const first = this.#elements[this.#game?.tiles[0] ?? 0];
    (this.#arranging ? first : this.#holder).focus({ preventScroll: true });
  }

  /** Scrolls the board into sight, for a phone, where the controls may be far below it. */
  reveal() {
    this.#holder.parentElement?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {EventTarget | null} target
   * @returns {number} The tile that `target` is part of, or -1.
   */
  #tileOf(target) {
    return this.#elements.findIndex((element) => target instanceof Node && element.contains(target));
  }

  /** @param {EventTarget | null} target */
  #movesFor(target) {
    const tile = this.#tileOf(target);
    return this.#game && tile > 0 ? this.#game.movesFor(this.#game.tiles.indexOf(tile)) : [];
  }

  /** @param {number} tile */
  #pick(tile) {
    const [game, other] = [this.#game, this.#picked];
    if (!game || tile < 0) return;
    this.#picked = other === null ? tile : null;
    if (other !== null) game.swap(game.tiles.indexOf(tile), game.tiles.indexOf(other));
    this.draw(game, true);
    this.#elements[other ?? tile].focus();
  }

  /** @param {Move} move */
  #moveFocus(move) {
    const [game, tile] = [this.#game, this.#tileOf(document.activeElement)];
    if (!game || tile < 0) return this.focus();
    const cell = game.neighbour(game.tiles.indexOf(tile), move);
    if (cell !== null) this.#elements[game.tiles[cell]].focus();
  }
}

/**
 * Keys work the board wherever the focus is, unless a field or the browser has a use for them.
 * @param {KeyboardEvent} event
 */
export function isForBoard({ target, altKey, ctrlKey, metaKey }) {
  const inField = target instanceof Element && target.closest("input, select, textarea, ol");
  return !inField && !altKey && !ctrlKey && !metaKey;
}
