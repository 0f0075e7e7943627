// Pictures on the tiles: from a file to the picture of the goal, and for a photo to its board.
// No image is sent anywhere.

import { Arranger } from "./arrange.js";
import { pieceOf } from "./board.js";
import { contextOf, Crop } from "./crop.js";
import { button, conceal, create, enable, find } from "./elements.js";
import { Game } from "./game.js";
import { offerSides } from "./setup.js";

/** @import { Puzzle } from "./api.js" */

const KEY = "tilewise picture";

/** @param {HTMLCanvasElement} canvas */
const cssOf = (canvas) => `url("${canvas.toDataURL("image/jpeg", 0.88)}")`;

export class Picture {
  #file = find("#file", HTMLInputElement);
  #fault = find("#picture-fault", HTMLElement);
  #dialog = find("#cutter", HTMLDialogElement);
  #sides = [find("#cut-width", HTMLSelectElement), find("#cut-height", HTMLSelectElement)];
  #holder = find("#pieces", HTMLElement);
  #crop = new Crop();
  #arranger = new Arranger(this.#holder, () => {});
  #choose = button("#choose", () => this.#file.click());
  #remove = button("#unpicture", () => this.#wear(""));
  #reorder = button("#reorder", () => this.#open("order"));
  #finish = button("#ordered", () => this.#takeOrder());
  /** @type {{photo: HTMLCanvasElement, game: Game, gap: number | null} | null} A piece is its cell in the photo. */
  #order = null;
  #actions;

  /**
   * @param {object} actions
   * @param {() => Game} actions.game
   * @param {(size: string) => void} actions.scramble
   * @param {(puzzle: Puzzle) => void} actions.load
   */
  constructor(actions) {
    this.#actions = actions;
    this.#sides.forEach((side) => offerSides(side, () => this.#crop.divide(...this.#size)));
    this.#file.addEventListener("change", () => this.#read());
    button("#as-tiles", () => this.#takePicture());
    button("#as-photo", () => this.#cutPhoto());
    button("#recrop", () => this.#open("crop"));
    button("#uncut", () => this.#dialog.close());
    // It goes before the arranger, for which this click would pick a piece.
    this.#holder.addEventListener("click", (event) => this.#markGap(event), { capture: true });
    this.#wear(remembered(() => sessionStorage.getItem(KEY)) ?? "");
  }

  /** @returns {[number, number]} */
  get #size() {
    return [Number(this.#sides[0].value), Number(this.#sides[1].value)];
  }

  async #read() {
    const [file] = this.#file.files ?? [];
    if (!file) return;
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    this.#fault.textContent = this.#file.value = "";
    try {
      await image.decode();
      this.#crop.show(image);
    } catch {
      this.#fault.textContent = `This browser cannot read ${file.name} as an image. Try a JPEG or a PNG.`;
      return this.#fault.scrollIntoView({ block: "nearest" });
    } finally {
      URL.revokeObjectURL(image.src);
    }
    const { width, height } = this.#actions.game().start;
    [this.#sides[0].value, this.#sides[1].value] = [String(width), String(height)];
    this.#crop.divide(width, height);
    this.#open("crop");
  }

  /** @param {"crop" | "order"} step */
  #open(step) {
    find("#cropping", HTMLElement).hidden = step !== "crop";
    find("#ordering", HTMLElement).hidden = step !== "order";
    if (!this.#dialog.open) this.#dialog.showModal();
    if (step === "order") this.#drawOrder();
    else this.#sides[0].focus();
  }

  /** @param {string} picture As CSS, or nothing. */
  #wear(picture, isPhoto = false) {
    document.body.style.setProperty("--picture", picture);
    document.body.classList.toggle("pictured", picture !== "");
    conceal(this.#remove, this.#choose, picture === "");
    conceal(this.#reorder, this.#choose, !isPhoto);
    remembered(() => sessionStorage.setItem(KEY, picture));
    this.#dialog.close();
  }

  #takePicture() {
    this.#wear(cssOf(this.#crop.cut()));
    this.#actions.scramble(this.#size.join("x"));
  }

  #cutPhoto() {
    const [[width, height], photo] = [this.#size, this.#crop.cut()];
    const tiles = Array.from({ length: width * height }, (_, cell) => cell + 1);
    const game = new Game({ status: "solvable", width, height, goal: "", tiles, goal_tiles: tiles });
    this.#order = { photo, game, gap: null };
    this.#holder.style.setProperty("--picture", cssOf(photo));
    this.#open("order");
  }

  /** @param {Event} event */
  #markGap(event) {
    const piece = pieceOf(this.#holder, event.target);
    if (!this.#order || this.#order.gap !== null || piece < 0) return;
    event.stopPropagation();
    this.#order.gap = piece;
    this.#order.game.labels[piece] = "0";
    this.#drawOrder();
  }

  #drawOrder() {
    if (!this.#order) return;
    const { game, gap } = this.#order;
    find("#order-step", HTMLElement).textContent =
      gap === null ? "Tap the empty cell." : "Pick two pieces to swap them, until it looks as your puzzle should when it is solved.";
    enable(this.#finish, gap !== null);
    this.#arranger.draw(game);
    this.#arranger.focus();
  }

  /** The order that the player made is the goal, and the photo's is the board. */
  #takeOrder() {
    if (!this.#order) return;
    const { photo, game, gap } = this.#order;
    const whole = Object.assign(create("canvas"), { width: photo.width, height: photo.height });
    const side = photo.width / game.start.width;
    const corner = (/** @type {number} */ cell) => [game.place(cell).column * side, game.place(cell).row * side];
    game.pieces.forEach((piece, cell) => {
      const [[fromX, fromY], [x, y]] = [corner(piece), corner(cell)];
      contextOf(whole).drawImage(photo, fromX, fromY, side, side, x, y, side, side);
    });
    let tiles = 0;
    const goal = game.pieces.map((piece) => String(piece === gap ? 0 : ++tiles));
    const board = game.write(goal.map((_, piece) => goal[game.pieces.indexOf(piece)]));
    this.#wear(cssOf(whole), true);
    this.#actions.load({ board, size: game.puzzle.size, goal: goal.at(-1) === "0" ? "standard" : game.write(goal) });
  }
}

/**
 * Storage may be full or forbidden. The picture then lasts until the page is left.
 * @template T
 * @param {() => T} use
 */
function remembered(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
