// One step of a search in words and boards: its beginning, an expansion, or its end. The reasons are the solver's own.

import { hasHeuristic } from "../state/lesson.js";
import { many, sentence } from "../state/words.js";
import { h } from "../view/dom.js";
import { counted, figure, note, p, part, startAndGoal, strip, term, WAYS } from "./figures.js";
import { cellsOf, METHODS, nodeCard, pathTo } from "./nodes.js";

/** @import { Content } from "../view/dom.js" */
/** @import { Moment } from "./nodes.js" */

/** The most nodes that are shown of the answer, and of the path that IDA* is on. */
const [ANSWER_SHOWN, PATH_SHOWN] = [60, 6];

/** @type {(method: string) => boolean} The other methods stop as soon as they make the goal. */
const stopsAtFront = (method) => method === "astar" || method === "dijkstra";

/** @type {(moment: Moment, made: number, kindOf: (id: number, place: number) => string | false) => Content} The queue after so many expansions. */
function queue(moment, made, kindOf) {
  const { open, waiting } = moment.search.steps[made - 1] ?? { open: [0], waiting: 1 };
  return strip("The queue, in order", open.map((id, place) => nodeCard(moment, id, kindOf(id, place))), waiting);
}

/** @type {(moment: Moment, most: number) => Content} */
function path(moment, most) {
  const ids = pathTo(moment.search, moment.current);
  return [
    h("div.row", {}, ids.slice(-most).map((id) => nodeCard(moment, id, id === moment.current && "current"))),
    ids.length > most && note(`These are the last ${most} of the path’s ${ids.length} boards.`),
  ];
}

/** @type {(moment: Moment) => Content} */
function beginning({ board, search, method }) {
  const [start, { key, rule }] = [search.nodes[0], METHODS[method]];
  return [
    part("idea", "Try moves, and keep track",
      startAndGoal(board),
      p("A move slides a tile into the ", term("gap"), ", the empty cell, and is named by the way that the gap goes. A search tries moves until it comes to the goal."),
      p("Each board that it reaches is a ", term("node"), ", and gets a name: the start is n0. To try the moves from a node is to ", term("expand"), " it, and each move makes, or ", term("generates"), ", a new node."),
      method !== "ida" && p("New nodes wait for their turn in the ", term("queue"), ", also called the open list. Each step expands the first of them. A repeat of a board that is already known is usually ", term("dropped"), "."),
    ),
    part("numbers", "Which node should be next?",
      h("dl", {},
        key !== "h" && [h("dt", {}, "g"), h("dd", {}, "The moves made so far. For the start it is 0.")],
        hasHeuristic(method) && [h("dt", {}, "h"), h("dd", {}, "A guess at the moves left, called the ", term("heuristic"), `. For the start it is ${start.h}.`)],
        key === "f" && [h("dt", {}, "f"), h("dd", {}, `g + h: a guess at the length of a whole solution through this node. For the start it is 0 + ${start.h} = ${start.f}.`)],
      ),
      p(rule),
    ),
  ];
}

/** @type {(moment: Moment, id: number) => Content} A new node with what became of it, and the node that has its board already. */
function child(moment, id) {
  const { search: { nodes }, current } = moment;
  const { parent, move, fate, known, outcome, g } = nodes[id];
  const origin = h("span.origin", {}, `gap ${WAYS[move ?? ""]}${parent === current ? "" : ` from n${parent}`}`);
  const card = h("div", {}, origin, nodeCard(moment, id, fate === "repeats" || fate === "rejected" ? "dropped" : "new"));
  if (known === null) return h("li", {}, card, h("span.outcome", {}, outcome));
  const [earlier, later] = [nodes[known].g, g].map((moves) => many(moves));
  const consequence = fate === "replaces" ? `The new way is shorter, so n${id} takes its place.` : `To go on from n${id} would only repeat that work.`;
  return h("li.twins", {},
    card,
    h("div", {}, h("span.origin", {}, "seen before"), nodeCard(moment, known)),
    h("div.stack", {},
      p(`n${known} reached the same board in ${earlier}, and n${id} takes ${later}. ${consequence}`),
      h("span.outcome", {}, outcome),
      note("“Open” means still in the queue, and “closed” already expanded."),
    ),
  );
}

