// Buttons and fields. Each shows a value of the state and calls an action, and keeps nothing of its own.

import { LINK_OPENS } from "../backend.js";
import { addressOf } from "../state/address.js";
import { MAX_SIDE } from "../state/text.js";
import { h } from "./dom.js";

/** @import { Act } from "../actions/index.js" */
/** @import { State } from "../state/state.js" */
/** @import { Content } from "./dom.js" */

/** @typedef {(state: State, act: Act) => Content} View */

/** The milliseconds for a move or a step. */
export const PACES = [["2500", "Slow"], ["900", "Normal"], ["120", "Fast"]];

const [FIRST, PREVIOUS, PLAY, LAST] = ["M4 3v10M12 3 7 8l5 5", "M10 3 5 8l5 5", "M5 3v10l8-5z", "M12 3v10M4 3l5 5-5 5"];

/** The outlines of the icons, on a square of 16. */
const ICONS = {
  Undo: "M6 2.5 2.5 6 6 9.5M3 6h6.5a3.75 3.75 0 0 1 0 7.5H7",
  Redo: "M10 2.5 13.5 6 10 9.5M13 6H6.5a3.75 3.75 0 0 0 0 7.5H9",
  "Copy link": "M6 10l4-4M7 4l1-1a3.5 3.5 0 0 1 5 5l-1 1M9 12l-1 1a3.5 3.5 0 0 1-5-5l1-1",
  "First move": FIRST,
  "First step": FIRST,
  "Previous move": PREVIOUS,
  "Previous step": PREVIOUS,
  "Play the moves": PLAY,
  "Play the steps": PLAY,
  Pause: "M5.5 3v10M10.5 3v10",
  "Last move": LAST,
  "Last step": LAST,
};

/**
 * A button that is off can still hold the focus.
 * @param {string} label
 * @param {(() => void) | false | undefined} action It is false while the button is off.
 * @param {Record<string, unknown>} [props]
 * @param {Content} [content]
 */
export const button = (label, action, props = {}, content = label) =>
  h("button", { key: label, type: "button", "aria-disabled": !action && "true", onclick: () => action && action(), ...props }, content);

/** @type {(label: keyof typeof ICONS, action: (() => void) | false, props?: Record<string, unknown>) => Content} */
export const iconButton = (label, action, props) =>
  button(label, action, { class: "icon", "aria-label": label, title: label, ...props }, h("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, h("path", { d: ICONS[label] })));

/** @type {(state: State, act: Act) => Promise<void>} */
async function share(state, act) {
  const link = new URL(addressOf(state), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    act.notify(`The link is copied. ${LINK_OPENS}`);
  } catch {
    act.notify(`Copy this link: ${link}`);
  }
}

/** @type {View} */
export const linkButton = (state, act) => iconButton("Copy link", () => share(state, act));

/** @type {<Value extends string>(label: string, options: [value: Value, text: string, isOn: boolean][], choose: (value: Value) => void) => Content} */
export function chips(label, options, choose) {
  const all = options.map(([value, text, isOn]) => button(text, () => isOn || choose(value), { "aria-pressed": String(isOn) }));
  return h("div.chips", { key: label, role: "group", "aria-label": label }, all);
}

/** @type {(label: string, value: string, options: string[][], choose: (value: string) => void) => Content} Each option is a value and its text. */
export function select(label, value, options, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  return h("label", { key: label }, label, h("select", { value, onchange }, options.map(([option, text]) => h("option", { key: option, value: option }, text))));
}

/** @type {(label: string, value: string, type: (text: string) => void, props: Record<string, unknown>) => Content} */
export function textBox(label, value, type, props) {
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => type(target.value);
  return h("label", { key: label }, label, h("textarea", { value, oninput, rows: 2, spellcheck: "false", autocapitalize: "off", autocomplete: "off", ...props }));
}

/** @type {(grid: {width: number, height: number}, resize: (width: number, height: number) => void) => Content} */
export function sides({ width, height }, resize) {
  const options = Array.from({ length: MAX_SIDE }, (_, index) => [`${index + 1}`, `${index + 1}`]);
  return [
    select("Columns", `${width}`, options, (columns) => resize(Number(columns), height)),
    select("Rows", `${height}`, options, (rows) => resize(width, Number(rows))),
  ];
}

/** @type {(title: Content, ...content: Content[]) => Content} A card that is closed until it is asked for. */
export const folded = (title, ...content) => h("details.card", {}, h("summary", {}, title), h("div.stack", {}, content));

/** @type {(keys: Content[]) => Content} */
export function keypadOf(keys) {
  const perRow = keys.length <= 10 ? 5 : keys.length === 25 ? 9 : 8;
  return h("div#keypad", { role: "group", "aria-label": "Tiles to place", style: { "--keys": perRow } }, keys);
}
