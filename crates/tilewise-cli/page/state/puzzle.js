// The puzzle that the work describes. What is drawn and what is sent to the solver both come from here.

import { Board } from "../board/board.js";
import { completed, isNamed, LOOSE, namedCells, wallsAndLetters, writtenCells } from "./goals.js";
import { counted, offsetOf, reduced } from "./moves.js";
import { labelsOf, outcomeOf } from "./routes.js";
import { derived } from "./state.js";
import { blankOf, boardFields, OPEN, readPlain, sidesOf, WALL, write } from "./text.js";

/** @import { Position, Search } from "./routes.js" */
/** @import { State } from "./state.js" */

/**
 * What counts as one move: the tile on `cell` is pushed, with any between it and the blank. It started on `origin`.
 * @typedef {{cell: number, origin: number, label: string, moves: string}} Step
 */

/** @typedef {ReturnType<typeof puzzleOf>} Puzzle */

/**
 * A `Board` whose tiles are the numbers, from 1, of the cells on which they start. That tells identical tiles apart.
 * @type {(labels: string[], width: number) => Board | null}
 */
function startOf(labels, width) {
  const blank = blankOf(labels);
  if (labels.includes(OPEN) || labels.filter((label) => label === blank).length !== 1) return null;
  const names = labels.map((label, cell) => (label === blank ? 0 : label === WALL ? WALL : cell + 1));
  return new Board(Array.from({ length: labels.length / width }, (_, row) => names.slice(row * width, (row + 1) * width)));
}

/**
 * The moves up to the first that is not possible, since a link may hold any.
 * @type {(labels: string[], width: number, moves: string) => string}
 */
function possible(labels, width, moves) {
  let blank = labels.indexOf(blankOf(labels));
  const end = [...moves].findIndex((move) => {
    const isAtSide = blank % width === (move === "l" ? 0 : move === "r" ? width - 1 : -1);
    blank += offsetOf(move, width);
    return isAtSide || (labels[blank] ?? WALL) === WALL;
  });
  return reduced(end < 0 ? moves : moves.slice(0, end));
}

/**
 * For each cell, the cell on which its piece started.
 * @type {(board: Board | null, labels: string[]) => number[]}
 */
function originsOf(board, labels) {
  const blank = labels.indexOf(blankOf(labels));
  return board?.rows.flat().map((name, cell) => (name === WALL ? cell : name === 0 ? blank : Number(name) - 1)) ?? [...labels.keys()];
}

/** @type {(position: Position, origins: number[]) => boolean} */
function isAtGoal({ tiles = [], goal_tiles = [], groups, goal_groups }, origins) {
  if (groups && goal_groups) return goal_groups.every((group, cell) => !group || group === groups[origins[cell]]);
  return goal_tiles.every((tile, cell) => tile === tiles[origins[cell]]);
}

/** @type {(state: State) => string} The goal that a person chose. An empty box means the usual order. */
export const chosenGoalOf = ({ work }) => work.goal.trim() || "standard";

/** The board at the start, as the solver has read it. Until it has, a text in the page's own form is shown as it stands. */
function startFrom(/** @type {State} */ state) {
  const { board, size } = state.work;
  const plain = readPlain(board, size);
  const isEntering = board.trim() === "" || plain?.cells.includes(OPEN);
  /** @type {Search<"board"> | undefined} */
  const reading = isEntering ? undefined : { route: "board", body: { board, size: size || undefined, goal: chosenGoalOf(state) } };
  const outcome = outcomeOf(state, reading);
  const position = outcome?.reply;
  const grid = position ?? plain;
  const [width, height] = grid ? [grid.width, grid.height] : sidesOf(size);
  /** @type {string[]} */
  const labels = position ? labelsOf(position) : (plain?.cells ?? Array(width * height).fill(OPEN));
  /** @type {"entering" | "reading" | "refused" | "unsolvable" | "solvable"} */
  const status = isEntering ? "entering" : (position?.status ?? (outcome ? "refused" : "reading"));
  return { plain, reading, position, width, height, labels, status };
}

/**
 * The goal in force. A goal that came in the board's text goes before the chosen one, and goes away with that text.
 * @param {string} chosen
 * @param {ReturnType<typeof startFrom>} start
 */
