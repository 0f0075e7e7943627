// The tiles on the screen, and what a tap or a swipe does to them.

import { namedCells } from "../state/goals.js";
import { messageOf } from "../state/message.js";
import { isUnnumbered, puzzleOf, screenOf } from "../state/puzzle.js";
import { blankOf, OPEN, WALL, write } from "../state/text.js";
import { arrow } from "../state/words.js";
import { h } from "./dom.js";
import { paintOf, placeOf } from "./picture.js";

/** @import { Puzzle } from "../state/puzzle.js" */
/** @import { View } from "./controls.js" */
/** @import { Content } from "./dom.js" */

/** @typedef {{width: number, height: number}} Grid */

/** The pixels that a finger goes sideways before it is a swipe. */
const SWIPE = 12;

/** @type {PointerEvent | null} The touch that has not slid anything yet. */
let touch = null;
/** A short swipe also ends in a click, which would slide the tile back. */
let hasSwiped = false;

/** @type {(grid: Grid, props: Record<string, unknown>, tiles: Content, picture?: string) => Content} */
export function tray({ width, height }, props, tiles, picture) {
  const style = { "--columns": width, "--rows": height, "--picture": picture };
  return h("div.tray", { style, class: picture && "pictured" }, h("div.tiles", props, tiles));
}

/**
 * The properties of the element that holds the main board's tiles. It keeps the focus, and names the tile at the cursor to a screen reader.
 * @type {(name: string, cursor: number | false) => Record<string, unknown>}
 */
export const holder = (name, cursor) => ({
  id: "board",
  tabindex: 0,
  role: "application",
  "aria-label": name,
  "aria-activedescendant": cursor !== false && `cell-${cursor}`,
  onmousedown: (/** @type {MouseEvent & {currentTarget: HTMLElement}} */ event) => {
    event.preventDefault();
    event.currentTarget.focus({ preventScroll: true });
  },
});

/**
 * @param {Grid} grid
 * @param {{cell: number, home: number, name: string, text?: string, kinds: unknown[]}} piece Its `home` gives it a colour or a part of the picture.
 * @param {Record<string, unknown>} props With an `onclick` it is a button.
 */
export function tile({ width, height }, { cell, home, name, text, kinds }, props) {
  const [row, column] = [Math.floor(cell / width), cell % width];
  const style = { "--row": row, "--column": column, ...placeOf({ width, height }, home) };
  const asButton = props.onclick ? { type: "button", tabindex: -1, "aria-label": `${name}, row ${row + 1}, column ${column + 1}` } : {};
  return h(props.onclick ? "button.tile" : "div.tile", { style, class: kinds.filter(Boolean).join(" "), ...asButton, ...props }, h("span", {}, text));
}

/** @type {(puzzle: Puzzle, label: string) => {home: number, name: string, text: string, kind: string}} How a label looks. */
export function lookOf({ pieces, goalCells }, label) {
  const kind = label === blankOf(pieces) ? "gap" : label === WALL ? "wall" : label === OPEN ? "open" : "";
  const home = (goalCells ?? pieces).indexOf(label);
  return { home: Math.max(home, 0), name: kind || label, text: kind ? "" : label, kind: kind || (home < 0 ? "free" : "") };
}

/**
 * A finger may have come to scroll, so it slides a tile only by a tap, or by going sideways the way that the tile can go.
 * @type {(move: string | undefined, push: () => void) => Record<string, unknown>}
 */
const swiping = (move, push) => ({
  onpointerdown: (/** @type {PointerEvent} */ event) => {
    [touch, hasSwiped] = [event.isPrimary && event.pointerType !== "mouse" ? event : null, false];
  },
  onpointermove: (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== touch?.pointerId || !event.buttons) return;
    const [across, down] = [event.clientX - touch.clientX, event.clientY - touch.clientY];
    if (Math.abs(across) < Math.max(SWIPE, 2 * Math.abs(down)) || move !== (across > 0 ? "l" : "r")) return;
    [touch, hasSwiped] = [null, true];
    push();
  },
  // The browser would take the rest of the swipe for a fling, and then ignore the next tap.
  ontouchmove: (/** @type {TouchEvent} */ event) => {
    if (hasSwiped && event.cancelable) event.preventDefault();
  },
  // No pointer comes before the click of a screen reader.
  onclick: (/** @type {MouseEvent} */ event) => (!hasSwiped || event.detail === 0) && push(),
});

/** @type {View} */
export function boardView(state, act) {
  const [puzzle, { marks = [] }, { picture }] = [puzzleOf(state), messageOf(state), state.work];
  const { labels, origins, cells, width, board, status, pieces, goalCells } = puzzle;
  const [isEdited, isEntering] = [screenOf(state) === "solve", status === "entering"];
  const homes = picture && (goalCells?.includes(OPEN) ? namedCells("standard", pieces, width) : goalCells);
  const tiles = labels.map((label, origin) => {
    const [cell, { kind, ...look }] = [origins.indexOf(origin), lookOf(puzzle, label)];
    const home = picture?.isCopied ? origin : (homes?.indexOf(label) ?? look.home);
    if (isEdited) {
      const isCursor = cell === state.cursor;
      const text = (isCursor && state.digits) || look.text;
      const kinds = [kind, "movable", isCursor && (isEntering ? "next" : "cursor"), cell === state.picked && "picked"];
      const props = { key: origin, id: `cell-${cell}`, "aria-pressed": String(cell === (isEntering ? state.cursor : state.picked)), onclick: () => act.pick(cell) };
      return tile(puzzle, { ...look, cell, home, text, kinds }, props);
    }
    const [[move], mark] = [board?.movesOf(Math.floor(cell / width), cell % width) ?? [], marks.find((step) => step.cell === cell)];
    const kinds = [kind, move && "movable", mark && "marked"];
    return tile(puzzle, { ...look, cell, home, kinds }, { key: origin, "data-arrow": mark && arrow(mark), ...swiping(move, () => act.push(cell)) });
  });
  const name = puzzle.isEmpty ? "Empty board" : `Board: ${write(cells, width)}`;
  // Real pieces need no second number. Only a game's advice names those of a picture by one.
  const isBare = picture?.isCopied && !(isUnnumbered(state) && screenOf(state) === "play");
  const props = { ...holder(name, isEdited && state.cursor in cells && state.cursor), class: status === "refused" ? "refused" : isBare && "bare" };
  return tray(puzzle, props, tiles, paintOf(state));
}
