// Sliding blocks and cars, by a drag, a tap or a key.

import { distance, isPiece, least, piecesIn, replayed, routesOf, shiftBetween, slid } from "../state/blocks.js";
import { messageOf } from "../state/message.js";
import { counted, moverOf, reduced, singles } from "../state/moves.js";
import { progressOf } from "../state/progress.js";
import { cellsAfter, pickedOf, picking, puzzleOf } from "../state/puzzle.js";
import { beforeDrag, commit, dragging } from "../state/state.js";
import { EMPTY } from "../state/text.js";
import { WAYS } from "../state/words.js";

/** @import { State } from "../state/state.js" */

/**
 * The moves of the game once a piece has gone on to the first cell `to`. Only where it ends matters, and not how a finger took it
 * there: it goes the plan's way if that leads there, and otherwise the best way from where it stood before it began to move.
 * @type {(state: State, label: string, to: number) => string}
 */
function playedTo(state, label, to) {
  const puzzle = puzzleOf(state);
  const [{ played, cells }, [planned = ""]] = [puzzle, counted(progressOf(state)?.rest ?? "", "piece")];
  const ways = moverOf(planned) === label ? singles(planned).map((_, index, all) => all.slice(0, all.length - index).join("")) : [];
  const onPlan = ways.find((way) => replayed(puzzle, cells, way).cells.indexOf(label) === to);
  if (onPlan) return reduced(played + onPlan);
  const last = counted(played, "piece").at(-1) ?? "";
  const before = moverOf(last) === label ? played.slice(0, -last.length) : played;
  return before + (routesOf(puzzle, cellsAfter(puzzle, before), label).get(to)?.moves ?? "");
}

/** @type {(state: State, label: string, to: number, gesture?: string) => State} A hint stays until its piece has gone all the way. */
function carried(state, label, to, gesture) {
  if (puzzleOf(state).cells.indexOf(label) === to) return state;
  const after = commit(state, { played: playedTo(state, label, to) }, gesture);
  const progress = progressOf(after);
  return state.wish?.kind === "hint" && progress && !progress.detour && !progress.isAtStep ? { ...after, wish: state.wish } : after;
}

/** @type {(state: State) => string[]} The pieces that can move, in the order in which they stand. */
function movableIn(state) {
  const puzzle = puzzleOf(state);
  return puzzle.isRigid ? piecesIn(puzzle.cells).filter((label) => routesOf(puzzle, puzzle.cells, label).size > 1) : [];
}

/** @type {(state: State, path: number[], drag: number) => State} The piece on the first cell of the path follows it as far as it can. */
export function dragPiece(state, path, drag) {
  const [puzzle, from, to] = [puzzleOf(beforeDrag(state, drag)), path[0], path[path.length - 1]];
  const { cells, width } = puzzle;
  if (!puzzle.isRigid || !isPiece(cells[from])) return state;
  const [label, held] = [cells[from], shiftBetween(cells.indexOf(cells[from]), from, width)];
  const place = least([...routesOf(puzzle, cells, label).keys()], (first) => distance(first + held[0] + held[1] * width, to, width));
  return carried(state, label, place, dragging(drag));
}

/**
 * A piece that is tapped makes the move that is named, or its only one, or else is picked.
 * An empty cell is taken by the picked piece, or by the only one that can get there.
 * @type {(state: State, cell: number) => State}
 */
export function tapPiece(state, cell) {
  const [puzzle, picked, { marks = [] }] = [puzzleOf(state), pickedOf(state), messageOf(state)];
  const [{ cells, isRigid }, label] = [puzzle, puzzle.cells[cell]];
  if (label === EMPTY) {
    const arrivals = (picked ? [picked] : movableIn(state)).flatMap((piece) => {
      const routes = [...routesOf(puzzle, cells, piece)].filter(([, route]) => route.cells[cell] === piece);
      return routes.length > 0 ? [{ piece, to: least(routes, ([, route]) => route.moves.length)[0] }] : [];
    });
    if (arrivals.length === 1) return carried(state, arrivals[0].piece, arrivals[0].to);
    return { ...state, notice: picked ? `${picked} cannot get there.` : "First tap a piece, or drag it." };
  }
  if (!isRigid || !isPiece(label)) return state;
  const [named, places] = [marks.filter((step) => step.label === label), [...routesOf(puzzle, cells, label).keys()].slice(1)];
  if (named.length === 1) return carried(state, label, replayed(puzzle, cells, named[0].moves).cells.indexOf(label));
  if (places.length === 0) return { ...state, picked: null, notice: `${label} has no room to move.` };
  if (places.length === 1) return carried(state, label, places[0]);
  return label === picked ? { ...state, picked: null } : picking(state, label);
}

/** @type {(state: State, by: number) => State} Picks the next piece that can move, or with -1 the one before. */
export function pickNext(state, by) {
  const movable = movableIn(state);
  const index = movable.indexOf(pickedOf(state) ?? "");
  return movable.length > 0 ? picking(state, movable[(Math.max(index, by > 0 ? -1 : 0) + by + movable.length) % movable.length]) : state;
}

/** @type {(state: State, way: string) => State} Slides by one cell the picked piece, or else the one that is named, or the only one that can go that way. */
export function nudge(state, way) {
  const [puzzle, { marks = [] }] = [puzzleOf(state), messageOf(state)];
  const after = (/** @type {string} */ label) => slid(puzzle, puzzle.cells, `${label}:${way}`);
  const able = movableIn(state).filter(after);
  const preferred = [pickedOf(state), ...marks.map((step) => step.label), able.length === 1 && able[0]];
  const label = preferred.find((it) => it && able.includes(it));
  if (!label) return able.length > 0 ? { ...state, notice: `${new Intl.ListFormat("en").format(able)} can go ${WAYS[way]}. Press Enter to pick a piece.` } : state;
  const moved = carried(state, label, after(label)?.indexOf(label) ?? 0);
  // The next arrow must be free to make the move that is named.
  return messageOf(moved).marks?.every((step) => step.label !== label) ? moved : picking(moved, label);
}
