// The start and the goal in the work's texts, as the solver has read them.

import { isPiece } from "./blocks.js";
import { completed, isNamed, LOOSE, namedCells, wallsAndLetters, writtenCells } from "./goals.js";
import { labelsOf, outcomeOf } from "./routes.js";
import { EMPTY, OPEN, readPlain, sidesOf } from "./text.js";

/** @import { Outcome, Position, Search } from "./routes.js" */
/** @import { Kind, State } from "./state.js" */

/**
 * Only a search can tell whether blocks or cars reach their goal, so they count as `solvable` unless the solver sees at once that they do not.
 * @typedef {"entering" | "reading" | "refused" | "goalless" | "unsolvable" | "solvable"} Status
 */

/** @type {(state: State) => string} The goal that a person chose. An empty box means the usual order. */
export const chosenGoalOf = ({ work }) => work.goal.trim() || "standard";

/** @type {(kind: Kind) => Kind | undefined} The value of `pieces` in a request or a link. */
export const piecesField = (kind) => (kind === "tiles" ? undefined : kind);

/** @type {(outcome: Outcome<Position> | undefined) => Status} */
function statusOf(outcome) {
  if (!outcome?.reply) return outcome ? "refused" : "reading";
  const { status, goal_labels } = outcome.reply;
  return status !== "unknown" ? status : goal_labels ? "solvable" : "goalless";
}

/**
 * The board at the start. Until the solver has read it, a text in the page's own form is shown as it stands.
 * @param {State} state
 */
export function startFrom(state) {
  const { board, size, kind } = state.work;
  const [plain, isRigid] = [readPlain(board, size, kind), kind !== "tiles"];
  const isEntering = board.trim() === "" || (isRigid ? plain && !plain.cells.some(isPiece) : plain?.cells.includes(OPEN));
  /** @type {(goal: string, pieces?: Kind) => Search<"board">} */
  const asking = (goal, pieces) => ({ route: "board", body: { board, size: size || undefined, goal, pieces } });
  const reading = isEntering ? undefined : asking(chosenGoalOf(state), piecesField(kind));
  const outcome = outcomeOf(state, reading);
  const position = outcome?.reply;
  // A text that makes no puzzle as it was meant may be of another kind, which the solver knows without being told.
  const recognising = outcome?.isFinal || (!plain && statusOf(outcome) === "goalless") ? asking("standard") : undefined;
  const grid = position ?? plain;
  const [width, height] = grid ? [grid.width, grid.height] : sidesOf(size);
  /** @type {string[]} */
  const labels = position ? labelsOf(position) : (plain?.cells ?? Array(width * height).fill(isRigid ? EMPTY : OPEN));
  /** @type {Status} */
  const status = isEntering ? "entering" : recognising && !outcomeOf(state, recognising) ? "reading" : statusOf(outcome);
  return { kind, isRigid, plain, reading, recognising, position, width, height, labels, status };
}

/**
 * The goal in force. A goal that came in the board's text goes before the chosen one, and goes away with that text.
 * Any goal of blocks or cars but the usual one is their own.
 * @param {string} chosen
 * @param {ReturnType<typeof startFrom>} start
 */
export function goalFrom(chosen, { kind, isRigid, plain, position, width, height, labels }) {
  if (isRigid) {
    const ownGoal = position ? (isNamed(position.goal) ? undefined : position.goal) : plain?.goal;
    const written = readPlain(ownGoal ?? "", `${width}x${height}`, kind);
    const goalCells = position?.goal_labels ?? (written?.width === width && written.height === height ? written.cells : null);
    return { pieces: labels, ownGoal, goal: ownGoal ?? chosen, goalCells };
  }
  const written = writtenCells(plain?.goal ?? chosen, width, height);
  const pieces = labels.includes(OPEN) ? completed(written ?? wallsAndLetters(labels)) : labels;
  const cellsOf = (/** @type {string} */ goal) => (isNamed(goal) ? namedCells(goal, pieces, width) : written);
  const read = position && (position.goal_labels ?? position.goal_tiles?.map(String));
  const isOther = position && position.goal !== chosen && (position.goal in LOOSE || chosen in LOOSE || String(read) !== String(cellsOf(chosen)));
  const ownGoal = plain ? plain.goal : isOther ? position.goal : undefined;
  const goal = ownGoal ?? chosen;
  return { pieces, ownGoal, goal, goalCells: read ?? cellsOf(goal) };
}
