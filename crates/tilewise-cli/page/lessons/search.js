// The lesson on A* and its relatives: one search, or two side by side at the same step.

import { hasHeuristic } from "../state/lesson.js";
import { outcomeOf } from "../state/routes.js";
import { many } from "../state/words.js";
import { button, folded, select } from "../view/controls.js";
import { h } from "../view/dom.js";
import { estimateView } from "./estimate.js";
import { expansionView } from "./expansion.js";
import { columns, figure, note } from "./figures.js";
import { HEURISTICS, METHODS, nameOf, nodesAfter } from "./nodes.js";
import { outlineView, treeView } from "./tree.js";

/** @import { Act } from "../actions/index.js" */
/** @import { Content } from "../view/dom.js" */
/** @import { Topic } from "./figures.js" */
/** @import { Moment } from "./nodes.js" */

/** @type {Record<string, string | undefined>} */
const TITLES = { bfs: "Breadth-first search", greedy: "Greedy search" };

/** The names that the first search and the second have in the state. */
const SIDES = /** @type {const} */ ([["first", "method", "heuristic", "node"], ["second", "method2", "heuristic2", "node2"]]);

/** @type {[string, (moment: Moment) => string][]} */
const COUNTS = [
  ["Expanded so far", ({ made }) => figure(made)],
  ["Waiting now", ({ search, method, made }) => (method === "ida" ? "no queue" : figure(search.steps[made - 1]?.waiting ?? 1))],
  ["Expanded in all", ({ search }) => figure(search.expanded)],
  ["Made in all", ({ search }) => figure(search.generated)],
  ["Most in memory", ({ search }) => figure(search.most_held ?? 0)],
  ["Answer", ({ search: { length } }) => (length === undefined ? "gave up" : many(length))],
  ["Shortest", ({ search: { length, optimal } }) => (optimal ? "proven" : length ? "not proven" : "–")],
];

/** @type {(moments: Moment[]) => Content} */
function sideBySide(moments) {
  const names = moments.map(({ method, heuristic }) => nameOf(method, heuristic));
  return [
    h("div.card.stack", {},
      h("table#counts", {},
        h("thead", {}, h("tr", {}, h("td"), names.map((name) => h("th", { scope: "col" }, name)))),
        h("tbody", {}, COUNTS.map(([title, cell]) => h("tr", {}, h("th", { scope: "row" }, title), moments.map((moment) => h("td", {}, cell(moment)))))),
      ),
      h("div.outlines", {}, moments.map((moment, side) => h("figure", {}, outlineView(moment), h("figcaption", {}, names[side])))),
      note("Each step expands one node of each search. The fewer that a method expands in all, the less work it does. Waiting nodes are those in the queue, the nodes made include repeats, and the memory is counted in boards."),
    ),
    columns(...moments.map((moment, side) => h("div.side.stack", {}, h("h3.name", {}, names[side]), treeView(moment), expansionView(moment), estimateView(moment)))),
  ];
}

/** @type {(moment: Moment, act: Act) => Content} Repeats are rare in a short search, so a button leads to the next. */
function nextRepeat({ search: { steps, nodes }, step }, act) {
  const index = steps.findIndex(({ generated }, at) => at >= step && nodes.slice(...generated).some(({ fate }) => fate === "repeats"));
  return step > 0 && index >= 0 && button("Skip to the next repeated board", () => act.seekStep(index + 1), { class: "quiet" });
}

/** @type {Topic} */
export const SEARCH = {
  title: ({ lesson: { method, method2 } }) => (method2 ? "Two searches" : (TITLES[method] ?? `How ${METHODS[method].name} searches`)),
  settings({ lesson }, act) {
    const methods = Object.entries(METHODS).map(([method, { name }]) => [method, name]);
    const fields = SIDES.map(([, method, heuristic], side) => h("div.fields", {},
      select(side ? "Beside it" : "Method", lesson[method], side ? [["", "Nothing"], ...methods] : methods, (value) => act.setLesson(method, value)),
      lesson[method] && hasHeuristic(lesson[method]) && select(side ? "Its heuristic" : "Heuristic", lesson[heuristic], Object.entries(HEURISTICS), (value) => act.setLesson(heuristic, value)),
    ));
    return folded(["Change or compare", h("span.note", {}, nameOf(lesson.method, lesson.heuristic))], fields);
  },
  step(state, act, { board, step: wanted, last = 0, searches }) {
    const { lesson } = state;
    /** @type {Moment[]} */
    const moments = SIDES.flatMap(([side, method, heuristic, node]) => {
      const search = outcomeOf(state, searches[side])?.reply;
      if (!search) return [];
      const [step, made] = [Math.min(wanted, search.steps.length + 1), Math.min(wanted, search.steps.length)];
      const current = (step > made ? search.goal : null) ?? search.steps[made - 1]?.node ?? 0;
      const chosen = lesson[node] && Number(lesson[node]) < nodesAfter(search, made) ? Number(lesson[node]) : undefined;
      const choose = (/** @type {number} */ id) => act.setLesson(node, String(id));
      return [{ board, search, method: lesson[method], heuristic: lesson[heuristic], step, made, current, chosen, choose }];
    });
    if (moments.some(({ search }) => search.nodes.length === 0)) return undefined;
    const [first, deep] = [moments[0], moments.find(({ search }) => search.omitted > 0)];
    const doing = ({ step, made, current, search } = first) => (step <= made ? `Expand n${current}` : search.goal === null ? "The lesson stops short of the goal" : "The goal is reached");
    return {
      lead: wanted === 0 ? "Before the first step" : wanted === last ? "The end" : `Step ${figure(wanted)} of ${figure(last - 1)}`,
      text: wanted === 0 ? "It begins with one board" : moments.map(doing).join(" · "),
      warning: deep && `This board is too deep to follow ${METHODS[deep.method].name} to its end. You can see the first ${figure(deep.search.steps.length)} steps.`,
      body: moments.length > 1 ? sideBySide(moments) : columns([expansionView(first), nextRepeat(first, act)], [estimateView(first), wanted > 0 && treeView(first)]),
    };
  },
};
