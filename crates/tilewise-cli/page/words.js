// Moves, numbers and the solver's reasons, as people read them.

/** @import { Analysis } from "./api.js" */
/** @import { Metric } from "./game.js" */
/** @import { Plan, Step } from "./plan.js" */

// A tile goes the opposite way to the blank.
export const ARROWS = { d: "↑", l: "→", r: "←", u: "↓" };
const WAYS = { d: "up", l: "right", r: "left", u: "down" };

/** @param {Step} step */
export function way({ label, moves: [move] }) {
  return `${label} ${WAYS[move]}`;
}

/** @param {number} count */
export function moves(count) {
  return `${count} ${count === 1 ? "move" : "moves"}`;
}

/** @param {string} clause */
export function sentence(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]$/.test(clause) ? "" : ".");
}

/** @param {string} reason The cause, then the ways out, with semicolons between them. */
export function unsolvable(reason) {
  const [cause, ...remedies] = reason.split("; ").map(sentence);
  return `Unsolvable. ${cause}\n${remedies.join(" ")}`;
}

/** @param {Plan} plan */
export function verdict({ claim, steps }) {
  if (claim.optimal) return `${moves(steps.length)}, proven shortest.`;
  const bound = claim.lower_bound ? ` The shortest has at least ${claim.lower_bound}.` : "";
  return `${moves(steps.length)}, not proven shortest.${bound}`;
}

/** @param {Plan} plan One with no step made. */
export function movesLeft({ claim, steps }) {
  return claim.optimal ? `Exactly ${moves(steps.length)} left, with best play.` : `At most ${moves(steps.length)} left.`;
}

/** @param {Analysis} analysis One that is not complete. */
export function unproven({ status, reason = "" }) {
  return status === "stopped" ? "this needs a proof, and the board is too far from its goal for one: Hint and Solve still work" : reason;
}

/**
 * @param {Step[]} steps
 * @param {Analysis} analysis
 * @param {Metric} metric
 */
export function bestMoves(steps, { count, distance = 0 }, metric) {
  const ways = `${metric === "multi" ? "begin by sliding" : "slide"} ${steps.map(way).join(" or ")}`;
  const solutions = count === 1 ? "One solution has" : `${count?.toLocaleString("en")} solutions have`;
  return `Best: ${ways}.${count ? ` ${solutions} the least length, ${moves(distance)}.` : ""}`;
}
