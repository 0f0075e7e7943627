// The puzzle that the work describes. What is drawn and what is sent to the solver both come from here.

import { Board } from "../board/board.js";
import { isPiece, replayed } from "./blocks.js";
import { isNamed } from "./goals.js";
import { counted, moverOf, offsetOf, reduced } from "./moves.js";
import { chosenGoalOf, goalFrom, piecesField, startFrom } from "./start.js";
import { derived } from "./state.js";
import { blankOf, boardFields, EMPTY, OPEN, WALL, write } from "./text.js";

/** @import { Position, Search } from "./routes.js" */
/** @import { Kind, Metric, State } from "./state.js" */

/**
 * What counts as one move: the tile on `cell` is pushed, with any between it and the blank. It started on `origin`.
 * For a block or a car, these are its first cells.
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

/**
 * The moves that were possible, and the labels as they stand after them in `cells`.
 * @typedef {{start: Board | null, board: Board | null, played: string, origins: number[], cells: string[], isSolved: boolean}} Game
 */

/** @type {(read: ReturnType<typeof startFrom>, moves: string) => Game} */
function gameOfTiles({ labels, width, position }, moves) {
  const start = startOf(labels, width);
  const played = start && !moverOf(moves) ? possible(labels, width, moves) : "";
  const board = start?.slide(played) ?? null;
  const origins = originsOf(board, labels);
  return { start, board, played, origins, cells: origins.map((origin) => labels[origin]), isSolved: position !== undefined && isAtGoal(position, origins) };
}

/** @type {(read: ReturnType<typeof startFrom>, moves: string) => Game} Their labels tell blocks and cars apart, so they need no `Board`. */
function gameOfBlocks(read, moves) {
  const { cells, made } = replayed(read, read.labels, moves);
  const isSolved = read.position?.goal_labels?.every((label, cell) => !isPiece(label) || cells[cell] === label) ?? false;
  return { start: null, board: null, played: reduced(made), origins: [], cells, isSolved };
}

/** @type {(kind: Kind) => Metric} */
export const usualMetric = (kind) => (kind === "tiles" ? "single" : "piece");

export const puzzleOf = derived((state) => {
  const read = startFrom(state);
  const { kind, isRigid, position, labels, width, height, status } = read;
  const metric = state.work.metric || usualMetric(kind);
  const game = (isRigid ? gameOfBlocks : gameOfTiles)(read, state.work.played);
  return {
    ...read,
    ...goalFrom(chosenGoalOf(state), read),
    ...game,
    metric,
    size: `${width}x${height}`,
    count: counted(game.played, metric).length,
    isEmpty: status === "entering" && labels.every((label) => label === (isRigid ? EMPTY : OPEN)),
    /** Whether a solution or advice may be asked for. A request made while the board is being read waits for that. */
    canSolve: (status === "solvable" || status === "reading") && !game.isSolved,
    /** It names the start, the goal and the rules, and is empty until the solver has read them. */
    key: position ? `${write(labels, width)}|${position.goal}|${metric}|${kind}` : "",
  };
});

/** @type {(puzzle: Puzzle, played: string) => string[]} The labels after other moves from the start. */
export const cellsAfter = (puzzle, played) => (puzzle.isRigid ? gameOfBlocks : gameOfTiles)(puzzle, played).cells;

/** @type {(puzzle: Puzzle, played: string) => Search["body"]} What the solver is asked about the position after these moves. */
export const questionAt = (puzzle, played) => ({
  board: write(cellsAfter(puzzle, played), puzzle.width),
  size: puzzle.size,
  goal: puzzle.position?.goal,
  metric: puzzle.metric === usualMetric(puzzle.kind) ? undefined : puzzle.metric,
  pieces: piecesField(puzzle.kind),
});

/** @type {(state: State) => string | undefined} The label of the block or car that is chosen. */
export function pickedOf(state) {
  const { isRigid, labels } = puzzleOf(state);
  return isRigid ? [labels[state.picked ?? -1]].find(isPiece) : undefined;
}

/** @type {(state: State, label: string) => State} */
export const picking = (state, label) => ({ ...state, picked: puzzleOf(state).labels.indexOf(label), notice: "" });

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
  if (puzzle.isRigid) {
    let cells = cellsAfter(puzzle, played);
    return counted(moves, puzzle.metric).map((path) => {
      const [label, before] = [moverOf(path), cells];
      cells = replayed(puzzle, before, path).cells;
      return { cell: before.indexOf(label), origin: labels.indexOf(label), label, moves: path };
    });
  }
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
