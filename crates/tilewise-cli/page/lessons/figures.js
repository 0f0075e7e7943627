// The small boards, cards and rows of cards from which the lessons are made.

import { blankOf, write } from "../state/text.js";
import { many } from "../state/words.js";
import { h } from "../view/dom.js";

/** @import { Act } from "../actions/index.js" */
/** @import { LessonBoard, lessonOf } from "../state/lesson.js" */
/** @import { State } from "../state/state.js" */
/** @import { View } from "../view/controls.js" */
/** @import { Content } from "../view/dom.js" */

/** @typedef {NonNullable<ReturnType<typeof lessonOf>>} OpenLesson */

/**
 * @typedef {object} Topic
 * @property {(state: State) => string} title
 * @property {View} [settings]
 * @property {(state: State, act: Act, lesson: OpenLesson & {board: LessonBoard}) => {lead: string, text: string, body: Content, warning?: string} | undefined} step
 *   The step on the screen, with a `warning` if the lesson cannot follow this board to its goal.
 */

/** @type {Record<string, string>} The way that the gap goes. */
export const WAYS = { d: "down", l: "left", r: "right", u: "up" };
/** @type {Record<string, string>} */
export const ARROWS = { d: "↓", l: "←", r: "→", u: "↑" };

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en");

/** @type {(count: number, thing: string) => string} For counts that may run into the thousands. */
export const counted = (count, thing) => many(count, thing).replace(/\d+/, figure(count));

/** @type {(word: string) => Content} A term of the field, where it is explained. */
export const term = (word) => h("dfn", {}, word);

/** @type {(...content: Content[]) => Content} */
export const p = (...content) => h("p", {}, content);

/** @type {(...content: Content[]) => Content} */
export const note = (...content) => h("p.note", {}, content);

/** @type {(name: string, title: string, ...content: Content[]) => Content} A card with one idea. */
export const part = (name, title, ...content) => h(`div.card.stack.${name}`, {}, h("h3", {}, title), content);

/** @type {(...columns: Content[]) => Content} They stand side by side where there is room. */
export const columns = (...all) => h("div.columns", {}, all.map((column) => h("div.stack", {}, column)));

/**
 * A board on which the tiles that are at home are green.
 * @param {LessonBoard} board It gives the shape and the goal.
 * @param {string[]} cells
 * @param {{marked?: number[], notes?: string[]}} [extras] With a note for each cell, the board is large.
 */
export function miniature({ width, goalCells }, cells, { marked = [], notes } = {}) {
  const blank = blankOf(cells);
  const tiles = cells.map((label, cell) => {
    const kinds = [label === blank ? "gap" : label === goalCells[cell] && "home", marked.includes(cell) && "marked"];
    return h("i", { class: kinds.filter(Boolean).join(" ") }, label !== blank && label, notes?.[cell] && h("small", {}, notes[cell]));
  });
  return h("span.mini", { role: "img", "aria-label": write(cells, width), class: notes && "large", style: { "--columns": width } }, tiles);
}

/** @type {(above: Content, picture: Content, below?: Content, props?: Record<string, unknown>) => Content} With an `onclick` it is a button. */
export const captioned = (above, picture, below, props = {}) =>
  h(props.onclick ? "button.captioned" : "span.captioned", { type: props.onclick ? "button" : undefined, ...props }, h("span.above", {}, above), picture, below && h("span.below", {}, below));

/** @type {(board: LessonBoard) => Content} */
export const startAndGoal = (board) =>
  h("div.row", {}, captioned("Start", miniature(board, board.cells, { notes: [] })), captioned("Goal", miniature(board, board.goalCells, { notes: [] })));

/** @type {(label: string, cards: Content[], count?: number) => Content} A row that scrolls sideways. It may show only the first of `count` cards. */
export const strip = (label, cards, count = cards.length) =>
  h("ol.strip", { "aria-label": label, tabindex: 0 }, cards.map((card) => h("li", {}, card)), count > cards.length && h("li.more", {}, `and ${figure(count - cards.length)} more`));

/** @type {(entries: string[][]) => Content} Each entry is the class that gives a colour, and its meaning. */
export const legend = (entries) => h("p.note.legend", {}, entries.map(([kind, meaning]) => h("span", {}, h("i", { class: kind }), meaning)));
