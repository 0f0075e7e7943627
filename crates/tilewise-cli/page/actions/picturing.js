// From an image to a board. The image's grid and order are part of the work, so closing it loses nothing.

import { cornersOf, puzzleIn, unordered } from "../state/photo.js";
import { chosenGoalOf, puzzleOf, withCursor } from "../state/puzzle.js";
import { amend, asNewEntry, AT_REST, commit, NEW_BOARD } from "../state/state.js";
import { isConvex } from "../state/warp.js";
import { scramble } from "./posing.js";

/** @import { State, Work } from "../state/state.js" */

/** @type {(state: State, image: string, shape: number) => State} */
export function chooseImage(state, image, shape) {
  const { width, height } = puzzleOf(state);
  return commit(state, { photo: { image, shape, corners: null, ...unordered(width, height) }, photoStep: "crop" });
}

/** @type {(state: State, step: Work["photoStep"]) => State} */
export const showPhoto = (state, step) => (state.work.photo ? withCursor({ ...amend(state, { photoStep: step }), ...AT_REST }) : state);

/** @type {(state: State, index: number, x: number, y: number) => State} The place is in shares of the image's sides. */
export function moveCorner(state, index, ...place) {
  const { photo } = state.work;
  if (!photo) return state;
  const [x, y] = place.map((share) => Math.min(Math.max(share, 0), 1));
  const corners = cornersOf(photo).map((corner, other) => (other === index ? { x, y } : corner));
  return isConvex(corners) ? commit(state, { photo: { ...photo, corners } }, `corner ${index}`) : state;
}

/** @type {(state: State, width: number, height: number) => State} */
export function dividePhoto(state, width, height) {
  const { photo } = state.work;
  if (!photo || (photo.width === width && photo.height === height)) return state;
  const notice = photo.gap === null ? "" : "Another grid has other pieces. Undo brings your order back.";
  return { ...commit(state, { photo: { ...photo, ...unordered(width, height) } }), notice };
}

/** @type {(state: State) => string} A picture brings its own goal, which replaces the chosen one. */
const goalNotice = (state) => (chosenGoalOf(state) === "standard" ? "" : "The goal is now the whole picture. Undo brings yours back.");

/** @type {(state: State) => State} */
export function playAsTiles(state) {
  const { photo } = state.work;
  if (!photo) return state;
  const changes = { ...NEW_BOARD, board: "", size: `${photo.width}x${photo.height}`, goal: "standard", picture: { photo, sources: null } };
  return { ...scramble({ ...asNewEntry(commit(state, changes)), door: "play" }), notice: goalNotice(state) };
}

/** @type {(state: State) => State} */
export function takeOrder(state) {
  const { photo } = state.work;
  if (!photo || photo.gap === null) return state;
  return { ...asNewEntry(commit(state, { ...NEW_BOARD, ...puzzleIn(photo) })), door: "solve", notice: goalNotice(state) };
}

/** @type {(state: State) => State} */
export const removePicture = (state) => commit(state, { picture: null });
