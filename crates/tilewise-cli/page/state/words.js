// Moves, numbers and the solver's reasons, as people read them.

/** @import { Progress } from "./progress.js" */
/** @import { Step } from "./puzzle.js" */
/** @import { Analysis } from "./routes.js" */

/** @type {Record<string, string>} A tile goes the opposite way to the blank. */
const WAYS = { d: "up", l: "right", r: "left", u: "down" };
/** @type {Record<string, string>} */
const ARROWS = { d: "↑", l: "→", r: "←", u: "↓" };

/** @param {Step} step */
export const direction = ({ moves }) => WAYS[moves[0]];

/** @param {Step} step */
export const way = (step) => `${step.label} ${direction(step)}`;

/** @type {(step: Step, width: number) => string} For a tile that has no number. */
export const wayFrom = (step, width) => `the piece in row ${Math.floor(step.cell / width) + 1}, column ${(step.cell % width) + 1} ${direction(step)}`;

/** @param {Step} step */
export const arrow = ({ moves }) => ARROWS[moves[0]];

/** @type {(count: number, thing?: string) => string} */
export const many = (count, thing = "move") => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @type {(share: number) => string} */
export const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;

/** @param {string} clause */
export const sentence = (clause) => clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]$/.test(clause) ? "" : ".");

/** @param {Progress} progress */
export function verdict({ plan, steps }) {
  if (plan.optimal) return `${many(steps.length)}, proven shortest.`;
  return `${many(steps.length)}, not proven shortest.${plan.lowerBound ? ` The shortest has at least ${plan.lowerBound}.` : ""}`;
}

/** @param {Analysis} analysis One that is not complete. */
export function unproven({ status, reason = "" }) {
  return status === "stopped" ? "This needs a proof, and the board is too far from its goal for one. Hint and Solve still work." : sentence(reason);
}
