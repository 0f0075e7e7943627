// What follows from a photo's grid and from the reading of its pieces.

import { boardFields, write } from "./text.js";

/** @import { Photo, Reading } from "./state.js" */
/** @import { Scan } from "./routes.js" */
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

/** The goals that a person can choose for the numbers in an image. */
export const NUMBER_GOALS = ["standard", "blank-first", "snail"];

/** @type {(count: number) => string[]} 1, 2, 3 and so on, and then the gap. */
export const inOrder = (count) => Array.from({ length: count }, (_, cell) => String((cell + 1) % count));

/** @type {(photo: Photo, scan: Scan, goal: string) => Photo} `goal` is the one that is in force. */
export function withScan(photo, { kind, board, corners, doubts = [], homes }, goal) {
  const rows = board.split("/").map((row) => row.split(" "));
  const [fromZero, named] = [(/** @type {number} */ cell) => cell - 1, kind === "numbers" && NUMBER_GOALS.includes(goal) ? goal : "standard"];
  const reading = { kind, labels: rows.flat(), homes: homes.map(fromZero), doubts: doubts.map(fromZero), goal: named };
  const found = { width: rows[0].length, height: rows.length, corners: corners.map(([x, y]) => ({ x, y })) };
  return { ...photo, ...(!photo.isMarked && found), reading };
}

/**
 * For each place in the view that checks a reading, the cell of the image that it shows. Numbers stay where they are, and a picture is put together.
 * @type {(reading: Reading) => number[]}
 */
export const shownOf = ({ kind, homes }) => homes.map((_, place) => (kind === "numbers" ? place : homes.indexOf(place)));

/** @type {(reading: Reading) => {cells: string[], ownGoal?: string[]}} The pieces of a picture are numbered by their homes. */
export function cellsOf({ kind, labels, homes }) {
  const solved = labels.map((_, home) => labels[homes.indexOf(home)]);
  const tiles = solved.filter((label) => label !== "0");
  const [cells, goal] = [labels, solved].map((all) => (kind === "numbers" ? all : all.map((label) => String(tiles.indexOf(label) + 1))));
  return { cells, ownGoal: String(goal) === String(inOrder(goal.length)) ? undefined : goal };
}

/** @type {(reading: Reading, width: number) => {board: string, size: string, goal: string}} The fields of the work that hold a reading's puzzle. */
export function puzzleIn(reading, width) {
  const { cells, ownGoal } = cellsOf(reading);
  return { ...boardFields(cells, width, ownGoal && write(ownGoal, width)), goal: ownGoal ? "standard" : reading.goal };
}
