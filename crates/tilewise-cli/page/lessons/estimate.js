// Which tiles make up a node's h.

import { hasHeuristic } from "../state/lesson.js";
import { many } from "../state/words.js";
import { h } from "../view/dom.js";
import { captioned, miniature, note, p, part, term } from "./figures.js";
import { cellsOf } from "./nodes.js";
import { conflicts, estimateParts } from "./workings.js";

/** @import { Content } from "../view/dom.js" */
/** @import { Moment } from "./nodes.js" */

/** @type {Record<string, Content>} */
const RULES = {
  misplaced: "Each tile that is not at home must move at least once, and counts 1.",
  manhattan: ["Each tile counts the rows and columns between it and its home, as if nothing were in its way. The sum is the ", term("Manhattan distance"), "."],
  "linear-conflict": [
    "Each tile counts the rows and columns between it and its home. Tiles that are in their home row or column, but in the wrong order, cannot pass each other: a ",
    term("linear conflict"), ". Each one that must step aside and come back counts 2 more.",
  ],
};

/** @type {(moment: Moment) => Content} It is about the node that was tapped, or else that of the step. */
export function estimateView({ board, search, method, heuristic, current, chosen }) {
  const id = chosen ?? current;
  const [node, cells] = [search.nodes[id], cellsOf(search.nodes[id])];
  const way = p(`g = ${node.g}: `, node.g ? `this way from the start has ${many(node.g)}.` : "this is the start.");
  const revealed = { "data-reveal": chosen !== undefined && `n${id} of ${method} ${heuristic}` };
  if (!hasHeuristic(method)) {
    return part("estimate", `The numbers of n${id}`, h("div.row", revealed, miniature(board, cells, { notes: [] })), way, p("This method makes no guess at the moves left, so it has no h."));
  }
  const [parts, lines] = [estimateParts(board, cells, heuristic), heuristic === "linear-conflict" ? conflicts(board, cells) : []];
  const leaving = lines.flatMap((line) => line.leaving);
  const notes = parts.map((count, cell) => [count, ...leaving.filter((it) => it === cell).map(() => 2)].filter(Boolean).map((it) => `+${it}`).join(""));
  const terms = [...parts.filter(Boolean), ...leaving.map(() => 2)];
  const named = (/** @type {number[]} */ some) => new Intl.ListFormat("en").format(some.map((cell) => cells[cell]));
  return part("estimate", `What makes up h for n${id}`,
    h("div.stack", revealed,
      h("div.row", {}, captioned(`n${id}`, miniature(board, cells, { marked: leaving, notes })), captioned("Goal", miniature(board, board.goalCells, { notes: [] }))),
      h("p.sum", {}, `h = ${terms.length > 1 ? `${terms.join(" + ")} = ` : ""}${node.h}`),
    ),
    p(RULES[heuristic]),
    lines.map(({ line, own, leaving: some }) => p(`In ${line}, ${named(own)} are out of order, so ${named(some)} must step aside: +${2 * some.length}.`)),
    heuristic === "linear-conflict" && lines.length === 0 && p("This board has no conflict."),
    note("A tile’s home is where the goal has it, and tiles at home are green. The real number of moves left is never less than h. Tap any small board to see its h."),
  );
}
