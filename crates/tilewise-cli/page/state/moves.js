// Sequences of moves. Each is a string of `d`, `l`, `r` and `u`, the ways that the blank goes.

/** @import { Metric } from "./state.js" */

/** @type {Record<string, string>} */
export const OPPOSITE = { d: "u", l: "r", r: "l", u: "d" };

/** @type {(moves: string) => string} The moves that take these back. */
export const reversed = (moves) => [...moves].map((move) => OPPOSITE[move]).reverse().join("");

/**
 * The moves without those that are taken back at once.
 * @param {string} moves
 */
export function reduced(moves) {
  const path = [];
  for (const move of moves) {
    if (path.at(-1) === OPPOSITE[move]) path.pop();
    else path.push(move);
  }
  return path.join("");
}

/** @type {(moves: string, metric: Metric) => string[]} The parts that each count as one move. */
export const counted = (moves, metric) => moves.match(metric === "multi" ? /(.)\1*/g : /./g) ?? [];

/** @type {(move: string, width: number) => number} How a move changes the number of the blank's cell. */
export const offsetOf = (move, width) => ({ d: width, l: -1, r: 1, u: -width })[move] ?? 0;
