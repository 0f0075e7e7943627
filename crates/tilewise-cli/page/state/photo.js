// What follows from a photo's grid and from the order that a person gave its pieces.

import { boardFields, write } from "./text.js";

/** @import { Photo } from "./state.js" */
/** @import { Corner } from "./warp.js" */

/**
 * Until a corner is moved, the grid is the largest one of square cells.
 * @param {Photo} photo
 * @returns {Corner[]}
 */
export function cornersOf({ corners, shape, width, height }) {
  const ratio = width / height / shape;
  const [x, y] = [ratio, 1 / ratio].map((share) => (1 - Math.min(share, 1)) / 2);
  return corners ?? [{ x, y }, { x: 1 - x, y }, { x: 1 - x, y: 1 - y }, { x, y: 1 - y }];
}

/** @type {(width: number, height: number) => Pick<Photo, "width" | "height" | "order" | "gap">} */
export const unordered = (width, height) => ({ width, height, order: [...Array(width * height).keys()], gap: null });

/**
 * The puzzle in a photo: the order that was made is the goal, and the photo's own order is the board.
 * @param {Photo} photo
 */
export function puzzleIn(photo) {
  const { order, gap, width } = photo;
  let tiles = 0;
  const goal = order.map((piece) => String(piece === gap ? 0 : (tiles += 1)));
  const cells = order.map((_, piece) => goal[order.indexOf(piece)]);
  const sources = Object.fromEntries(cells.map((label, cell) => [label, cell]));
  return { ...boardFields(cells, width, goal.at(-1) === "0" ? undefined : write(goal, width)), goal: "standard", picture: { photo, sources } };
}
