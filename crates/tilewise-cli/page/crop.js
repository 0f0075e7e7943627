// An image with four corners to drag, and the grid between them.

import { KEYS } from "./board.js";
import { create, find } from "./elements.js";
import { isConvex, perspective, straighten } from "./warp.js";

/** @import { Corner } from "./warp.js" */

/** In pixels: the longer side of the image that is kept, and of what is cut from it. */
const [IMAGE_SIDE, CUT_SIDE] = [2048, 1024];

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

export class Crop {
  #canvas = find("#crop canvas", HTMLCanvasElement);
  #handles = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#crop button")]);
  /** @type {Corner[]} */
  #corners = [];
  #grid = { columns: 1, rows: 1 };
  #wasDragged = false;

  constructor() {
    this.#handles.forEach((handle, index) => {
      handle.addEventListener("pointerdown", ({ pointerId }) => handle.setPointerCapture(pointerId));
      handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
        const { x, y, width, height } = this.#canvas.getBoundingClientRect();
        if (handle.hasPointerCapture(pointerId)) this.#move(index, (clientX - x) / width, (clientY - y) / height);
      });
      handle.addEventListener("keydown", (event) => {
        const [move, { x, y }] = [KEYS[event.key], this.#corners[index]];
        if (!move) return;
        event.preventDefault();
        const [across, down] = { d: [0, 1], l: [-1, 0], r: [1, 0], u: [0, -1] }[move];
        this.#move(index, x + across / 100, y + down / 100);
      });
    });
  }

  /** @param {HTMLImageElement} image */
  show(image) {
    const scale = IMAGE_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.ceil(side * scale));
    const context = contextOf(Object.assign(this.#canvas, { width, height }));
    context.fillStyle = "#fff";
    context.fillRect(0, 0, width, height);
    context.drawImage(image, 0, 0, width, height);
    find("#crop", HTMLElement).style.setProperty("--shape", String(width / height));
    this.#wasDragged = false;
  }

  /**
   * Until a corner is dragged, the grid is the largest one of square cells.
   * @param {number} columns
   * @param {number} rows
   */
  divide(columns, rows) {
    this.#grid = { columns, rows };
    if (!this.#wasDragged) {
      const shape = (columns / rows) * (this.#canvas.height / this.#canvas.width);
      const [x, y] = [shape, 1 / shape].map((share) => (1 - Math.min(share, 1)) / 2);
      this.#corners = [{ x, y }, { x: 1 - x, y }, { x: 1 - x, y: 1 - y }, { x, y: 1 - y }];
    }
    this.#draw();
  }

  /** What is inside the corners, with square cells. */
  cut() {
    const { columns, rows } = this.#grid;
    const cell = Math.floor(CUT_SIDE / Math.max(columns, rows));
    const canvas = Object.assign(create("canvas"), { width: columns * cell, height: rows * cell });
    const image = contextOf(this.#canvas).getImageData(0, 0, this.#canvas.width, this.#canvas.height);
    contextOf(canvas).putImageData(straighten(image, this.#corners, canvas.width, canvas.height), 0, 0);
    return canvas;
  }

  /** @type {(index: number, x: number, y: number) => void} */
  #move = (index, ...shares) => {
    const [x, y] = shares.map((share) => Math.min(Math.max(share, 0), 1));
    const corners = this.#corners.map((corner, other) => (other === index ? { x, y } : corner));
    if (!isConvex(corners)) return;
    [this.#corners, this.#wasDragged] = [corners, true];
    this.#draw();
  };

  #draw() {
    const [{ columns, rows }, source] = [this.#grid, perspective(this.#corners)];
    const at = (/** @type {number} */ u, /** @type {number} */ v) => Object.values(source(u, v)).join(" ");
    const shares = (/** @type {number} */ count) => Array.from({ length: count + 1 }, (_, index) => index / count);
    const upright = shares(columns).map((u) => `M${at(u, 0)}L${at(u, 1)}`);
    const level = shares(rows).map((v) => `M${at(0, v)}L${at(1, v)}`);
    find("#crop path", SVGPathElement).setAttribute("d", [...upright, ...level].join(""));
    this.#corners.forEach(({ x, y }, index) => {
      Object.assign(this.#handles[index].style, { left: `${100 * x}%`, top: `${100 * y}%` });
    });
  }
}
