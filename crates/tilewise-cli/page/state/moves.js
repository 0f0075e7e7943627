// Sequences of moves, as strings that can be joined and cut. A single move of a tile is `d`, `l`, `r` or `u`, the way that the
// blank goes. That of a block or a car is its label and the way that it goes by one cell, so `G:dG:l` is two of them.

/** @import { Metric } from "./state.js" */

/** @type {Record<string, string>} */
export const OPPOSITE = { d: "u", l: "r", r: "l", u: "d" };

/** @type {(moves: string) => string[]} */
export const singles = (moves) => moves.match(/(?:(?:\d+|[A-Za-z]):)?[dlru]/g) ?? [];

/** @type {(moves: string) => string} The label of the block or car that moves first. It is empty for tiles. */
export const moverOf = (moves) => /^(\w+):/.exec(moves)?.[1] ?? "";

/** @type {(moves: string) => string} The way of the last single move. */
export const wayOf = (moves) => moves.slice(-1);

/** @type {(single: string) => string} */
const inverse = (single) => single.slice(0, -1) + OPPOSITE[wayOf(single)];

/** @type {(moves: string) => string} The moves that take these back. */
export const reversed = (moves) => singles(moves).map(inverse).reverse().join("");

/**
 * The moves without those that are taken back at once.
 * @param {string} moves
 */
export function reduced(moves) {
  const path = [];
  for (const move of singles(moves)) {
    if (path.at(-1) === inverse(move)) path.pop();
    else path.push(move);
  }
  return path.join("");
}

/** @type {(moves: string, metric: Metric) => string[]} The parts that each count as one move. */
export function counted(moves, metric) {
  /** @type {string[]} */
  const parts = [];
  singles(moves).forEach((move, index, all) => {
    const last = all[index - 1];
    const goesOn = last && (metric === "piece" ? moverOf(move) === moverOf(last) : metric === "multi" && move === last);
    parts.push((goesOn ? parts.pop() : "") + move);
  });
  return parts;
}

/** @type {(text: string) => string} The moves in the solver's notation or a link's, such as `G:dl A:r` or `dlr`. */
export function readMoves(text) {
  const paths = [...text.matchAll(/\b(\d+|[A-Za-z]):([dlru]+)/g)];
  return paths.length > 0 ? paths.map(([, label, ways]) => ways.replace(/./g, `${label}:$&`)).join("") : text.replace(/[^dlru]/g, "");
}

/** @type {(moves: string) => string} The opposite of `readMoves`. */
export const writeMoves = (moves) => (moverOf(moves) ? counted(moves, "piece").map((path) => `${moverOf(path)}:${singles(path).map(wayOf).join("")}`).join(" ") : moves);

/** @type {(move: string, width: number) => number} How a step that way changes the number of a cell. */
export const offsetOf = (move, width) => ({ d: width, l: -1, r: 1, u: -width })[move] ?? 0;
