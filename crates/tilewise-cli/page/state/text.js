// Boards as the page itself writes them, such as `1 2/0 3`. The solver reads every other form.

/** In a board this is a cell that is still to be filled, and in a goal one that may hold any tile. */
export const OPEN = "?";
export const WALL = "=";
/** A cell without a piece, among blocks or cars. */
export const EMPTY = ".";

/** The labels that the page writes for each kind of piece. Among cars the solver may take an o or an x for a sign. */
const LABELS = { tiles: /^(\d{1,3}|-1|[a-z=?_])$/i, blocks: /^([1-9]\d{0,2}|[A-Za-z=?.])$/, cars: /^([1-9]\d{0,2}|[A-Za-np-wyz=?.])$/ };

/** It is the same as the solver's limit for the page. */
export const MAX_SIDE = 16;

/** It stands between a board and a goal that came with it. */
const ARROW = " -> ";

/** @type {(cells: string[], width: number) => string} */
export const write = (cells, width) => cells.map((label, cell) => (cell === 0 ? "" : cell % width ? " " : "/") + label).join("");

/**
 * The fields of the work that hold these cells. A single row or column does not show its shape.
 * @param {string[]} cells
 * @param {number} width
 * @param {string} [goal] A goal that belongs to this board alone.
 */
export function boardFields(cells, width, goal) {
  const height = cells.length / width;
  return { board: write(cells, width) + (goal ? ARROW + goal : ""), size: width > 1 && height > 1 ? "" : `${width}x${height}` };
}

/**
 * The board in a text, if the text has the form that `boardFields` gives.
 * @param {string} text
 * @param {string} size
 * @param {keyof typeof LABELS} [kind]
 */
export function readPlain(text, size, kind = "tiles") {
  const [board, goal] = /** @type {[string, string?]} */ (text.split(ARROW));
  const rows = board.split("/").map((row) => row.split(" "));
  const [width, height, cells] = [rows[0].length, rows.length, rows.flat()];
  const showsShape = (width > 1 && height > 1) || size === `${width}x${height}`;
  const isGrid = rows.every((row) => row.length === width) && Math.max(width, height) <= MAX_SIDE;
  return showsShape && isGrid && cells.every((cell) => LABELS[kind].test(cell)) ? { width, height, cells, goal } : null;
}

/**
 * The size in a text, written as `4x3`. It is empty unless the text is a size that the page takes.
 * @param {string} text
 */
export function readSize(text) {
  const sides = text.split(/[xX×]/).map(Number);
  const isSize = sides.length === 2 && sides.every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE);
  return isSize ? sides.join("x") : "";
}

/** @type {(size: string) => number[]} The columns and rows of a size, or those of the usual puzzle if it is none. */
export const sidesOf = (size) => (readSize(size) || "4x4").split("x").map(Number);

/** @type {(labels: string[]) => string} Where the tiles count from 0, the blank has another sign. */
export const blankOf = (labels) => ["-1", "_"].find((sign) => labels.includes(sign)) ?? "0";

/** @type {<T>(items: T[], one: number, other: number) => T[]} */
export const swapped = (items, one, other) => items.map((item, index) => (index === one ? items[other] : index === other ? items[one] : item));
