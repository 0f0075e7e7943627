// Moves, numbers and the server's reasons, as people read them.

/** @import { Plan, Step } from "./game.js" */

// A tile goes the opposite way to the blank.
export const ARROWS = { d: "↑", l: "→", r: "←", u: "↓" };
const WAYS = { d: "up", l: "right", r: "left", u: "down" };

/** @param {Step} step */
export function way({ tile, move }) {
  return `${tile} ${WAYS[move]}`;
}

/** @param {number} count */
export function moves(count) {
  return `${count} ${count === 1 ? "move" : "moves"}`;
}

/** @param {string} reason It may name options of the command line, which are fields here. */
export function sentence(reason) {
  const clause = reason.replaceAll("--size", "the size");
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]$/.test(clause) ? "" : ".");
}

/** @param {string} reason The cause, then the ways out, with semicolons between them. */
export function unsolvable(reason) {
  const [cause, ...remedies] = reason.split("; ").map(sentence);
  return `Unsolvable. ${cause}\n${remedies.join(" ")}`;
}

/** @param {Plan} plan */
export function verdict({ answer, steps }) {
  if (answer.optimal) return `${moves(steps.length)}, proven shortest.`;
  return `${moves(steps.length)}, not proven shortest. The shortest has at least ${answer.lower_bound}.`;
}

/**
 * The rest of a shortest solution is itself shortest.
 * @param {Plan} plan
 */
export function movesLeft({ answer, steps, made }) {
  const left = moves(steps.length - made);
  return answer.optimal ? `Exactly ${left} left, with best play.` : `At most ${left} left.`;
}
