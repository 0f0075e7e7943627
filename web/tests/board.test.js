// `tilewise/board`, which needs no build. package.test.js compares it with the solver.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Board, TilewiseError } from "../../crates/tilewise-cli/page/board/board.js";

const easy = new Board([[1, 2, 3], [null, 4, 6], [7, 5, 8]]);

test("a move gives a new board, in the caller's names", () => {
  assert.deepEqual([easy.width, easy.height, easy.legalMoves(), easy.isSolved()], [3, 3, ["d", "r", "u"], false]);
  for (const moves of ["rdr", "r, d r", ["r", "d", "r"], [4, 5, 8], "4 5 8", "5-4 8-5 9-8"]) {
    assert.deepEqual(easy.slide(moves).rows, [[1, 2, 3], [4, 5, 6], [7, 8, null]]);
  }
  assert.deepEqual([easy.slide("rdr").isSolved(), easy.slide(""), easy.rows[1]], [true, easy, [null, 4, 6]]);
  assert.deepEqual(new Board([["a", "b"], ["_", "c"]]).slide("r").rows, [["a", "b"], ["c", "_"]]);
  assert.deepEqual(new Board([[1, -1], [2, 0]]).slide(0).rows, [[1, 0], [2, -1]]);
});

test("nothing changes a board", () => {
  const rows = [Uint8Array.of(1, 2), [0, 3]];
  const board = new Board(rows);
  [rows[0][0], rows[1][1]] = [3, 1];
  assert.deepEqual(board.rows, [[1, 2], [0, 3]]);
  for (const each of [board, board.slide("r")]) {
    for (const change of [() => (each.rows = []), () => each.rows.pop(), () => (each.rows[1][0] = 9)]) assert.throws(change, TypeError);
  }
  assert.throws(() => board.slide("rr"), /move 2 is illegal: the blank is already at the right edge/);
  assert.deepEqual([board.rows, board.legalMoves()], [[[1, 2], [0, 3]], ["r", "u"]]);
});

test("a push moves the tiles in line with the nearest blank", () => {
  assert.deepEqual([`${easy.push(1, 2)}`, easy.movesOf(1, 2), easy.movesOf(0, 0)], ["1 2 3/4 6 0/7 5 8", ["r", "r"], ["u"]]);
  assert.deepEqual([easy.movesOf(0, 1), easy.movesOf(1, 0), easy.movesOf(3, 0), easy.movesOf(0, 3)], [[], [], [], []]);
  const two = new Board([[0, 1, 2, 3, 0], [4, 5, 6, "=", 7]]);
  assert.deepEqual([two.movesOf(0, 3), two.movesOf(0, 2), two.legalMoves()], [["4-5"], [], ["6-1", "10-5", "4-5", "2-1"]]);
  assert.throws(() => two.push(0, 2), /two ways/);
  assert.throws(() => new Board("1 = 0/2 3 4").push(0, 0), /not in line/);
});

test("a board survives JSON, cloning and text", () => {
  for (const board of [easy, new Board([[0, 1], [2, null]]), new Board([["R", "="], ["_", "R"]]), new Board([[1], [2], [0], [3]]), new Board([[1, 0, 2, 3]])]) {
    assert.deepEqual([new Board(JSON.parse(JSON.stringify(board))), new Board(structuredClone(board))], [board, board]);
    const read = new Board(`${board}`);
    assert.deepEqual([read.isSolved(board), read.legalMoves(), read.width], [true, board.legalMoves(), board.width]);
  }
  assert.notDeepEqual(easy, easy.slide("r"));
});

test("goals are named, written or partial", () => {
  assert.equal(new Board("1 2 3 4/10 11 0 5/9 8 7 6").isSolved("snail"), true);
  assert.equal(new Board("0 A/= B").isSolved("Blank-First"), true);
  assert.deepEqual(["rows", "columns", "fringe"].map((goal) => new Board("3 2 1/6 5 4/8 7 0").isSolved(goal)), [true, false, false]);
  assert.deepEqual([[[1, 2, 3], ["?", "?", "?"], ["?", "?", "?"]], "? ? ?/4 ? ?/? ? ?", easy.rows.flat()].map((goal) => easy.isSolved(goal)), [true, false, true]);
  assert.equal(new Board("0 1/2 x").isSolved("0 ?/? x"), true);
  assert.throws(() => new Board("0 1/2 x").isSolved("? 1/? ?"), /count from 0/);
});

test("a bad board, move or goal is refused with its cause", () => {
  for (const [call, code, cause] of [
    [() => new Board(), "malformed", /array of rows/],
    [() => new Board([]), "no-board", /no board/],
    [() => new Board([1, 2, 3, 0]), "unclear-shape", /row 1 is 1/],
    [() => new Board("1 2 3 0"), "unclear-shape", /rows/],
    [() => new Board("1/2/3/0"), "unclear-shape", /rows/],
    [() => new Board("3x2:1 2/3 4/5 0"), "wrong-size", /3x2/],
    [() => new Board([[1, 2], [0]]), "wrong-size", /row 2 has 1/],
    [() => new Board([{ length: 1e9 }]), "too-large", /1000/],
    [() => new Board([[1, 2.5], [3, 0]]), "not-a-tile", /row 1, column 2 holds 2.5/],
    [() => new Board([[1, undefined], [3, 0]]), "not-a-tile", /undefined/],
    [() => new Board([[1, "?"], [3, 0]]), "not-a-tile", /only a goal/],
    [() => new Board([[1, 2], [3, 4]]), "not-a-tile", /no blank/],
    [() => new Board([[0, 0], [null, 1]]), "repeated-tile", /two ways/],
    [() => easy.slide("l"), "illegal-move", /left edge/],
    [() => easy.slide("R"), "illegal-move", /none of/],
    [() => easy.slide(null), "illegal-move", /none of/],
    [() => easy.slide(6), "illegal-move", /not next to/],
    [() => easy.slide("4 d"), "illegal-move", /not both/],
    [() => easy.slide("3-4"), "illegal-move", /not a tile beside/],
    [() => easy.push(-1, 0), "illegal-move", /counted from 0/],
    [() => new Board("0 =/1 2").slide("r"), "illegal-move", /wall at row 1, column 2/],
    [() => new Board("0 1/2 0").slide("r"), "illegal-move", /several blanks/],
    [() => new Board("0 1/1 2").slide(1), "illegal-move", /two moves/],
    [() => new Board("0 1/1 2").isSolved(), "repeated-tile", /tile 1/],
    [() => new Board("0 1/2 5").isSolved(), "tile-out-of-range", /tile 5/],
    [() => easy.isSolved("spiral"), "bad-option", /snail/],
    [() => easy.isSolved("1 2/3 0"), "goal-mismatch", /2x2/],
    [() => easy.isSolved("1 2 3/4 = 6/7 8 0"), "goal-mismatch", /wall/],
    [() => easy.isSolved("1 2 3/4 4 6/7 8 0"), "goal-mismatch", /too few of 4/],
  ]) {
    assert.throws(call, (error) => error instanceof TilewiseError && error.code === code && cause.test(error.message), `${call}`);
  }
});
