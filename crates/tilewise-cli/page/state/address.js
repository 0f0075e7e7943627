// The part of the address after "#", such as board=1,2,3/0,4,6/7,5,8&goal=snail&played=rd

import { NO_LESSON, readLesson, writeLesson } from "./lesson-fields.js";
import { readMoves, writeMoves } from "./moves.js";
import { NO_WORK } from "./state.js";
import { readSize } from "./text.js";

/** @import { Lesson } from "./lesson-fields.js" */
/** @import { Door, Work } from "./state.js" */

/** @typedef {Pick<Work, "kind" | "board" | "size" | "goal" | "metric" | "played" | "isFollowing">} Linked */

/** @type {Door[]} */
const DOORS = ["home", "solve", "play", "learn"];

/** @type {(board: string) => Door} An address that names no view opens this one. */
const usualDoor = (board) => (board ? "play" : "home");

/** @param {{door: Door, work: Linked, lesson: Lesson}} state */
export function addressOf({ door, work, lesson }) {
  const fields = new URLSearchParams();
  for (const name of /** @type {const} */ (["board", "size", "goal", "metric"])) {
    if (work[name] !== NO_WORK[name]) fields.set(name, work[name]);
  }
  if (work.kind !== NO_WORK.kind) fields.set("pieces", work.kind);
  if (work.played) fields.set("played", writeMoves(work.played));
  if (door !== usualDoor(work.board)) fields.set("view", door);
  if (work.isFollowing) fields.set("show", "solution");
  for (const [name, value] of door === "learn" ? writeLesson(lesson) : []) fields.set(name, value);
  return `#${String(fields).replaceAll("+", ",").replace(/%(2F|3A|3D|3F)/g, decodeURIComponent)}`;
}

/**
 * @param {string} address
 * @returns {{door: Door, work: Linked, lesson: Lesson, refused: string[]}}
 */
export function readAddress(address) {
  const fields = new URLSearchParams(address.replace(/^#/, "").replaceAll(",", " "));
  const board = fields.get("board") ?? "";
  const door = DOORS.find((it) => it === fields.get("view")) ?? usualDoor(board);
  return {
    door,
    ...(door === "learn" ? readLesson(fields) : { lesson: NO_LESSON, refused: [] }),
    work: {
      kind: /** @type {const} */ (["blocks", "cars"]).find((it) => it === fields.get("pieces")) ?? "tiles",
      board,
      size: readSize(fields.get("size") ?? ""),
      goal: fields.get("goal") ?? "standard",
      metric: /** @type {const} */ (["single", "multi"]).find((it) => it === fields.get("metric")) ?? "",
      played: readMoves(fields.get("played") ?? ""),
      isFollowing: fields.get("show") === "solution",
    },
  };
}