function goalFrom(chosen, { plain, position, width, height, labels }) {
  const written = writtenCells(plain?.goal ?? chosen, width, height);
  const pieces = labels.includes(OPEN) ? completed(written ?? wallsAndLetters(labels)) : labels;
  const cellsOf = (/** @type {string} */ goal) => (isNamed(goal) ? namedCells(goal, pieces, width) : written);
  const read = position && (position.goal_labels ?? position.goal_tiles?.map(String));
  const isOther = position && position.goal !== chosen && (position.goal in LOOSE || chosen in LOOSE || String(read) !== String(cellsOf(chosen)));
  const ownGoal = plain ? plain.goal : isOther ? position.goal : undefined;
  const goal = ownGoal ?? chosen;
  return { pieces, ownGoal, goal, goalCells: read ?? cellsOf(goal) };
}

export const puzzleOf = derived((state) => {
  const { plain, ...read } = startFrom(state);
  const { position, labels, width, height } = read;
  const { metric } = state.work;
  const start = startOf(labels, width);
  const played = start ? possible(labels, width, state.work.played) : "";
  const board = start?.slide(played) ?? null;
  const origins = originsOf(board, labels);
  const isSolved = position !== undefined && isAtGoal(position, origins);
  return {
    ...read,
    ...goalFrom(chosenGoalOf(state), { plain, ...read }),
    metric,
    start,
    played,
    board,
    origins,
    size: `${width}x${height}`,
    /** The labels as they stand after the moves. */
    cells: origins.map((origin) => labels[origin]),
    count: counted(played, metric).length,
    isEmpty: read.status === "entering" && labels.every((label) => label === OPEN),
    isSolved,
    /** Whether a solution or advice may be asked for. A request made while the board is being read waits for that. */
    canSolve: (read.status === "solvable" || read.status === "reading") && !isSolved,
    /** It names the start, the goal and the metric, and is empty until the solver has read them. */
    key: position ? `${write(labels, width)}|${position.goal}|${metric}` : "",
  };
});

/** @type {(puzzle: Puzzle, played: string) => string[]} The labels after other moves from the start. */
export const cellsAfter = ({ start, labels }, played) => originsOf(start?.slide(played) ?? null, labels).map((origin) => labels[origin]);

/** @type {(puzzle: Puzzle, played: string) => Search["body"]} What the solver is asked about the position after these moves. */
export const questionAt = (puzzle, played) => ({
  board: write(cellsAfter(puzzle, played), puzzle.width),
  size: puzzle.size,
  goal: puzzle.position?.goal,
  metric: puzzle.metric === "single" ? undefined : puzzle.metric,
});

/** The text of the board as it stands. */
export function textOf(/** @type {State} */ state) {
  const { played, cells, width, ownGoal } = puzzleOf(state);
  return played ? boardFields(cells, width, ownGoal).board : state.work.board;
}

/** The text of the goal's box. It is left as it is typed, and is otherwise empty for a goal that the list of goals names. */
export function goalTextOf(/** @type {State} */ state) {
  if (state.gesture.startsWith("goal")) return state.work.goal;
  const { goal } = puzzleOf(state);
  return isNamed(goal) ? "" : goal;
}

/**
 * The steps that `moves` make from the position after `played`.
 * @type {(puzzle: Puzzle, played: string, moves: string) => Step[]}
 */
export function stepsOf(puzzle, played, moves) {
  const { start, labels } = puzzle;
  const origins = originsOf(start?.slide(played) ?? null, labels);
  let blank = origins.indexOf(labels.indexOf(blankOf(labels)));
  return counted(moves, puzzle.metric).map((push) => {
    let origin = 0;
    for (const move of push) {
      const from = blank + offsetOf(move, puzzle.width);
      origin = origins[blank] = origins[from];
      blank = from;
    }
    return { cell: blank, origin, label: labels[origin], moves: push };
  });
}

/** @type {(state: State) => State} Marks the first open cell of the board, or else the first cell of the board or the photo. */
export const withCursor = (state) => ({ ...state, cursor: state.work.photoStep ? 0 : Math.max(puzzleOf(state).cells.indexOf(OPEN), 0) });

/** @type {(state: State) => boolean} Whether the player knows the tiles only by their parts of a picture. */
export const isUnnumbered = ({ work: { picture } }) => Boolean(picture?.isCopied) && picture?.photo.reading?.kind === "picture";

/** Which of the page's views is shown. */
export function screenOf(/** @type {State} */ state) {
  const { door, work, lesson } = state;
  if (door === "home") return door;
  if (door === "learn" && lesson.lesson) return "lesson";
  // Until an image has been read, it is shown whole.
  if (work.photoStep) return work.photo?.reading ? work.photoStep : "crop";
  return work.isFollowing && ["reading", "solvable"].includes(puzzleOf(state).status) ? "follow" : door;
}
