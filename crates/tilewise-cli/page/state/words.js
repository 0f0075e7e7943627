// Moves, numbers and the solver's reasons, as people read them.

import { counted, moverOf, OPPOSITE, singles, wayOf } from "./moves.js";

/** @import { Progress } from "./progress.js" */
/** @import { Step } from "./puzzle.js" */
/** @import { Analysis } from "./routes.js" */

/** @type {Record<string, string>} */
export const WAYS = { d: "down", l: "left", r: "right", u: "up" };
/** @type {Record<string, string>} */
const ARROWS = { d: "↓", l: "←", r: "→", u: "↑" };

/** @type {(step: Step) => [way: string, cells: number][]} The straight parts of a piece's way. A tile goes the opposite way to the blank. */
const legsOf = ({ moves }) => (moverOf(moves) ? counted(moves, "multi").map((leg) => [wayOf(leg), singles(leg).length]) : [[OPPOSITE[moves[0]], 1]]);

/** @param {Step} step */
export const direction = (step) => legsOf(step).map(([way, cells]) => WAYS[way] + (cells > 1 ? ` ${cells}` : "")).join(", ");

/** @param {Step} step */
export const way = (step) => `${step.label} ${direction(step)}`;

/** @type {(step: Step, width: number) => string} For a tile that has no number. */
export const wayFrom = (step, width) => `the piece in row ${Math.floor(step.cell / width) + 1}, column ${(step.cell % width) + 1} ${direction(step)}`;

/** @param {Step} step */
export const arrow = (step) => legsOf(step).map(([way, cells]) => ARROWS[way].repeat(cells)).join("");

/** @param {Step} step */
export const nounAndWay = (step) => `${moverOf(step.moves) ? "piece" : "tile"} ${way(step)}`;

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

/** That blocks or cars cannot reach their goal shows only at the end of a search, with the code `exhausted`. */
export const EXHAUSTED = "No moves can solve this board: every position that they reach was tried. Check the pieces and the goal.";

/** @param {Analysis} analysis One that is not complete. */
export function unproven({ status, code, reason = "" }) {
  if (code === "exhausted") return EXHAUSTED;
  return status === "stopped" ? "This needs a proof, and the board is too far from its goal for one. Hint and Solve still work." : sentence(reason);
}
