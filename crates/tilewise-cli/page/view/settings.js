// The kind of puzzle, the size, the goal and the way to count, which all doors share.

import { isNamed, isPart, LOOSE, partialGoal, PARTS } from "../state/goals.js";
import { messageOf } from "../state/message.js";
import { goalTextOf, puzzleOf } from "../state/puzzle.js";
import { distanceOf } from "../state/searches.js";
import { blankOf, OPEN, WALL, write } from "../state/text.js";
import { goalOfBlocks } from "./blocks.js";
import { lookOf, tile, tray } from "./board.js";
import { button, chips, folded, select, sides, textBox } from "./controls.js";
import { h } from "./dom.js";

/** @import { Kind, Metric } from "../state/state.js" */
/** @import { View } from "./controls.js" */

export const GOALS = [
  ["standard", "In order"],
  ["blank-first", "In order, with the gap first"],
  ["snail", "In a spiral"],
  ["rows", "Each tile in its row"],
  ["columns", "Each tile in its column"],
  ["fringe", "Each tile in its fringe"],
  ["written", "Your own"],
];
const DISTANCES = [["", "Any board"], ["10", "10 moves"], ["20", "20 moves"], ["30", "30 moves"]];
const TOOLS = [["", "Do nothing"], [OPEN, "Allow any tile there"], [WALL, "Put a wall there"]];

/** @type {[Kind, string][]} */
const KINDS = [["tiles", "Tile puzzle"], ["blocks", "Klotski"], ["cars", "Rush Hour"]];

/** @type {Record<Kind, [Metric, string][]>} A car cannot turn, so each of its moves is a straight slide. */
const METRICS = {
  tiles: [["single", "Tiles"], ["multi", "Pushes"]],
  blocks: [["piece", "Moves"], ["multi", "Straight slides"], ["single", "Cells"]],
  cars: [["piece", "Moves"], ["single", "Cells"]],
};

/** @type {View} */
export const kindChips = ({ work }, act) => chips("Kind of puzzle", KINDS.map(([kind, name]) => [kind, name, kind === work.kind]), act.chooseKind);

/** @type {View} */
export function distanceField(state, act) {
  const options = DISTANCES.filter(([value]) => value || !puzzleOf(state).isRigid);
  return select("Scramble to", distanceOf(state), options, (value) => act.set("distance", value));
}

/** @type {View} */
export function metricChips(state, act) {
  const { kind, metric } = puzzleOf(state);
  const chosen = kind === "cars" && metric === "multi" ? "piece" : metric;
  return h("div.labelled", { key: "metric" }, "Count", chips("Count", METRICS[kind].map(([value, name]) => [value, name, value === chosen]), act.chooseMetric));
}

/** @type {View} They are parts of the usual order, so they are not offered beside another goal. */
export function partialGoals(state, act) {
  const { isRigid, goal, pieces, width, height } = puzzleOf(state);
  if (isRigid) return null;
  const parts = Object.keys(PARTS).map((name) => [partialGoal(name, pieces, width), name]).filter(([part]) => part.includes(OPEN));
  const options = [["standard", "All"], ...parts];
  // A part that was chosen for the board before may not fit this one, and then must be chosen again.
  const isOffered = isPart(goal) || options.some(([option]) => option === goal);
  // Where the tiles count from 0, a goal that leaves out the blank could be read in two ways.
  if (width < 2 || height < 2 || blankOf(pieces) !== "0" || !isOffered) return null;
  const distinct = options.filter(([option], index) => options.findIndex(([other]) => other === option) === index);
  return h("div.labelled", { key: "parts" }, "How much to solve", chips("How much to solve", distinct.map(([option, name]) => [option, name, option === goal]), act.chooseGoal));
}

/** @type {(...given: [...Parameters<View>, isEdited?: boolean]) => ReturnType<View>} A small picture of the goal. */
export function goalView(state, act, isEdited = false) {
  const puzzle = puzzleOf(state);
  const { goal, ownGoal, goalCells, width, height } = puzzle;
  if (!goalCells) return null;
  if (puzzle.isRigid) return h("figure.goal", { class: Math.max(width, height) > 6 && "wide" }, goalOfBlocks(puzzle, goalCells), h("figcaption", {}, "The goal"));
  const title = ownGoal ? "This board’s own goal" : "The goal";
  const tiles = goalCells.map((label, cell) => {
    const { kind, ...look } = lookOf(puzzle, label);
    const piece = { ...look, cell, kinds: [kind, isEdited && "movable"], ...(label === OPEN && { name: "any tile", text: OPEN }) };
    return tile(puzzle, piece, isEdited ? { tabindex: 0, onclick: () => act.markGoal(cell) } : {});
  });
  return h("figure.goal", { class: (isEdited || Math.max(width, height) > 5) && "wide" },
    tray(puzzle, { role: isEdited ? "group" : "img", "aria-label": `The goal: ${write(goalCells, width)}` }, tiles),
    h("figcaption", {}, goal in LOOSE ? `${title}, with ${LOOSE[goal]}` : title),
  );
}

/** @type {View} Their goal is set on the board itself. One that came from a link or from tiles may not fit it, and can be dropped only here. */
function settingsOfBlocks(state, act) {
  const puzzle = puzzleOf(state);
  const { width, height, goal } = puzzle;
  const isUsual = goal === "standard";
  return folded(["Size and goal", h("span.note", {}, `${width}×${height}, ${isUsual ? "the usual goal" : "its own goal"}`)],
    h("div.fields", { "data-stays": true }, sides(puzzle, act.resize), metricChips(state, act)),
    h("div.stack", { "data-stays": true }, goalView(state, act), button("Use the usual goal", !isUsual && (() => act.chooseGoal("standard")))),
  );
}

/** @type {View} */
export function settingsView(state, act) {
  const [puzzle, { tool }] = [puzzleOf(state), state.settings];
  if (puzzle.isRigid) return settingsOfBlocks(state, act);
  const { goal, goalCells, pieces, width, height, metric, status } = puzzle;
  const chooseGoal = (/** @type {string} */ name) => act.chooseGoal(name === "written" ? write(goalCells ?? pieces, width) : name);
  const name = isNamed(goal) ? goal : "written";
  const chosen = [`${width}×${height}`, GOALS.find(([value]) => value === name)?.[1].toLowerCase(), metric === "multi" && "counting pushes"];
  return folded(["Size and goal", h("span.note", {}, chosen.filter(Boolean).join(", "))],
    h("div.fields", { "data-stays": true },
      sides(puzzle, act.resize),
      select("Goal", name, GOALS, chooseGoal),
      metricChips(state, act),
    ),
    h("div.stack", { "data-stays": true },
      goalView(state, act, tool !== "" && !(goal in LOOSE)),
      !(goal in LOOSE) && select("Tap a cell of the goal to", tool, TOOLS, (value) => act.set("tool", value)),
      textBox("Or write your goal, with ? for any tile and = for a wall", goalTextOf(state), (text) => act.type("goal", text), { id: "goal-text" }),
      status === "refused" && h("p.fault", { "aria-hidden": "true" }, messageOf(state).text),
    ),
  );
}
