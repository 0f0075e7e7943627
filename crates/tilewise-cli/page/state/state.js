// The page's one state. It is plain JSON and is never changed in place: an action gives the next state,
// and everything that is shown or searched for is derived from it.

import { NO_LESSON } from "./lesson-fields.js";
import { isBulky } from "./routes.js";

/** @import { Lesson } from "./lesson-fields.js" */
/** @import { Outcome } from "./routes.js" */
/** @import { Corner } from "./warp.js" */

/** @typedef {"home" | "solve" | "play" | "learn"} Door */
/** @typedef {"single" | "multi" | "piece"} Metric */
/** @typedef {"tiles" | "blocks" | "cars"} Kind */

/**
 * A position in a game. Whatever belongs to one is shown only beside the puzzle that has its key.
 * @typedef {{key: string, played: string}} Place
 */

/**
 * A solution that starts at its `Place`. `isCompared` is true if the comparison under Learn found it.
 * @typedef {Place & {moves: string, optimal?: boolean, lowerBound?: number, isCompared?: boolean}} Plan
 */

/**
 * The puzzle in an image, as it was read and then mended. Its lists go by the cells of the image.
 * @typedef {object} Reading
 * @property {"numbers" | "picture"} kind
 * @property {string[]} labels The gap is `0`, and pieces that look alike have the same.
 * @property {number[]} homes Where each piece belongs.
 * @property {number[]} doubts The cells that are still to be checked.
 * @property {string} goal The name of the goal of numbers that count from 1, which their image does not show.
 */

/**
 * An image, and what is known about it.
 * @typedef {object} Photo
 * @property {string} image The name under which the browser keeps its pixels.
 * @property {number} shape Its width divided by its height.
 * @property {string} original The name of the image of the solved puzzle, or nothing.
 * @property {number} width The columns of its grid.
 * @property {number} height
 * @property {Corner[] | null} corners They are null until they are found, or one is moved.
 * @property {boolean} isMarked Whether a person has set the grid, so that a scan must keep to it.
 * @property {Reading | null} reading
 */

/**
 * All that a person has entered, with the results that they asked for. Undo goes back to an earlier one.
 * @typedef {object} Work
 * @property {Kind} kind What slides.
 * @property {string} board The start, exactly as it was typed. A cell that is still to be filled is `?`.
 * @property {string} size The shape as `WxH`, for a text that does not show it.
 * @property {string} goal A goal's name, or a goal exactly as it was typed.
 * @property {Metric | ""} metric It is empty for the usual one of the kind.
 * @property {string} played The moves, without those that were taken back.
 * @property {boolean} isRandom Whether the board is a scramble, which another could replace.
 * @property {boolean} isFollowing Whether the solution is open.
 * @property {Plan | null} plan Hints, the moves left and the open solution all come from this one.
 * @property {Place | null} reviewed
 * @property {Place | null} compared
 * @property {Photo | null} photo The image that was chosen last.
 * @property {"crop" | "check" | null} photoStep The step at which that image is open. To be checked, it is first scanned.
 * @property {{photo: Photo, isCopied: boolean} | null} picture What is painted on this
 *   board. If the board is copied from it, each tile shows the cell on which it starts, and otherwise its home.
 */

/**
 * What a person has asked of the position as it stands. Any change of the work withdraws it.
 * `fit` asks for a new scramble if the present one cannot reach the goal.
 * @typedef {{kind: "hint" | "left" | "best" | "fit"} | {kind: "scramble", serial: number, replaces: boolean}} Wish
 */

/**
 * The `tool` is what a tap on a goal of tiles does, and the `brush` what one on a board of blocks or cars does under Solve.
 * @typedef {{distance: string, pace: string, heuristic: string, preset: string, tool: string, brush: string}} Settings
 */

/**
 * @typedef {object} State
 * @property {Door} door
 * @property {Work} work
 * @property {Work[]} past
 * @property {Work[]} future
 * @property {string} gesture The name of the last change, if more of its kind should be undone with it.
 * @property {number} entry It grows whenever Back should return to the state before.
 * @property {number} serial The number of scrambles asked for, which tells their answers apart.
 * @property {Record<string, Outcome>} outcomes How each search ended, by its request, the oldest first.
 * @property {Wish | null} wish
 * @property {Settings} settings
 * @property {Lesson} lesson It is no part of the work, so Undo does not go through its steps.
 * @property {number} cursor The cell that the keys act on. It is -1 once the last cell is filled.
 * @property {number | null} picked The first of two cells to swap, or a cell on which the chosen block or car started.
 * @property {string} digits The beginning of a number that is being typed.
 * @property {boolean} isPlaying Whether the solution or the lesson steps by itself.
 * @property {string} notice What the last action has to say.
 * @property {number | null} download The share of the solver that has arrived, while it is on its way.
 */

