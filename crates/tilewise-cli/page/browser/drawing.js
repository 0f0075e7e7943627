// Draws a state, and keeps what has just appeared in sight and the focus on something that exists.

import { screenOf } from "../state/puzzle.js";
import { patch } from "../view/dom.js";
import { pageView } from "../view/page.js";

/** @import { Act } from "../actions/index.js" */
/** @import { State } from "../state/state.js" */

const TITLES = { home: "a solver for sliding puzzles", solve: "solve your puzzle", play: "play", learn: "learn" };

/** @type {(selector: string) => HTMLElement} One of the elements that index.html has. */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {State | undefined} */
let before;
/** @type {(string | undefined)[]} */
let revealed = [];

/** @param {State} state */
function drawFrame({ door, download }) {
  document.title = `tilewise: ${TITLES[door]}`;
  document.body.dataset.door = door;
  for (const link of document.querySelectorAll("header nav a")) link.ariaCurrent = link.getAttribute("href") === `#view=${door}` ? "page" : null;
  find("#download").hidden = download === null;
  find("#download progress").setAttribute("value", String(download ?? 0));
}

/**
 * A new view or a new board shows the top of the page. Otherwise an element is scrolled into sight when its
 * `data-reveal` is new. Nothing scrolls under someone who is typing, or using a field marked `data-stays`.
 * @type {(isNewScreen: boolean, isNewBoard: boolean, focused: Element | null) => void}
 */
function reveal(isNewScreen, isNewBoard, focused) {
  const marked = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-reveal]")]);
  const fresh = marked.filter(({ dataset }) => !revealed.includes(dataset.reveal));
  revealed = marked.map(({ dataset }) => dataset.reveal);
  if (!isNewScreen && focused?.matches("textarea, input[type=text]")) return;
  if (isNewScreen || (isNewBoard && !focused?.closest("[data-stays]"))) scrollTo(0, 0);
  else fresh.at(0)?.scrollIntoView({ block: "nearest" });
}

/** @type {(state: State, act: Act) => void} */
export function draw(state, act) {
  const focused = document.activeElement;
  drawFrame(state);
  patch(find("#page"), pageView(state, act));
  const isNewScreen = !before || screenOf(before) !== screenOf(state);
  const isStepping = before?.work.played !== state.work.played && !state.work.isFollowing;
  // The board must stay under a finger that is dragging a piece.
  if (!state.gesture.startsWith("dragging")) reveal(isNewScreen, before?.entry !== state.entry || isStepping, focused);
  if (before && (isNewScreen || !focused?.isConnected)) {
    const first = screenOf(state) === "follow" || !isNewScreen ? "[data-focus]" : "#board";
    (find(first) ?? find("#board") ?? find("main")).focus({ preventScroll: true });
  }
  before = state;
}
