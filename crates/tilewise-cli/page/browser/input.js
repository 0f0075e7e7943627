// The keys, the clipboard and the links to the doors, which act on the whole page.

import { readAddress } from "../state/address.js";
import { OPPOSITE } from "../state/moves.js";
import { screenOf } from "../state/puzzle.js";
import { piecesField } from "../state/start.js";
import { closeScreen } from "../view/page.js";

/** @import { Act } from "../actions/index.js" */
/** @import { State } from "../state/state.js" */

/** @type {Record<string, string | undefined>} */
const WAYS = { arrowdown: "d", arrowleft: "l", arrowright: "r", arrowup: "u" };

/** A second tap within so many milliseconds and pixels of the first is part of a double tap. */
const [DOUBLE_TIME, DOUBLE_REACH] = [400, 20];

/** @param {Event} event */
const isInField = ({ target }) => target instanceof Element && target.matches("textarea, select, input[type=text]");

/** @type {(key: string, target: Element, act: Act) => (() => void) | false} A lesson hides the board, so no key may change that. */
function lessonCommandOf(key, target, act) {
  if (key === "escape") return () => act.carryTo("learn");
  if (key === " ") return !target.matches("button, summary, a") && act.playOrPauseLesson;
  // A slider has its own use for the arrows.
  const [back, on] = target.matches("input") ? [["p"], ["n"]] : [["p", "arrowleft"], ["n", "arrowright"]];
  return (back.includes(key) || on.includes(key)) && (() => act.stepBy(on.includes(key) ? 1 : -1));
}

/**
 * What a key does. An arrow always slides a tile its own way, so that it never contradicts the move that is named.
 * @type {(event: KeyboardEvent, state: State, act: Act) => (() => void) | false | undefined}
 */
function commandOf(event, state, act) {
  const [key, screen] = [event.key.toLowerCase(), screenOf(state)];
  const target = event.target instanceof Element ? event.target : document.body;
  if (screen === "lesson") return !event.ctrlKey && !event.metaKey && lessonCommandOf(key, target, act);
  if (event.ctrlKey || event.metaKey) return key === "z" ? (event.shiftKey ? act.redo : act.undo) : key === "y" && act.redo;
  if (key === "u") return act.undo;
  if (key === "escape") return state.picked !== null || screen === state.door ? act.unpick : () => closeScreen(state, act);
  const [way, isOnBoard] = [WAYS[key], target.matches("#board, body")];
  if (screen === "solve" || screen === "check") {
    if (way) return isOnBoard && (() => act.moveCursor(way));
    if (screen === "solve" && /^\d$/.test(key)) return () => act.typeDigit(key);
    if (key === "backspace") return state.digits ? act.unpick : act.undo;
    if (state.digits) return [" ", "enter", ",", "/"].includes(key) && act.endNumber;
    if (!isOnBoard || (key !== " " && key !== "enter")) return undefined;
    // After the last number, a space is only a separator, and Enter solves the board.
    return state.cursor >= 0 ? () => act.pick(state.cursor) : key === " " ? act.endNumber : screen === "check" ? act.solveReading : act.solve;
  }
  if (screen === "crop") return undefined;
  const isRigid = state.work.kind !== "tiles";
  if (way) return !target.matches("input") && (() => (isRigid ? act.nudge(way) : act.slide(OPPOSITE[way])));
  if (isRigid && isOnBoard && (key === "enter" || (key === " " && screen !== "follow"))) return () => act.pickNext(event.shiftKey ? -1 : 1);
  if (screen === "follow") return key === "n" || (key === " " && isOnBoard) ? act.forward : key === "p" && act.backward;
  return key === "h" && (() => act.advise("hint"));
}

/** A button that has taken the place of the one just pressed must not get the second half of a double tap. */
function guardDoubleTaps() {
  /** @type {{event: MouseEvent, control: Element | null} | undefined} */
  let last;
  const guard = (/** @type {MouseEvent} */ event) => {
    const control = event.target instanceof Element ? event.target.closest("button, a, summary") : null;
    const isNear = last && event.timeStamp - last.event.timeStamp < DOUBLE_TIME && Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE_REACH;
    if (event.detail > 1 && isNear && control !== last?.control && !last?.control?.matches(".tile")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { event, control };
    }
  };
  document.addEventListener("click", guard, { capture: true });
}

/** @type {(now: () => State, act: Act) => void} */
export function listen(now, act) {
  guardDoubleTaps();
  document.addEventListener("keydown", (event) => {
    const command = !event.altKey && !isInField(event) && now().door !== "home" && commandOf(event, now(), act);
    if (!command) return;
    event.preventDefault();
    command();
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text").replace(/\r\n?/g, "\n");
    if (text && !event.defaultPrevented && !isInField(event) && screenOf(now()) === "solve") act.type("board", text);
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { door, work } = readAddress(link.getAttribute("href") ?? "");
    act.enter(door, piecesField(work.kind));
  });
}
