// The game as the part of the address after "#": board=1,2,3/0,4,6/7,5,8&goal=snail&played=rd
// The rest of it, such as the solution that is being followed, goes with the history's entry.

import { readMoves } from "./plan.js";

/** @import { Game, Memory, Metric } from "./game.js" */

/** @typedef {Memory & {arranging: boolean}} Kept */

/** Browsers refuse many changes in a short time. After so many at once, each waits so long. */
const [BURST, PAUSE] = [40, 500];

/** When the next change may be made. */
let free = -Infinity;
/** @type {(() => void) | undefined} A change that waits for that. */
let pending;

const fieldsNow = () => new URLSearchParams(location.hash.slice(1).replaceAll(",", " "));

export function readAddress() {
  pending = undefined;
  const fields = fieldsNow();
  const board = fields.get("board");
  if (board === null) return null;
  return {
    puzzle: { board, goal: fields.get("goal") ?? "standard", size: fields.get("size") ?? undefined },
    metric: /** @type {Metric} */ (fields.get("metric") === "multi" ? "multi" : "single"),
    played: readMoves(fields.get("played") ?? ""),
    kept: /** @type {Kept | null} */ (history.state),
  };
}

/** @param {Game} game */
export function addressOf(game) {
  const { goal, width, height } = game.start;
  // Without moves, the board may have been arranged.
  const fields = [`board=${game.played.length > 0 ? game.write(game.labels) : game.board}`];
  // A single row or column does not show its shape.
  if (width === 1 || height === 1) fields.push(`size=${width}x${height}`);
  if (goal !== "standard") fields.push(`goal=${goal}`);
  if (game.metric !== "single") fields.push(`metric=${game.metric}`);
  if (game.played.length > 0) fields.push(`played=${game.played.join("")}`);
  return new URL(`#${fields.join("&").replaceAll(" ", ",")}`, location.href).href;
}

/** Gives what comes next its own place in the history, so that Back returns to this game. */
export function keepAddress() {
  flush();
  if (fieldsNow().has("board")) history.pushState(null, "", location.href);
}

/**
 * @param {Game} game
 * @param {boolean} arranging
 */
export function updateAddress(game, arranging) {
  const [before, isWaiting] = [location.href, pending !== undefined];
  pending = () => location.href === before && history.replaceState({ ...game.memory, arranging }, "", addressOf(game));
  if (free <= performance.now()) flush();
  else if (!isWaiting) setTimeout(flush, free - performance.now());
}

function flush() {
  if (pending) free = Math.max(free, performance.now() - BURST * PAUSE) + PAUSE;
  pending?.();
  pending = undefined;
}
