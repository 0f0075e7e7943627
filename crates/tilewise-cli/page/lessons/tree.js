// The search tree as it grows. Once it is too large for labels, it is drawn in dots, with a close-up of the present node's branch.

import { h } from "../view/dom.js";
import { counted, legend, note, part, term } from "./figures.js";
import { METHODS, nodesAfter, pathTo } from "./nodes.js";

/** @import { Content } from "../view/dom.js" */
/** @import { Moment } from "./nodes.js" */

/** In the units of the picture: its width, the room for the depths at its left, and the room for a labelled node. */
const [WIDTH, MARGIN, BOX] = [340, 34, 34];
/** The most levels with labels in a whole tree, and in a close-up. */
const [LEVELS, CLOSE_LEVELS] = [12, 5];

/**
 * Lays the tree out from the leaves up, with each branch as near its left neighbour as their outlines allow (Reingold and Tilford).
 * It gives each node's offset from its parent, and how far its branch reaches.
 * @type {(children: number[][], root: number) => {offset: number, left: number, right: number, levels: number}[]}
 */
function layOut(children, root) {
  /** @type {ReturnType<typeof layOut>} */
  const shapes = [];
  /** @type {(id: number) => number[][]} For each level, the least and the greatest offset from this node. */
  function outline(id) {
    /** @type {number[][]} */
    const joined = [];
    const places = children[id].map((child) => {
      const branch = outline(child);
      const place = Math.max(0, ...branch.slice(0, joined.length).map(([left], level) => joined[level][1] - left + 1));
      branch.forEach(([left, right], level) => (joined[level] = [joined[level]?.[0] ?? left + place, right + place]));
      return place;
    });
    const middle = (places.at(-1) ?? 0) / 2;
    children[id].forEach((child, index) => (shapes[child].offset = places[index] - middle));
    const levels = [[0, 0], ...joined.map((ends) => ends.map((end) => end - middle))];
    shapes[id] = { offset: 0, left: Math.min(...levels.map(([left]) => left)), right: Math.max(...levels.map(([, right]) => right)), levels: levels.length };
    return levels;
  }
  outline(root);
  return shapes;
}

/** The tree of this moment, down to the `deepest` g. IDA* grows a new one for each bound. */
function treeOf(/** @type {Moment} */ { search, made, current }, deepest = Infinity) {
  const [nodes, path] = [search.nodes.slice(0, nodesAfter(search, made)), pathTo(search, current)];
  const children = nodes.map(() => /** @type {number[]} */ ([]));
  const kinds = nodes.map(({ fate }) => /** @type {string} */ (fate === "repeats" || fate === "rejected" ? "dropped" : "waiting"));
  for (const { node } of search.steps.slice(0, made)) kinds[node] = "expanded";
  nodes.forEach(({ parent, g, fate, known }, id) => {
    if (parent !== null && g <= deepest) children[parent].push(id);
    if (fate === "replaces" && known !== null && kinds[known] === "waiting") kinds[known] = "dropped";
  });
  return { path, children, kinds, shapes: layOut(children, path[0]) };
}

/** @type {(moment: Moment, tree: ReturnType<typeof treeOf>, top: number, hasLabels: boolean) => Content} The branch below the node `top`. */
function drawing({ search: { nodes }, method, current, choose }, { path, children, kinds, shapes }, top, hasLabels) {
  const { left, right, levels } = shapes[top];
  const [across, down] = [Math.min((WIDTH - MARGIN) / (right - left + 1), 1.5 * BOX), hasLabels ? BOX + 6 : Math.min(220 / levels, 22)];
  const yOf = (/** @type {number} */ level) => (hasLabels ? BOX / 2 : 8) + level * down;
  const places = new Map([[top, [(WIDTH + MARGIN - (left + right) * across) / 2, yOf(0)]]]);
  for (const [id, [x, y]] of places) for (const child of children[id]) places.set(child, [x + shapes[child].offset * across, y + down]);
  const ids = [...places.keys()];
  const at = (/** @type {number | null} */ id) => places.get(id ?? top)?.map((it) => it.toFixed(1)).join(" ");
  const edges = (/** @type {number[]} */ some) => some.filter((id) => id !== top && places.has(id)).map((id) => `M${at(nodes[id].parent)}L${at(id)}`).join("");
  const dots = (/** @type {number[]} */ some) => some.map((id) => `M${at(id)}h0`).join("");
  const label = (/** @type {number} */ id) =>
    h("g.node", { key: id, class: id === current ? "current" : kinds[id], transform: `translate(${at(id)})`, onclick: () => choose(id) },
      h("rect", { x: -16, y: -15, width: 32, height: 30, rx: 6 }),
      h("text.name", { y: -3 }, `n${id}`),
      h("text", { y: 11 }, nodes[id][METHODS[method].key]),
    );
  const depths = [...Array(levels).keys()].filter((level) => level % Math.ceil(18 / down) === 0);
  const description = `A tree of ${counted(ids.length, "node")} below n${top}, down to g = ${nodes[top].g + levels - 1}`;
  return h("svg.tree", { key: hasLabels, role: "img", "aria-label": description, viewBox: `0 0 ${WIDTH} ${yOf(levels - 1) + yOf(0)}` },
    depths.map((level) => h("text.depth", { x: 0, y: yOf(level) + 4 }, level ? nodes[top].g + level : `g = ${nodes[top].g}`)),
    h("path.edges", { d: edges(ids) }),
    h("path.way", { d: edges(path) }),
    hasLabels ? ids.map(label) : [
      ["expanded", "dropped", "waiting"].map((kind) => h("path.dots", { class: kind, "stroke-width": Math.max(Math.min(across - 1, down - 1, 9), 2.5), d: dots(ids.filter((id) => kinds[id] === kind)) })),
      h("path.dots.current", { "stroke-width": 12, d: dots([current]) }),
    ],
  );
}

/** @type {(moment: Moment) => Content} The whole tree in dots, whatever its size. */
export function outlineView(moment) {
  const tree = treeOf(moment);
  return drawing(moment, tree, tree.path[0], false);
}

/** @type {(moment: Moment) => Content} */
export function treeView(moment) {
  const { search, method, current } = moment;
  const [tree, near] = [treeOf(moment), treeOf(moment, search.nodes[current].g + 1)];
  /** @type {(shape: (typeof tree.shapes)[number], most: number) => boolean} */
  const fits = ({ left, right, levels }, most) => levels <= most && (right - left + 1) * BOX <= WIDTH - MARGIN;
  const isSmall = fits(tree.shapes[tree.path[0]], LEVELS);
  return part("grown", method === "ida" ? "The tree under this bound" : "The tree so far",
    drawing(moment, tree, tree.path[0], isSmall),
    legend([["current", `n${current}`], ["expanded", "expanded"], ["waiting", method === "ida" ? "next" : "in the queue"], ["dropped", method === "ida" ? "cut off" : "dropped"]]),
    !isSmall && [h("h4", {}, `A close-up of the branch with n${current}`), drawing(moment, near, near.path.find((id) => fits(near.shapes[id], CLOSE_LEVELS)) ?? current, true)],
    note("Each node hangs below the one that it came from, its ", term("parent"), `, and shows its ${METHODS[method].key}. The thick line is the way from the start.`),
  );
}
