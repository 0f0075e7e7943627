// Short sequences of actions on the page's state, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { next } from "../../crates/tilewise-cli/page/actions/index.js";
import { goalTextOf, puzzleOf } from "../../crates/tilewise-cli/page/state/puzzle.js";
import { running } from "../../crates/tilewise-cli/page/state/searches.js";
import { INITIAL, saved } from "../../crates/tilewise-cli/page/state/state.js";
import { reply } from "./plain-solver.js";

/** The state after the actions, each a name with its arguments. Every search is answered at once. */
function after(state, ...actions) {
  for (const action of actions) {
    state = next(state, ...action);
    while (running(state).size > 0) {
      const [[key, search]] = running(state);
      state = next(state, "answered", key, { reply: reply(search, (list) => list[0]) });
    }
  }
  return state;
}

test("a link's size counts only if it is one", () => {
  for (const [size, sent] of [["abc", "4x4"], ["0x3", "4x4"], ["17x2", "4x4"], ["3x2x1", "4x4"], ["3X2", "3x2"], ["3.0x2", "3x2"]]) {
    const state = after(INITIAL, ["open", `#size=${size}&view=solve`], ["type", "board", "1 2 3/0 4 5"]);
    assert.equal(puzzleOf(state).reading.body.size, sent);
  }
});

test("old answers are dropped, but none that the page shows", () => {
  let state = after(INITIAL, ["open", "#board=1,2,3/0,4,5&view=learn"], ["compare"]);
  for (let serial = 0; serial < 500; serial++) {
    state = next(state, "answered", JSON.stringify({ route: "coach", body: {}, serial }), { reply: { plan: "" } });
  }
  assert.ok(Object.keys(state.outcomes).length < 250);
  assert.equal(running(state).size, 0);
});

test("few of a lesson's large answers are kept, and none is saved", () => {
  const seeds = Array.from({ length: 30 }, (_, seed) => ["setLesson", "seed", String(seed)]);
  const state = after(INITIAL, ["open", "#board=1,2,3/0,4,5&view=learn&lesson=genetic"], ...seeds);
  assert.ok(Object.keys(state.outcomes).length < 20);
  assert.equal(Object.keys(saved(state).outcomes).length, 1);
});

test("the goal's box shows no name of its own accord, and keeps what is typed", () => {
  const state = after(INITIAL, ["open", "#view=solve"], ["type", "board", "1,2,3\n0,4,5"]);
  assert.deepEqual([state, after(state, ["chooseGoal", "blank-first"])].map(goalTextOf), ["", ""]);
  for (const text of ["", "blank-first", "0,1,2\n3,4,5"]) assert.equal(goalTextOf(after(state, ["type", "goal", text])), text);
});

test("a pasted goal holds for its board and its scrambles, and for no other board", () => {
  const pasted = (chosen, own) => after(INITIAL, ["open", "#view=solve"], ["chooseGoal", chosen], ["type", "board", `1 2 3/4 0 5 -> ${own}`]);
  for (const own of ["blank-first", "0 1 2/4 5 3"]) {
    assert.equal(puzzleOf(after(pasted("standard", own), ["scramble"])).goal, own);
    for (const chosen of ["standard", "0 1/3 2"]) {
      for (const action of [["resize", 2, 2], ["clear"], ["type", "board", "3 1/2 0"]]) assert.equal(puzzleOf(after(pasted(chosen, own), action)).goal, chosen);
    }
  }
});

test("an emptied goal's box means the usual order", () => {
  for (const board of ["", "1 2 3/0 4 5", "1,2,3\n0,4,5"]) {
    const state = after(INITIAL, ["open", "#size=3x2&view=solve"], ["type", "board", board], ["type", "goal", ""]);
    const { goal, ownGoal, goalCells } = puzzleOf(state);
    assert.deepEqual([goal, ownGoal, goalCells], ["standard", undefined, [..."123450"]]);
    assert.equal(after(state, ["resize", 2, 2]).notice, "");
  }
});
