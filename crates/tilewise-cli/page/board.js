// The tiles on the screen, and what the mouse, a finger or the keys do to them.

import { create, isShortcut } from "./elements.js";
import { WALL } from "./game.js";
import { OPPOSITE } from "./plan.js";
import { ARROWS } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Move, Step } from "./plan.js" */

/** @type {Record<string, Move | undefined>} */
export const KEYS = { ArrowDown: "d", ArrowLeft: "l", ArrowRight: "r", ArrowUp: "u" };

/** The pixels that a finger goes sideways before it is a swipe. */
const SWIPE = 12;

/**
 * Puts tiles into `holder`. It keeps the elements that it can, so that they glide.
 * @param {HTMLElement} holder
 * @param {Game} game
 * @param {string[]} labels Of each piece.
 * @param {number[]} pieces On each cell.
 * @returns {HTMLElement[]} The element of each piece.
 */
export function drawTiles(holder, game, labels, pieces) {
  const { width, height } = game.start;
  holder.parentElement?.style.setProperty("--columns", String(width));
  holder.parentElement?.style.setProperty("--rows", String(height));
  if (holder.children.length !== pieces.length) {
    const hadFocus = holder.contains(document.activeElement);
    holder.replaceChildren(...pieces.map(() => Object.assign(create("button", create("span")), { type: "button" })));
    if (hadFocus) holder.focus({ preventScroll: true });
  }
  const elements = /** @type {HTMLElement[]} */ ([...holder.children]);
  pieces.forEach((piece, cell) => {
    const [element, label, place] = [elements[piece], labels[piece], game.place(cell)];
    const homeCell = label === "?" ? -1 : game.goalLabels.indexOf(label);
    const kind = game.isBlank(label) ? "Blank" : label === WALL ? "Wall" : "";
    const home = game.place(Math.max(homeCell, 0));
    element.className = `tile ${kind.toLowerCase() || (homeCell < 0 ? "free" : "")}`;
    element.children[0].textContent = kind ? "" : label;
    element.tabIndex = -1;
    element.setAttribute("aria-label", `${kind || label}, row ${place.row + 1}, column ${place.column + 1}`);
    const [across, down] = [home.column / Math.max(width - 1, 1), home.row / Math.max(height - 1, 1)];
    for (const [name, value] of Object.entries({ ...place, across, down })) {
      element.style.setProperty(`--${name}`, String(value));
    }
  });
  return elements;
}

/**
 * @param {HTMLElement} holder
 * @param {EventTarget | null} target
 * @returns {number} The piece that `target` is part of, or -1.
 */
export function pieceOf(holder, target) {
  return [...holder.children].findIndex((element) => target instanceof Node && element.contains(target));
}

/** The board while it is played. */
export class BoardView {
  #holder;
  /** @type {Game | null} */
  #game = null;

  /**
   * @param {HTMLElement} holder
   * @param {(moves: Move[]) => void} play
   */
  constructor(holder, play) {
    this.#holder = holder;
    const movesFor = (/** @type {Event} */ { target }) => this.#game?.movesFor(pieceOf(holder, target)) ?? [];
    /** @type {PointerEvent | null} The press that has not slid anything yet. */
    let press = null;
    holder.addEventListener("pointerdown", (event) => {
      // A finger may have come to scroll, so it must tap or go sideways.
      press = event.pointerType === "mouse" ? null : event;
      if (!press && event.button === 0) play(movesFor(event));
    });
    holder.addEventListener("pointermove", (event) => {
      // A press that became a scroll gets no click, and a pinch has a second finger.
      if (event.pointerId !== press?.pointerId || !event.buttons) return;
      const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
      const moves = movesFor(press);
      if (Math.abs(across) < Math.max(SWIPE, 2 * Math.abs(down)) || moves[0] !== (across > 0 ? "l" : "r")) return;
      press = null;
      play(moves);
    });
    holder.addEventListener("click", (event) => {
      // No pointer came before the click of a screen reader.
      if (press || event.detail === 0) play(movesFor(event));
      press = null;
    });
    holder.addEventListener("focusin", ({ target }) => this.#game && target !== holder && this.focus());
    document.addEventListener("keydown", (event) => {
      const move = KEYS[event.key];
      const inPlayer = event.target instanceof Element && event.target.closest("#player");
      if (!this.#game || !move || inPlayer || !isShortcut(event)) return;
      event.preventDefault();
      play([OPPOSITE[move]]);
    });
  }

  /**
   * @param {Game} game
   * @param {Step[]} marked The moves to point out.
   */
  draw(game, marked) {
    this.#game = game;
    this.#holder.setAttribute("aria-label", `Board: ${game.board}`);
    drawTiles(this.#holder, game, game.labels, game.pieces).forEach((element, piece) => {
      const step = marked.find((step) => step.piece === piece);
      element.classList.toggle("movable", game.movesFor(piece).length > 0);
      element.classList.toggle("marked", step !== undefined);
      element.dataset.arrow = step ? ARROWS[step.moves[0]] : "";
    });
  }

  /** Leaves the tiles to someone else, until the next `draw`. */
  rest() {
    this.#game = null;
  }

  focus() {
    this.#holder.focus({ preventScroll: true });
  }

  /** Scrolls the board into sight, for a phone, where the controls may be far below it. */
  reveal() {
    this.#holder.parentElement?.scrollIntoView({ block: "nearest" });
  }
}