/** @type {Work} */
export const NO_WORK = {
  kind: "tiles",
  board: "",
  size: "",
  goal: "standard",
  metric: "",
  played: "",
  isRandom: false,
  isFollowing: false,
  plan: null,
  reviewed: null,
  compared: null,
  photo: null,
  photoStep: null,
  picture: null,
};

/** What lasts only until the next change. */
export const AT_REST = { gesture: "", wish: null, picked: null, digits: "", isPlaying: false, notice: "" };

/** @type {State} */
export const INITIAL = {
  ...AT_REST,
  door: "home",
  work: NO_WORK,
  past: [],
  future: [],
  entry: 0,
  serial: 0,
  outcomes: {},
  settings: { distance: "", pace: "900", heuristic: "", preset: "tuned", tool: "", brush: "draw" },
  lesson: NO_LESSON,
  cursor: 0,
  download: null,
};

/** What a new board does not take over from the one before. */
export const NEW_BOARD = { played: "", isRandom: false, isFollowing: false, picture: null, photoStep: null };

/**
 * Changes the work with no step for Undo. It is only for changes that lose nothing that a person entered.
 * @type {(state: State, changes: Partial<Work>) => State}
 */
export const amend = (state, changes) => ({ ...state, work: { ...state.work, ...changes } });

/**
 * Changes the work so that Undo can take it back.
 * @param {State} state
 * @param {Partial<Work>} changes
 * @param {string} [gesture] Changes of one gesture that follow each other are one step.
 * @returns {State}
 */
export function commit(state, changes, gesture = "") {
  const past = gesture && gesture === state.gesture ? state.past : [...state.past, state.work];
  return { ...amend(state, { reviewed: null, ...changes }), ...AT_REST, gesture, past, future: [] };
}

/** @type {(drag: number) => string} The gesture of the drag with this number. */
export const dragging = (drag) => `dragging ${drag}`;

/** @type {(state: State, drag: number) => State} Each step of a drag is worked out afresh from the work at its beginning. */
export const beforeDrag = (state, drag) => (state.gesture === dragging(drag) ? { ...state, work: state.past[state.past.length - 1] } : state);

/** @type {(state: State) => State} Gives the state its own entry in the browser's history. */
export const asNewEntry = (state) => ({ ...state, entry: state.entry + 1 });

/**
 * Lets `derive` run once for each state.
 * @template T
 * @param {(state: State) => T} derive
 * @returns {(state: State) => T}
 */
export function derived(derive) {
  /** @type {WeakMap<State, T>} */
  const known = new WeakMap();
  return (state) => {
    if (!known.has(state)) known.set(state, derive(state));
    return /** @type {T} */ (known.get(state));
  };
}

/** The steps of Undo and of Redo, and the answers, that outlast a reload. A tab's storage is small. */
const [STEPS_SAVED, ANSWERS_SAVED] = [300, 40];

/**
 * The state as a reload finds it. Searches that failed or were stopped are tried again, and so are those of a lesson.
 * @param {State} state
 * @returns {State}
 */
export function saved(state) {
  const answers = Object.entries(state.outcomes).filter(([key, { reply }]) => reply && !isBulky(key));
  const [past, future] = [state.past, state.future].map((steps) => steps.slice(-STEPS_SAVED));
  return { ...state, ...AT_REST, past, future, outcomes: Object.fromEntries(answers.slice(-ANSWERS_SAVED)), download: null };
}

/**
 * Whether `value` has the type of `model`, and each of its fields. A null stands for any value, and a list holds works.
 * @param {any} value
 * @param {any} model
 * @returns {boolean}
 */
function isLike(value, model) {
  if (model === null) return value !== undefined;
  if (Array.isArray(model)) return Array.isArray(value) && value.every((work) => isLike(work, NO_WORK));
  if (value === null || typeof value !== typeof model) return false;
  return typeof model !== "object" || Object.keys(model).every((name) => isLike(value[name], model[name]));
}

/** @type {(state: unknown) => boolean} Whether what a reload has found has all the fields of a state. */
export const isWhole = (state) => isLike(state, INITIAL);
