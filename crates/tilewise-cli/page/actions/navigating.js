// Going from door to door, and back and forth in time.

import { addressOf, readAddress } from "../state/address.js";
import { puzzleOf, withCursor } from "../state/puzzle.js";
import { amend, asNewEntry, AT_REST, commit, NO_WORK } from "../state/state.js";
import { clear } from "./entering.js";
import { chooseKind, scramble } from "./posing.js";

/** @import { Door, Kind, State } from "../state/state.js" */

/** @type {(state: State) => State} Play and Learn need a board. */
function withBoard(state) {
  const needsBoard = (state.door === "play" || state.door === "learn") && puzzleOf(state).isEmpty && !state.work.photoStep;
  return needsBoard ? scramble(state) : withCursor(state);
}

/** @type {(state: State, door: Door) => State} Shows the same board behind another door. */
export function carryTo(state, door) {
  const plan = state.work.plan?.isCompared ? null : state.work.plan;
  return withBoard(asNewEntry({ ...amend(state, { isFollowing: false, photoStep: null, plan }), ...AT_REST, door, lesson: { ...state.lesson, lesson: "" } }));
}

/**
 * Whoever goes to Solve has a puzzle of their own, so a scramble that was never touched gives way to an empty grid.
 * @type {(state: State, door: Door, kind?: Kind) => State}
 */
export function enter(state, door, kind = state.work.kind) {
  const entered = carryTo(state, door);
  if (kind !== state.work.kind) return chooseKind(entered, kind);
  return door === "solve" && state.door !== door && state.work.isRandom && !state.work.played ? clear(entered) : entered;
}

/**
 * Opens a link, or the address to which Back has led. Work that had this address before comes back whole.
 * @type {(state: State, address: string) => State}
 */
export function open(state, address) {
  const { door, work: linked, lesson, refused } = readAddress(address);
  const notice = refused.length > 0 ? `The lesson does not take this link’s ${new Intl.ListFormat("en").format(refused)}, and uses its own.` : "";
  const { isFollowing } = linked;
  const isLinked = (/** @type {State["work"]} */ work) => addressOf({ door, lesson, work: { ...work, isFollowing } }) === addressOf({ door, lesson, work: linked });
  if (isLinked(state.work)) return withBoard({ ...amend(state, { isFollowing }), ...AT_REST, door, lesson, notice });
  const known = [...state.future, ...state.past].filter(isLinked).at(-1) ?? { ...NO_WORK, photo: state.work.photo };
  return withBoard({ ...commit(state, { ...known, ...linked }), door, lesson, notice });
}

/** @type {(state: State) => State} */
export function undo(state) {
  const work = state.past.at(-1);
  return work ? withCursor({ ...state, ...AT_REST, work, past: state.past.slice(0, -1), future: [...state.future, state.work] }) : state;
}

/** @type {(state: State) => State} */
export function redo(state) {
  const work = state.future.at(-1);
  return work ? withCursor({ ...state, ...AT_REST, work, past: [...state.past, state.work], future: state.future.slice(0, -1) }) : state;
}

/** @type {(state: State, notice: string) => State} */
export const notify = (state, notice) => ({ ...state, notice });
