// What was read from an image, on its real pieces: each with its number, or put together as a picture. Taps and drags mend it.

import { cellsOf, NUMBER_GOALS, shownOf } from "../state/photo.js";
import { outcomeOf } from "../state/routes.js";
import { searchesOf } from "../state/searches.js";
import { holder, tile, tray } from "../view/board.js";
import { button, keypadOf, select } from "../view/controls.js";
import { h } from "../view/dom.js";
import { fileButton } from "../view/picture.js";
import { GOALS } from "../view/settings.js";
import { cutOf } from "./images.js";
import { WHERE_IMAGES_GO } from "./scanner.js";

/** @import { Act } from "../actions/index.js" */
/** @import { Reading } from "../state/state.js" */
/** @import { View } from "../view/controls.js" */
/** @import { Content } from "../view/dom.js" */

/** @typedef {PointerEvent & {currentTarget: HTMLElement}} TileEvent */

/** The pixels that a pointer goes before it drags. */
const DRAG = 10;

/** Where the pointer came down. A drag also ends in a click, which must pick nothing. */
let press = { x: 0, y: 0, isDrag: false };

/** @type {(place: number, act: Act) => Record<string, unknown>} */
const mending = (place, act) => ({
  onpointerdown: (/** @type {TileEvent} */ { currentTarget, pointerId, x, y }) => {
    currentTarget.setPointerCapture(pointerId);
    press = { x, y, isDrag: false };
  },
  onpointermove: (/** @type {TileEvent} */ { currentTarget, pointerId, x, y }) => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    press.isDrag ||= Math.hypot(x - press.x, y - press.y) > DRAG;
    if (press.isDrag) Object.assign(currentTarget.style, { transform: `translate(${x - press.x}px, ${y - press.y}px)`, zIndex: 2 });
  },
  onpointerup: (/** @type {TileEvent} */ { currentTarget, x, y }) => {
    const target = press.isDrag && document.elementsFromPoint(x, y).find((other) => other.matches("#board .tile") && other !== currentTarget);
    if (target) act.swapPieces(place, Number(target.id.replace("cell-", "")));
  },
  onlostpointercapture: (/** @type {TileEvent} */ { currentTarget }) => Object.assign(currentTarget.style, { transform: "", zIndex: "" }),
  // No pointer comes before the click of a screen reader.
  onclick: (/** @type {MouseEvent} */ event) => (!press.isDrag || event.detail === 0) && act.pick(place),
});

/** @type {View} */
export function checkView({ work: { photo }, cursor, picked }, act) {
  if (!photo?.reading) return null;
  const [{ kind, labels, doubts }, shown] = [photo.reading, shownOf(photo.reading)];
  const tiles = labels.map((label, piece) => {
    const [cell, isGap, isInDoubt] = [shown.indexOf(piece), label === "0", doubts.includes(piece)];
    const text = isGap ? "gap" : kind === "numbers" ? label : "";
    const kinds = ["movable", isGap && "empty", isInDoubt && "doubtful", cell === cursor && "cursor", cell === picked && "picked"];
    const props = { key: piece, id: `cell-${cell}`, "aria-pressed": String(cell === picked), "data-read": text || undefined, ...mending(cell, act) };
    return tile(photo, { cell, home: piece, name: (text || `piece ${piece + 1}`) + (isInDoubt ? " in doubt" : ""), kinds }, props);
  });
  return tray(photo, { ...holder("What was read", cursor in tiles && cursor), class: doubts.length > tiles.length / 2 && "mostly-doubtful" }, tiles, cutOf(photo));
}

/** @type {(reading: Reading, picked: number, act: Act) => Content} What can be said of the cell that is picked. */
function choices({ kind, labels }, picked, act) {
  if (kind === "picture") return h("div.buttons", {}, button("It is in its place", () => act.swapPieces(picked, picked)), button("This is the gap", () => act.markGap(picked)));
  const numbers = labels.filter((label) => label !== "0").sort((one, other) => Number(one) - Number(other));
  const key = (/** @type {string} */ label) => button(label === "0" ? "gap" : label, () => act.swapPieces(picked, labels.indexOf(label)), { class: label === "0" && "word" });
  return keypadOf([...numbers, "0"].map(key));
}

/** @type {View} */
export function checkControls(state, act) {
  const { work: { photo }, picked } = state;
  if (!photo?.reading) return null;
  const { reading } = photo;
  const [isNumbers, status] = [reading.kind === "numbers", outcomeOf(state, searchesOf(state).check)?.reply?.status];
  const label = reading.doubts.length > 0 && status !== "unsolvable" ? "It is right: solve it" : "Solve";
  const goals = isNumbers && !cellsOf(reading).ownGoal && GOALS.filter(([name]) => NUMBER_GOALS.includes(name));
  return [
    picked === null ? button(label, status === "solvable" && act.solveReading, { key: "solve", class: "primary large", "data-focus": true }) : choices(reading, picked, act),
    h("div.card.stack", {},
      goals && select("Goal", reading.goal, goals, act.chooseNumberGoal),
      h("div.buttons", {},
        fileButton(isNumbers ? "Add the solved puzzle" : "Add the whole picture", "original"),
        button("Change the grid", () => act.showPhoto("crop")),
        fileButton("Another picture", "file"),
      ),
      h("p.note", {}, photo.original && "It was read beside the image that you added. ", WHERE_IMAGES_GO),
    ),
  ];
}
