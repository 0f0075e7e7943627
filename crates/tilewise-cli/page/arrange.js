// Putting pieces where they belong, by picking two to swap.

import { drawTiles, KEYS, pieceOf } from "./board.js";
import { WALL } from "./game.js";

/** @import { Game } from "./game.js" */

/**
 * Lets the arrow keys go from tile to tile.
 * @param {HTMLElement} holder
 * @param {() => {game: Game, pieces: number[]} | null} shown What it holds, while the keys apply.
 */
export function walkWithArrows(holder, shown) {
  holder.addEventListener("keydown", (event) => {
    const [move, now] = [KEYS[event.key], shown()];
    if (!move || !now) return;
    event.preventDefault();
    const from = now.pieces.indexOf(pieceOf(holder, event.target));
    const cell = from < 0 ? 0 : (now.game.neighbour(from, move) ?? from);
    /** @type {HTMLElement} */ (holder.children[now.pieces[cell]]).focus();
  });
}

export class Arranger {
  #holder;
  /** @type {Game | null} */
  #game = null;
  /** @type {number | null} The piece that waits for another to swap with. */
  #picked = null;

  /**
   * @param {HTMLElement} holder
   * @param {() => void} swapped
   */
  constructor(holder, swapped) {
    this.#holder = holder;
    walkWithArrows(holder, () => this.#game && { game: this.#game, pieces: this.#game.pieces });
    holder.addEventListener("click", ({ target }) => {
      const [game, piece, other] = [this.#game, pieceOf(holder, target), this.#picked];
      if (!game || piece < 0 || game.labels[piece] === WALL) return;
      this.#picked = other === null ? piece : null;
      if (other !== null) game.swap(game.pieces.indexOf(piece), game.pieces.indexOf(other));
      this.draw(game);
      this.#focus(other ?? piece);
      if (other !== null) swapped();
    });
  }

  /** @param {Game | null} game With `null`, it leaves the tiles to someone else. */
  draw(game) {
    if (game !== this.#game) this.#picked = null;
    this.#game = game;
    this.#holder.classList.toggle("arranging", game !== null);
    for (const element of this.#holder.children) element.removeAttribute("aria-pressed");
    if (!game) return;
    this.#holder.setAttribute("aria-label", `Board: ${game.board}`);
    drawTiles(this.#holder, game, game.labels, game.pieces).forEach((element, piece) => {
      element.classList.toggle("marked", piece === this.#picked);
      element.setAttribute("aria-pressed", String(piece === this.#picked));
      element.dataset.arrow = "";
    });
  }

  focus() {
    if (this.#game) this.#focus(this.#game.pieces[0]);
  }

  /** @param {number} piece */
  #focus(piece) {
    /** @type {HTMLElement} */ (this.#holder.children[piece]).focus({ preventScroll: true });
  }
}
