// The methods of the lesson on searches, and how their nodes look.

import { hasHeuristic } from "../state/lesson.js";
import { blankOf } from "../state/text.js";
import { captioned, miniature } from "./figures.js";

/** @import { LessonBoard } from "../state/lesson.js" */
/** @import { SearchNode, Steps } from "../state/routes.js" */
/** @import { Content } from "../view/dom.js" */

/**
 * One search at one step.
 * @typedef {object} Moment
 * @property {LessonBoard} board
 * @property {Steps} search
 * @property {string} method
 * @property {string} heuristic
 * @property {number} step It is 0 before the first expansion, and one more than their number after the last.
 * @property {number} made The expansions so far.
 * @property {number} current The node that this step is about.
 * @property {number | undefined} chosen The node that the visitor has tapped.
 * @property {(node: number) => void} choose
 */

/** @type {Record<string, {name: string, key: "f" | "g" | "h", rule: string}>} `key` is the number that decides a node's turn. */
export const METHODS = {
  astar: { name: "A*", key: "f", rule: "A* keeps the queue in order of f, so it always goes on where the whole solution looks shortest." },
  dijkstra: { name: "Dijkstra", key: "g", rule: "Dijkstra’s algorithm keeps the queue in order of g. It makes no guess at the moves left, so it spreads out evenly from the start." },
  bfs: { name: "Breadth first", key: "g", rule: "Breadth-first search takes the nodes in the order in which they were made: all that are one move away, then two, and so on." },
  greedy: { name: "Greedy", key: "h", rule: "Greedy search keeps the queue in order of h alone. It heads for what looks nearest the goal, however long the way there was." },
  ida: {
    name: "IDA*",
    key: "f",
    rule: "IDA* has no queue. It follows one path for as long as f stays within a limit, the bound, and backs up where f goes over it. When no path is left, it starts again with a higher bound.",
  },
};

/** @type {Record<string, string>} */
export const HEURISTICS = { misplaced: "Misplaced tiles", manhattan: "Manhattan", "linear-conflict": "Linear conflict" };

/** @type {(method: string, heuristic: string) => string} */
export const nameOf = (method, heuristic) => METHODS[method].name + (hasHeuristic(method) ? `, ${HEURISTICS[heuristic]}` : "");

/** @param {SearchNode} node */
export const cellsOf = ({ board }) => board.split(/[ /]/);

/** @type {(search: Steps, id: number) => number[]} The nodes from the start to this one. */
export function pathTo({ nodes }, id) {
  const path = [id];
  for (let above = nodes[id].parent; above !== null; above = nodes[above].parent) path.unshift(above);
  return path;
}

/** @type {(search: Steps, made: number) => number} How many nodes there are after so many expansions. */
export const nodesAfter = ({ steps }, made) => (made ? steps[made - 1].generated[1] : 1);

/** @type {(moment: Moment, id: number, kind?: string | false) => Content} The tile that has just moved is marked. */
export function nodeCard({ board, search: { nodes }, method, chosen, choose }, id, kind) {
  const [node, { key }] = [nodes[id], METHODS[method]];
  const before = node.parent === null ? [] : cellsOf(nodes[node.parent]);
  const picture = miniature(board, cellsOf(node), { marked: [before.indexOf(blankOf(before))] });
  const costs = key === "f" ? `${node.g} + ${node.h} = ${node.f}` : `${key} = ${node[key]}`;
  return captioned(`n${id}`, picture, costs, { class: kind, "aria-pressed": String(id === chosen), onclick: () => choose(id) });
}
