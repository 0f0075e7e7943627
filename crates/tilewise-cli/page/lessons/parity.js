// The lesson on the parity test, which tells without a search whether a board can be solved.

import { outcomeOf } from "../state/routes.js";
import { blankOf } from "../state/text.js";
import { many } from "../state/words.js";
import { h } from "../view/dom.js";
import { captioned, miniature, note, p, part, startAndGoal, term } from "./figures.js";
import { apart, sortingSwaps } from "./workings.js";

/** @import { Topic } from "./figures.js" */

/** A larger board shows only its first swaps. */
const SWAPS_SHOWN = 24;

/** @param {number} count */
const parityOf = (count) => (count % 2 ? "odd" : "even");

/** @type {Topic} */
export const PARITY = {
  title: () => "Can it be solved?",
  step(state, _act, { board, step, searches }) {
    const { cells, goalCells, width } = board;
    const [blank, swaps] = [blankOf(cells), sortingSwaps(board)];
    const [gap, home] = [cells.indexOf(blank), goalCells.indexOf(blank)];
    const [rows, columns] = apart(gap, home, width);
    const [distance, isSolvable] = [rows + columns, outcomeOf(state, searches.parity)?.reply?.status === "solvable"];
    const swapCards = swaps.slice(0, SWAPS_SHOWN).map(({ cells: after, swapped }, index) =>
      captioned(`Swap ${index + 1}`, miniature(board, after, { marked: swapped }), swapped.map((cell) => (after[cell] === blank ? "gap" : after[cell])).join(" and ")),
    );
    const steps = [
      {
        text: "Half of all boards cannot be solved",
        body: part("idea", "Two numbers tell which half",
          startAndGoal(board),
          p("A search would have to try every board that it can reach before it gave up. So the solver first counts two things, and looks only at whether each is even or odd. That is called its ", term("parity"), "."),
        ),
      },
      {
        text: `Sorting takes ${many(swaps.length, "swap")}: an ${parityOf(swaps.length)} number`,
        body: part("swaps", "First number: the swaps",
          p("Suppose that you may lift any two pieces and swap them, and that the gap counts as a piece. Put the cells right, one after another, and count the swaps."),
          h("div.row", {}, captioned("Start", miniature(board, cells)), swapCards),
          swaps.length > SWAPS_SHOWN && note(`These are the first ${SWAPS_SHOWN}.`),
          p(`Another way to sort this board may take more swaps, but always an ${parityOf(swaps.length)} number.`),
        ),
      },
      {
        text: `The gap is ${many(distance, "step")} from home: an ${parityOf(distance)} number`,
        body: part("gap", "Second number: the gap’s distance",
          h("div.row", {},
            captioned("Start", miniature(board, cells, { marked: [gap], notes: [] })),
            captioned("Goal", miniature(board, goalCells, { marked: [home], notes: [] })),
          ),
          p(`The gap is ${many(rows, "row")} and ${many(columns, "column")} from where the goal has it: ${rows} + ${columns} = ${distance}.`),
        ),
      },
      {
        text: isSolvable ? `Both are ${parityOf(distance)}, so it can be solved` : "One is odd and one is even, so it cannot be solved",
        body: part("verdict", `${many(swaps.length, "swap")}, and ${many(distance, "step")}`,
          p("A real move swaps the gap with a tile, and takes the gap one step. So each move turns both numbers from even to odd, or back. If they agree, they always will. If they differ, they always will."),
          p("At the goal both are 0, so they agree. ", isSolvable
            ? "Here they agree too, and every such board can be solved."
            : "Here they differ, so no moves lead there. If you lift two tiles and swap them, only the first number changes, and the board can be solved."),
          note("Many books count ", term("inversions"), " instead: pairs of tiles that are in the wrong order. That is the same test, but its rule depends on the width and the goal."),
        ),
      },
    ];
    return { lead: `Step ${step + 1} of ${steps.length}`, ...steps[step] };
  },
};