/** @type {(moment: Moment) => Content} */
function expansion(moment) {
  const { board, search, method, step, current } = moment;
  const [{ why, tied, bound, generated: [from, to], open, waiting }, { key }] = [search.steps[step - 1], METHODS[method]];
  const children = Array.from({ length: to - from }, (_, index) => from + index);
  const goal = open.find((id) => String(cellsOf(search.nodes[id])) === String(board.goalCells));
  const isTied = tied > 0 && method !== "bfs";
  const reason = h("p.why", {}, h("b", {}, `Why n${current}? `), h("span", {}, why));
  const tried = (/** @type {Content} */ remark) => part("children", "2. Try its moves",
    h("ul.row", {}, children.map((id) => child(moment, id))),
    note("The outlined tile has just moved.", search.nodes[current].parent !== null && " The move that would only undo the last one is left out."),
    remark,
  );
  if (method === "ida") {
    return [
      part("taken", `1. Go on from n${current}`, reason, path(moment, PATH_SHOWN), note(`The path from the start is all that IDA* remembers. Under each board is g + h = f, and the bound on f is ${bound}.`)),
      tried(note("It cuts off a new node whose f is over the bound, and goes on from the first that is within it. Where a node has no move left, it backs up and tries the next move of the one before.")),
    ];
  }
  return [
    part("taken", `1. Take n${current} from the front of the queue`,
      queue(moment, step - 1, (_, place) => (place === 0 ? "current" : isTied && place <= tied && "tied")),
      reason,
      isTied && note("A dashed frame marks a tie. Any of the tied nodes would do, and this solver takes the one that it made last."),
      method === "bfs" && note("“Open” means still in the queue."),
      key === "f" && note("Under each board is g + h = f: the moves made, plus a guess at the moves left."),
    ),
    tried(null),
    part("queue", `3. The queue now has ${counted(waiting, "node")}`,
      queue(moment, step, (id) => id >= from && "new"),
      note(method === "bfs" ? "New nodes join at the back." : `Each new node goes in by its ${key}, the least first, and ahead of its equals.`),
      goal !== undefined && stopsAtFront(method) && p(`n${goal} is the goal, but this method tests a node only when it takes it from the front. The order of the queue then proves that no way is shorter.`),
    ),
  ];
}

/** @type {(moment: Moment) => Content} */
function ending(moment) {
  const { search: { goal, ending: why, steps, omitted, length = 0, optimal, expanded, generated, reason = "" }, method, made } = moment;
  const work = `The search expanded ${counted(expanded, "node")}, and made ${figure(generated)}.`;
  const answer = `The answer has ${many(length)}, ${optimal ? "proven" : "not proven"} shortest. ${work}`;
  if (goal === null) {
    return part("ending", omitted ? `The lesson ends after ${figure(steps.length)} steps` : "The search was stopped",
      length ? [p("The solver went on to the end. ", why), p(answer)] : p(`The solver gave up. ${sentence(reason)} ${work}`),
    );
  }
  return [
    part("ending", "Why the search may stop now",
      stopsAtFront(method) && queue(moment, made, (_, place) => place === 0 && "current"),
      h("p.why", {}, h("span", {}, why)),
      method === "astar" && p(`Any other solution must pass through a node that still waits in the queue. Each of those has an f of ${length} or more. Since h never guesses too high, a solution through it is at least that long. Such an h is called `, term("admissible"), "."),
    ),
    part("answer", "The way to this node is the answer", path(moment, ANSWER_SHOWN), p(answer)),
  ];
}

/** @type {(moment: Moment) => Content} */
export const expansionView = (moment) => (moment.step === 0 ? beginning : moment.step > moment.made ? ending : expansion)(moment);
