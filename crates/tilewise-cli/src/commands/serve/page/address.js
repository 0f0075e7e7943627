// The game as the part of the address after "#": board=1,2,3/0,4,6/7,5,8&goal=snail&played=rd

import { readMoves } from "./game.js";

/** @import { Game } from "./game.js" */

/** @type {number | undefined} */
let pending;

export function readAddress() {
  clearTimeout(pending);
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll(",", " "));
  const board = fields.get("board");
  if (board === null) return null;
  const puzzle = { board, goal: fields.get("goal") ?? "standard", size: fields.get("size") ?? undefined };
  return { puzzle, played: readMoves(fields.get("played") ?? "") };
}

/** @param {Game} game */
export function addressOf(game) {
  const { tiles, goal, width, height } = game.start;
  const fields = [`board=${game.write(tiles)}`];
  // A single row or column does not show its shape.
  if (width === 1 || height === 1) fields.push(`size=${width}x${height}`);
  if (goal !== "standard") fields.push(`goal=${goal}`);
  if (game.played.length > 0) fields.push(`played=${game.played.join("")}`);
  return new URL(`#${fields.join("&").replaceAll(" ", ",")}`, location.href).href;
}

/**
 * A new board gets its own place in the history, so that Back returns to the one before.
 * @param {Game} game
 */
export function pushAddress(game) {
  clearTimeout(pending);
  if (!location.hash) history.replaceState(null, "", addressOf(game));
  else if (location.href !== addressOf(game)) history.pushState(null, "", addressOf(game));
}

/**
 * Waits for a pause in the moves, since browsers refuse many changes in a short time.
 * @param {Game} game
 */
export function updateAddress(game) {
  clearTimeout(pending);
  const [before, after] = [location.href, addressOf(game)];
  pending = setTimeout(() => location.href === before && history.replaceState(null, "", after), 350);
}
