// From an image to a board. The image's grid and reading are part of the work, so closing it loses nothing.

import { cornersOf, inOrder, puzzleIn } from "../state/photo.js";
import { puzzleOf, withCursor } from "../state/puzzle.js";
import { outcomeOf } from "../state/routes.js";
import { searchesOf } from "../state/searches.js";
import { chosenGoalOf } from "../state/start.js";
import { amend, asNewEntry, AT_REST, commit, NEW_BOARD, NO_WORK } from "../state/state.js";
import { isConvex } from "../state/warp.js";
import { solve } from "./playing.js";
import { scramble } from "./posing.js";
import { retry } from "./searching.js";

/** @import { Photo, State, Work } from "../state/state.js" */

/**
 * Under Play an image is most likely meant to be cut into tiles. Anywhere else it is read at once.
 * @type {(state: State, image: string, shape: number) => State}
 */
export function chooseImage(state, image, shape) {
  const [{ width, height }, door] = [puzzleOf(state), state.door === "play" ? state.door : "solve"];
  const photo = { image, shape, original: "", width, height, corners: null, isMarked: false, reading: null };
  const chosen = commit(state, { photo, photoStep: door === "play" ? "crop" : "check", isFollowing: false });
  return { ...(door === state.door ? chosen : asNewEntry(chosen)), door: /** @type {State["door"]} */ (door), lesson: { ...state.lesson, lesson: "" }, cursor: -1 };
}

/** @type {(state: State, original: string) => State} Has the image read again, beside one of the solved puzzle. */
export function giveOriginal(state, original) {
  const { photo, photoStep } = state.work;
  return photo && photoStep ? commit(state, { photo: { ...photo, original, reading: null }, photoStep: "check" }) : state;
}

/** @type {(state: State, step: Work["photoStep"]) => State} */
export const showPhoto = (state, step) => (state.work.photo ? withCursor({ ...amend(state, { photoStep: step }), ...AT_REST }) : state);

/** @type {(state: State, photo: Photo, grid: Partial<Photo>, gesture?: string) => State} Another grid has other pieces, so it has to be read again. */
const withGrid = (state, photo, grid, gesture) => commit(state, { photo: { ...photo, ...grid, isMarked: true, reading: null }, photoStep: "crop" }, gesture);

/** @type {(state: State, index: number, x: number, y: number) => State} The place is in shares of the image's sides. */
export function moveCorner(state, index, ...place) {
  const { photo } = state.work;
  if (!photo) return state;
  const [x, y] = place.map((share) => Math.min(Math.max(share, 0), 1));
  const corners = cornersOf(photo).map((corner, other) => (other === index ? { x, y } : corner));
  return isConvex(corners) ? withGrid(state, photo, { corners }, `corner ${index}`) : state;
}

/** @type {(state: State, width: number, height: number) => State} */
export function dividePhoto(state, width, height) {
  const { photo } = state.work;
  return photo && (photo.width !== width || photo.height !== height) ? withGrid(state, photo, { width, height }) : state;
}

/** @type {(state: State) => State} Where no puzzle was found, the grid that is shown is taken to be its own. */
export function readPhoto(state) {
  const { photo } = state.work;
  const wasNotFound = photo && outcomeOf(state, searchesOf(state).scan)?.code === "no-board";
  return retry(showPhoto(wasNotFound ? withGrid(state, photo, {}) : state, "check"));
}

/** @type {(state: State) => State} For an image that the scanner may not see, or a grid that is too large for it. */
export function orderByHand(state) {
  const { photo } = state.work;
  if (!photo || photo.reading) return state;
  const labels = inOrder(photo.width * photo.height);
  const ordered = commit(state, { photo: { ...photo, isMarked: true, reading: { kind: "picture", labels, homes: [...labels.keys()], doubts: [], goal: "standard" } }, photoStep: "check" });
  return { ...ordered, notice: "First tap the empty cell, and press “This is the gap”." };
}

/** @type {(state: State, goal: string) => string} An image brings its own goal, which replaces the chosen one. */
const goalNotice = (state, goal) => (["standard", goal].includes(chosenGoalOf(state)) ? "" : "The goal is now that of the picture. Undo brings yours back.");

/** @type {(state: State) => State} */
export function playAsTiles(state) {
  const { photo } = state.work;
  if (!photo) return state;
  const changes = { ...NEW_BOARD, kind: NO_WORK.kind, board: "", size: `${photo.width}x${photo.height}`, goal: "standard", picture: { photo, isCopied: false } };
  return { ...scramble({ ...asNewEntry(commit(state, changes)), door: "play" }), notice: goalNotice(state, "standard") };
}

/** @type {(state: State) => State} Makes the reading the board, and opens its solution. One that cannot be solved never becomes the board. */
export function solveReading(state) {
  const { photo } = state.work;
  if (!photo?.reading || outcomeOf(state, searchesOf(state).check)?.reply?.status !== "solvable") return state;
  const [puzzle, checked] = [puzzleIn(photo.reading, photo.width), { ...photo, reading: { ...photo.reading, doubts: [] } }];
  const taken = commit(state, { ...NEW_BOARD, kind: NO_WORK.kind, ...puzzle, photo: checked, picture: { photo: checked, isCopied: true } });
  return { ...solve({ ...asNewEntry(taken), door: "solve" }), notice: goalNotice(state, puzzle.goal) };
}

/** @type {(state: State) => State} */
export const removePicture = (state) => commit(state, { picture: null });
