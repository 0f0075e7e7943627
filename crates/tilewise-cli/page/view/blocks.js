// Blocks and cars on the screen. The pieces are only painted. Over them lies a button for each cell, which takes the taps
// and is what a screen reader meets, as on a board of tiles.

import { boundsOf, isPiece, piecesIn, placesOf, replayed, routesOf } from "../state/blocks.js";
import { messageOf } from "../state/message.js";
import { pickedOf, puzzleOf, screenOf } from "../state/puzzle.js";
import { WALL, write } from "../state/text.js";
import { arrow } from "../state/words.js";
import { holder, tile, tray } from "./board.js";
import { h } from "./dom.js";
import { dragHandlers, isTap } from "./drag.js";

/** @import { Puzzle } from "../state/puzzle.js" */
/** @import { View } from "./controls.js" */
/** @import { Content } from "./dom.js" */

/** How far a piece's shape keeps from the edges of its cells. The round stroke of blocks.css makes up most of it. */
const INSET = 0.17;

/** The places of a goal that names more pieces would cover the board in lines, so they are left to its small picture. */
const MOST_HOMES = 3;

/** The number of colours in blocks.css, beside the red of the piece that has to get home. */
const COLOURS = 5;

/** @typedef {(has: (across: number, down: number) => boolean, x: number, y: number) => string} Tracing */

/** @type {Tracing} A square for the cell, and rectangles that join it to those on its right and below it. */
function body(has, x, y) {
  const sides = [[0, 0], [1, 0], [0, 1], [1, 1]].filter(([across, down]) => has(across, 0) && has(0, down) && has(across, down));
  return sides.map(([across, down]) => `M${x + INSET} ${y + INSET}H${x + 1 + across - INSET}V${y + 1 + down - INSET}H${x + INSET}z`).join("");
}

/** @type {Tracing} The edges of the cell that are the piece's too. */
const outline = (has, x, y) => [!has(0, -1) && `M${x} ${y}h1`, !has(0, 1) && `M${x} ${y + 1}h1`, !has(-1, 0) && `M${x} ${y}v1`, !has(1, 0) && `M${x + 1} ${y}v1`].filter(Boolean).join("");

/**
 * A drawing of these cells, which glides when they move. Its text is in the middle of a rectangle, and on the middle cell of any other shape.
 * @type {(selector: string, places: number[], width: number, tracing: Tracing, props: Record<string, unknown>, text?: Content) => Content}
 */
function figure(selector, places, width, tracing, props, text) {
  const { left, top, columns, rows } = boundsOf(places, width);
  const spots = places.map((cell) => [(cell % width) - left, Math.floor(cell / width) - top]);
  const d = spots.map(([x, y]) => tracing((across, down) => spots.some((spot) => spot[0] === x + across && spot[1] === y + down), x, y)).join("");
  const [x, y] = places.length === columns * rows ? [(columns - 1) / 2, (rows - 1) / 2] : spots[spots.length >> 1];
  const style = { "--column": left, "--row": top, "--wide": columns, "--high": rows, "--x": x, "--y": y };
  return h(selector, { style, ...props }, h("svg", { viewBox: `0 0 ${columns} ${rows}` }, h("path.under", { d }), h("path", { d })), text && h("span", {}, text));
}

/** @type {(puzzle: Puzzle, label: string) => string} Blocks of one outline share a colour. Cars have few outlines, so they go by their labels. */
function colourOf({ kind, labels, width, goalCells }, label) {
  if (String(piecesIn(goalCells ?? [])) === label) return "red";
  const places = placesOf(labels, label);
  const { columns, rows } = boundsOf(places, width);
  const ofShape = places.length < columns * rows ? 3 : places.length === 1 ? 0 : rows === 1 ? 1 : columns === 1 ? 2 : 4;
  return `colour-${kind === "cars" ? Number.parseInt(label, 36) % COLOURS : ofShape}`;
}

/** @type {(puzzle: Puzzle, cells: string[], label: string, kinds?: unknown[], arrows?: string) => Content} */
function block(puzzle, cells, label, kinds = [], arrows = "") {
  const props = { key: label, class: [colourOf(puzzle, label), ...kinds].filter(Boolean).join(" ") };
  return figure("div.block", placesOf(cells, label), puzzle.width, body, props, [label, arrows && h("small", {}, arrows)]);
}

/** @type {(puzzle: Puzzle, goalCells: string[]) => Content} */
export function goalOfBlocks(puzzle, goalCells) {
  const floor = puzzle.cells.map((label, cell) => tile(puzzle, { cell, home: 0, name: "", kinds: [label === WALL ? "wall" : "floor"] }, {}));
  const blocks = piecesIn(goalCells).filter((label) => puzzle.labels.includes(label)).map((label) => block(puzzle, goalCells, label));
  return tray(puzzle, { role: "img", "aria-label": `The goal: ${write(goalCells, puzzle.width)}` }, [floor, blocks]);
}

/** @type {View} */
export function blocksView(state, act) {
  const [puzzle, { marks = [] }, picked] = [puzzleOf(state), messageOf(state), pickedOf(state)];
  const [{ cells, width, plain, status }, goalCells, isEdited] = [puzzle, puzzle.goalCells ?? [], screenOf(state) === "solve"];
  const [pieces, named] = [piecesIn(cells).sort(), piecesIn(goalCells)];
  const blocks = pieces.map((label) => {
    const arrows = marks.filter((step) => step.label === label).map(arrow).join(" ");
    return block(puzzle, cells, label, [arrows && "marked", label === picked && "picked"], arrows);
  });
  const areHomesShown = named.length <= MOST_HOMES || (isEdited && state.settings.brush === "goal");
  const homes = areHomesShown && named.map((label) => figure("div.block-home", placesOf(goalCells, label), width, outline, { key: label }, named.length > 1 && label));
  const ends = marks.length === 1 && marks.map(({ label, moves }) => figure("div.block-end", placesOf(replayed(puzzle, cells, moves).cells, label), width, outline, { key: label }));

  const movable = pieces.filter((label) => routesOf(puzzle, cells, label).size > 1);
  const cursor = isEdited ? state.cursor : cells.indexOf(picked ?? "");
  const buttons = cells.map((label, cell) => {
    const name = [label === WALL ? "wall" : isPiece(label) ? label : "empty", isPiece(goalCells[cell]) && `goal of ${goalCells[cell]}`].filter(Boolean).join(", ");
    const onclick = (/** @type {MouseEvent} */ event) => isTap(event) && (isEdited ? act.pick(cell) : act.tapPiece(cell));
    const kinds = [label === WALL ? "wall" : isPiece(label) ? "covered" : "floor", (isEdited || movable.includes(label)) && "draggable", isEdited && cell === cursor && "cursor"];
    return tile(puzzle, { cell, home: 0, name, kinds }, { key: cell, id: `cell-${cell}`, "aria-pressed": isPiece(label) && String(label === picked), onclick });
  });
  const isCarried = (/** @type {number} */ cell) => isPiece(cells[cell]) && (!isEdited || ["draw", "goal"].includes(state.settings.brush));
  const props = {
    ...holder(puzzle.isEmpty ? "Empty board" : `Board: ${write(cells, width)}`, cursor in cells && cursor),
    ...dragHandlers(puzzle, isCarried, isEdited ? act.dragBrush : act.dragPiece),
    class: status === "refused" && !plain && "refused",
  };
  return tray(puzzle, props, [h("div.pieces", { "aria-hidden": "true" }, homes, ends, blocks), buttons]);
}
