// Plays random actions on the page's state, with no browser, while searches end late, fail or are stopped.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ACTIONS, next } from "../../crates/tilewise-cli/page/actions/index.js";
import { addressOf } from "../../crates/tilewise-cli/page/state/address.js";
import { lessonOf } from "../../crates/tilewise-cli/page/state/lesson.js";
import { messageOf, mistakesOf } from "../../crates/tilewise-cli/page/state/message.js";
import { progressOf } from "../../crates/tilewise-cli/page/state/progress.js";
import { puzzleOf, screenOf } from "../../crates/tilewise-cli/page/state/puzzle.js";
import { running, searchesOf } from "../../crates/tilewise-cli/page/state/searches.js";
import { INITIAL, isWhole, saved } from "../../crates/tilewise-cli/page/state/state.js";
import * as blocks from "./plain-blocks.js";
import { cost, matches, read, Refusal, replay, reply, shortest, written } from "./plain-solver.js";

/** The seeds after those for tiles begin with blocks or cars, and may change the kind. */
const [TILE_SEEDS, SEEDS, ACTIONS_EACH] = [42, 58, 500];
const SIZES = [[3, 2], [3, 2], [2, 3], [2, 2]];
const BOARDS = ["1 2 3/0 4 5", "4 1 3/2 0 5", "5,4,0\n2,1,3", "2 1 3/4 5 0", "3 1/2 0", "1 2 3/4 0 5 -> 0 1 2/4 5 3", "1,2/3,0->0,1/3,2", "1 2 =/0 3 4", "1 1", "1 2 3/", ""];
const GOALS = ["standard", "standard", "blank-first", "1 2 3/? ? ?", "1 2 =/3 4 0", "0 1 2/4 5 3", "1 2", ""];

const BLOCKS = ["AB./C..", "AAB./..B.", "A B ./. . .", "A.B/.=. -> B?A/???", "AA../BB..", "AA.B/...B -> ??AA/????", "AB/A./..", "B..\n...", "AABB/....", "AB.C/AA..", "1 2 3/0 4 5", "A/"];
const BLOCK_LINKS = ["#board=AB./C..&pieces=blocks&played=B:rd,A:r,C:l", "#board=AA../BB..&pieces=cars", "#size=4x2&pieces=cars&view=solve", "#size=3x2&pieces=blocks&view=solve"];

/** Draws from a list, by a linear congruential generator. */
function chooser(seed) {
  return (list) => list[Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * list.length)];
}

/** For each action: how often it is drawn, and its arguments. */
function repertoire(state, choose, visited) {
  const [cell, way] = [choose([...puzzleOf(state).cells.keys()]), choose([..."dlru"])];
  const [field, text] = choose([["board", choose(BOARDS)], ["board", choose(BOARDS)], ["goal", choose(GOALS)]]);
  const [place, inCheck] = [choose(state.work.photo?.reading?.homes ?? [0]), screenOf(state) === "check" ? 6 : 0];
  const inLesson = lessonOf(state) ? 8 : 0;
  return {
    openLesson: [1, choose(["astar", "genetic", "parity"])], useExample: [1, choose([true, false, false])],
    setLesson: [inLesson, ...choose([["method", "ida"], ["method2", "bfs"], ["method2", ""], ["seed", "3"], ["seed", ""], ["seed", "x"], ["mutation", "2"], ["node", "1"], ["pair", "0"]])],
    seekStep: [inLesson, choose([-1, 2, 7, Infinity])], stepBy: [2 * inLesson, choose([1, 1, -1, 6])], playOrPauseLesson: [inLesson], tickLesson: [inLesson],
    enter: [4, choose(["home", "solve", "play", "play", "play", "learn", "learn"])],
    carryTo: [3, choose(["solve", "play", "play"])],
    open: [2, choose(visited)],
    undo: [4], redo: [2], notify: [1, "Copied."], clear: [1], unpick: [1], endNumber: [1], moveCursor: [1, way],
    type: [4, field, choose([text, text, text, text, `${state.work[field]} `, state.work[field].slice(0, -1)])],
    place: [4, choose([..."012345"])],
    typeDigit: [2, choose([..."0123459"])],
    pick: [3, screenOf(state) === "check" ? place : cell],
    scramble: [5], resize: [1, ...choose(SIZES)], chooseGoal: [3, choose(GOALS.slice(0, 4))], markGoal: [1, cell],
    chooseMetric: [2, choose(["single", "multi"])],
    set: [2, ...choose([["tool", "?"], ["tool", "="], ["distance", "10"], ["preset", "classic"], ["heuristic", "manhattan"]])],
    slide: [10, way], push: [5, cell], restart: [1], advise: [10, choose(["hint", "hint", "left", "best"])],
    solve: [6], seek: [2, choose([0, 1, 3, 99])], forward: [4], backward: [2], tick: [2], playOrPause: [1],
    review: [4], revisit: [mistakesOf(state)?.length ? 9 : 0, choose(mistakesOf(state) ?? [])?.before],
    compare: [4], follow: [4, choose(["astar", "genetic"])], rerun: [1], stop: [2], retry: [3], downloaded: [1, choose([0.5, null])],
    chooseImage: [choose([0, 1]), choose(["image", "other"]), 1.5], showPhoto: [2, choose([null, null, "crop", "check"])],
    moveCorner: [1, choose([0, 2]), choose([0.1, 0.9]), choose([0.2, 0.8])], dividePhoto: [1, ...choose(SIZES)],
    giveOriginal: [1, "original"], readPhoto: [screenOf(state) === "crop" ? 12 : 0], orderByHand: [1],
    swapPieces: [inCheck, place, choose([0, 1, 9])], markGap: [inCheck, place], chooseNumberGoal: [inCheck / 2, choose(["standard", "blank-first"])],
    solveReading: [1 + 4 * inCheck], playAsTiles: [1], removePicture: [1], answered: [0],
  };
}

/** What takes the place of parts of the repertoire, for the seeds with blocks and cars. A drag is made of several actions with one number. */
function repertoireOfBlocks(state, choose) {
  const [cells, isDrawn] = [[...puzzleOf(state).cells.keys()], screenOf(state) === "solve"];
  const [path, drag, cell] = [[choose(cells), choose(cells), choose(cells)], state.past.length - choose([0, 1]), choose(cells)];
  const [inDrawing, inGame] = isDrawn ? [12, 0] : [0, 10];
  return {
    enter: [4, choose(["solve", "play", "play", "learn"]), choose([...Array(9), "cars"])],
    chooseKind: [1, choose(["tiles", "blocks", "cars"])], chooseLayout: [choose([0, 0, 1]), choose([0, 5])], open: [5, choose(BLOCK_LINKS)],
    type: [5, "board", choose(BLOCKS)], chooseGoal: [1, "standard"], chooseMetric: [3, choose(puzzleOf(state).isRigid ? ["single", "multi", "piece"] : ["single", "multi"])],
    set: [1 + inDrawing / 2, "brush", choose(["draw", "draw", "wall", "erase", "goal", "goal"])], slide: [1, "d"], push: [1, cell],
    tapBrush: [1 + inDrawing, cell], dragBrush: [1 + inDrawing, path, drag],
    tapPiece: [1 + inGame, cell], dragPiece: [1 + inGame, path, drag], nudge: [1 + inGame, choose([..."dlru"])], pickNext: [inGame / 2, choose([1, -1])],
  };
}

function outcomeOf(search, choose) {
  try {
    return { reply: (search.body.pieces ? blocks.reply : reply)(search, choose) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { reason: error.message, code: error.cause, isFinal: true };
  }
}

function checkWhatIsSolved(state) {
  const [puzzle, { solve, coach, best, review, astar }] = [puzzleOf(state), searchesOf(state)];
  if (!puzzle.position) return assert.deepEqual([solve, coach, best, review, astar].filter(Boolean), []);
  const { cells: start, width, wanted } = read({ board: state.work.board, goal: state.work.goal.trim() || "standard" });
  const cells = replay(start, width, state.work.played);
  assert.deepEqual([puzzle.cells, puzzle.goalCells, puzzle.isSolved], [cells, wanted, matches(cells, wanted)]);
  assert.deepEqual(read({ board: written(cells, width), goal: puzzle.goal.trim() || "standard" }).wanted, wanted);
  assert.equal(puzzle.count, cost(state.work.played, state.work.metric));
  for (const [search, board] of [[solve, cells], [coach, cells], [best, cells], [review, start], [astar, astar && replay(start, width, state.work.compared.played)]]) {
    if (!search) continue;
    const asked = read(search.body);
    const played = search === coach ? (search.body.moves ?? "") : "";
    assert.deepEqual([replay(asked.cells, width, played), asked.wanted, search.body.metric ?? "single"], [board, wanted, state.work.metric || "single"]);
  }
  if (review) assert.ok(review.body.moves.startsWith(state.work.played), "a review stands beside another game");
}

function checkAdvice(state, seen) {
  const [{ cells, width, goalCells, metric }, progress, { lead, text, marks = [] }] = [puzzleOf(state), progressOf(state), messageOf(state)];
  for (const { cell, label, moves } of marks) assert.deepEqual([cells[cell], replay(cells, width, moves)[cell]], [label, "0"]);
  if (!progress?.next) return;
  const { rest, left, isExact, next: step, made, steps, detour } = progress;
  assert.ok(matches(replay(cells, width, rest), goalCells), "the plan does not solve the board that is shown");
  assert.equal(left, cost(rest, metric));
  if (isExact) assert.equal(left, cost(shortest(cells, width, goalCells, metric), metric));
  if (!detour) assert.equal(made + left, steps.length);
  if (/^(Exactly|At most)/.test(text)) assert.match(text, new RegExp(`^${isExact ? "Exactly" : "At most"} ${left} move`));
  if (!lead) return;
  seen.add(lead.split(" ")[0]);
  assert.ok(rest.startsWith(marks[0].moves) && marks[0] === step);
  const { picture } = state.work;
  const isPiece = picture?.isCopied && picture.photo.reading.kind === "picture";
  const name = isPiece ? `the piece in row ${Math.floor(step.cell / width) + 1}, column ${(step.cell % width) + 1}` : step.label;
  if (isPiece) assert.equal(replay(picture.photo.reading.labels.map((label, cell) => (label === "0" ? label : [cell])), width, state.work.played)[step.cell][0], step.origin);
  if (isPiece) seen.add("piece");
  assert.equal(text, `Slide ${name} ${{ d: "up", l: "right", r: "left", u: "down" }[rest[0]]}`);
  if (lead !== "Hint") assert.equal(lead.startsWith(`Move ${steps.length - left + 1} of`), !detour);
}

/** What `checkWhatIsSolved` and `checkAdvice` are for tiles. */
function checkBlocks(state, seen) {
  const [puzzle, progress, { lead, marks = [] }] = [puzzleOf(state), progressOf(state), messageOf(state)];
  const { solve, coach, best, review, astar } = searchesOf(state);
  assert.equal(astar, undefined);
  if (!puzzle.position) return assert.deepEqual([solve, coach, best, review].filter(Boolean), []);
  const [own, metric] = [blocks.read({ ...state.work, goal: state.work.goal.trim() || "standard", pieces: state.work.kind }), state.work.metric || "piece"];
  const cells = blocks.replay(own, own.cells, puzzle.played);
  assert.ok(state.work.played.startsWith(puzzle.played));
  assert.deepEqual([puzzle.cells, puzzle.isSolved, puzzle.count], [cells, Boolean(own.wanted) && blocks.matches(cells, own.wanted), blocks.cost(puzzle.played, metric)]);
  for (const [search, board] of [[solve, cells], [coach, cells], [best, cells], [review, own.cells]].filter(([it]) => it)) {
    const asked = blocks.read(search.body);
    const after = blocks.replay(asked, asked.cells, search === coach ? (search.body.moves ?? "") : "");
    assert.deepEqual([after, asked.wanted, asked.pieces, search.body.metric ?? "piece"], [board, own.wanted, own.pieces, metric]);
  }
  for (const { cell, label, moves } of marks) assert.ok(cells.indexOf(label) === cell && blocks.replay(own, cells, moves) && blocks.cost(moves, metric) === 1);
  if (!progress?.next) return;
  const { rest, left, isExact, made, steps, detour } = progress;
  assert.ok(blocks.matches(blocks.replay(own, cells, rest), own.wanted), "the plan does not solve the board that is shown");
  assert.equal(left, blocks.cost(rest, metric));
  if (isExact) assert.equal(left, blocks.cost(blocks.shortest(own, cells, metric), metric));
  if (!detour) assert.equal(made + left, steps.length);
  if (!lead) return;
  seen.add(`${lead.split(" ")[0]} for blocks`);
  // The arrow of the move that is named makes that very move.
  const [[label, way]] = blocks.steps(rest);
  if (state.picked === null) assert.deepEqual(puzzleOf(next(state, "nudge", way)).cells, blocks.replay(own, cells, `${label}:${way}`));
}

/** A move that a person makes is legal, and a brush leaves no board that the solver would refuse, but for a car of one cell. */
function checkHandiwork(before, state, name) {
  const [old, { labels, cells, played, position, kind }] = [puzzleOf(before), puzzleOf(state)];
  if (state.work === before.work) return;
  if (["nudge", "tapPiece", "dragPiece"].includes(name)) assert.deepEqual([labels, played], [old.labels, state.work.played]);
  const isWhole = kind === "blocks" || cells.every((label) => !/\w/.test(label) || cells.indexOf(label) < cells.lastIndexOf(label));
  if (name.endsWith("Brush") && old.position && !position && isWhole && !before.gesture) blocks.read({ ...state.work, pieces: kind });
}

function checkLesson(before, state, name) {
  if (/Lesson$|^(useExample|seekStep|stepBy)$/.test(name) && name !== "openLesson") assert.equal(state.work, before.work, "a lesson has changed the work");
  const lesson = lessonOf(state);
  if (!lesson) return;
  assert.ok(lesson.step >= 0 && lesson.step <= (lesson.last ?? Infinity));
  const { cells, goalCells } = puzzleOf(state);
  for (const { body } of state.lesson.example ? [] : Object.values(lesson.searches)) assert.deepEqual([read(body).cells, read(body).wanted], [cells, goalCells]);
  if (lesson.searches.generation) assert.equal(lesson.searches.generation.body.generation, Math.floor(lesson.step / 6));
}

function checkReading(before, state, name) {
  const { photo, picture, board } = state.work;
  if (name === "solveReading" && board !== before.work.board) assert.equal(puzzleOf(state).status, "solvable");
  if (screenOf(state) === "check") {
    const { labels, homes } = photo.reading;
    assert.deepEqual([homes.toSorted((one, other) => one - other), labels.filter((label) => label === "0").length], [[...Array(photo.width * photo.height).keys()], 1]);
    assert.doesNotMatch(messageOf(state).text, /No moves|solvable|be solved/);
  }
  const { labels, ownGoal, width, height } = puzzleOf(state);
  if (!picture?.isCopied) return;
  const { kind, homes, labels: read } = picture.photo.reading;
  const goal = ownGoal?.split(/[ /]/);
  assert.deepEqual([width, height, labels.indexOf("0")], [picture.photo.width, picture.photo.height, read.indexOf("0")]);
  if (kind === "numbers") assert.deepEqual(labels, read);
  else if (goal || name === "solveReading") assert.deepEqual(homes.map((home) => goal?.[home] ?? String((home + 1) % homes.length)), labels);
}

function checkAddress(state) {
  const opened = next({ ...INITIAL, outcomes: state.outcomes }, "open", new URL(addressOf(state), "http://localhost/").hash);
  const shown = (it) => [it.door, it.work.board, lessonOf(it), ...["cells", "goal", "goalCells", "metric", "played", "size", "kind"].map((name) => puzzleOf(it)[name])];
  if (!opened.wish && !opened.serial) assert.deepEqual([...shown(opened), opened.work.isFollowing], [...shown(state), state.work.isFollowing]);
  else assert.ok(puzzleOf(state).isEmpty);
}

/**
 * Whether `kept` holds all that a person entered in `work`. A longer text holds a shorter, and a solution holds its own steps.
 * One Undo takes back a whole spell of typing, and so may bring moves that the text in between did not have.
 */
function holds(kept, work, name) {
  const same = (field) => JSON.stringify(kept[field]) === JSON.stringify(work[field]);
  const hasText = (field) => same(field) || (name === "type" && kept[field].startsWith(work[field]));
  const isDisposable = work.isRandom || !/[^.?/\s]/.test(work.board.split("->")[0]);
  const hasMoves = same("played") || (name === "type" && !work.played) || ["seek", "forward", "backward", "tick", "playOrPause"].includes(name);
  // A scan adds to a photo only what the scanner has found, and one Undo takes back a whole drag.
  const isUnread = work.photo && !work.photo.reading && kept.photo?.image === work.photo.image;
  const hasPhoto = same("photo") || (isUnread && (name === "moveCorner" || (kept.photo.original === work.photo.original && kept.photo.isMarked === work.photo.isMarked)));
  // A text that is known as another kind of puzzle drops the goal that was chosen for the board before it.
  const hasGoal = hasText("goal") || (name === "answered" && !same("kind"));
  return (isDisposable || hasText("board")) && hasMoves && hasGoal && same("metric") && hasPhoto;
}

function checkNothingIsLost(before, state, name) {
  // One Undo takes back a whole drag.
  if (before.gesture.startsWith("dragging") && state.gesture === before.gesture) return assert.equal(state.past, before.past);
  const back = next(state, name === "undo" ? "redo" : "undo");
  const reachable = [state, back, next(back, "undo")].map(({ work }) => work);
  assert.ok(reachable.some((kept) => holds(kept, before.work, name)), "work is lost");
  if (name !== "undo") assert.ok(before.past.every((work, index) => work === state.past[index]), "a step of Undo is lost");
}

test(`${SEEDS * ACTIONS_EACH} random actions keep the page true to itself`, (context) => {
  const [seen, counts] = [new Set(), { late: 0, failed: 0, answered: 0, solvable: 0 }];
  for (let seed = 1; seed <= SEEDS; seed++) {
    const [choose, visited, underWay] = [chooser(seed * 7919), [seed > TILE_SEEDS ? BLOCK_LINKS[seed % 4] : "#size=3x2&view=play"], new Map()];
    let state = next(INITIAL, "open", visited[0]);
    const apply = (name, ...rest) => {
      const before = state;
      state = next(state, name, ...rest);
      try {
        for (const check of puzzleOf(state).isRigid ? [checkBlocks] : [checkWhatIsSolved, checkAdvice]) check(state, seen);
        checkHandiwork(before, state, name);
        checkLesson(before, state, name);
        checkReading(before, state, name);
        checkAddress(state);
        checkNothingIsLost(before, state, name);
      } catch (error) {
        assert.fail(`${error.stack}\nseed ${seed}: ${name} ${JSON.stringify(rest)}\nfrom ${JSON.stringify(before.work)}\nto ${JSON.stringify(state.work)}`);
      }
      for (const [key, search] of running(state)) underWay.set(key, search);
      seen.add(name).add(screenOf(state));
    };
    for (let count = 0; count < ACTIONS_EACH; count++) {
      const options = Object.entries({ ...repertoire(state, choose, visited), ...(seed > TILE_SEEDS && repertoireOfBlocks(state, choose)) });
      apply(...choose(options.flatMap(([name, [weight, ...rest]]) => Array(weight).fill([name, ...rest]))));
      visited.push(addressOf(state));
      counts.solvable += puzzleOf(state).status === "solvable";
      // Searches end in any order, and also after the page has lost interest in them.
      while (underWay.size > 0 && choose([true, true, true, false])) {
        const [[key, search], fails] = [choose([...underWay]), choose([...Array(12).keys()]) === 0];
        counts[fails ? "failed" : running(state).has(key) ? "answered" : "late"] += 1;
        underWay.delete(key);
        apply("answered", key, fails ? { reason: "the server does not answer" } : outcomeOf(search, choose));
      }
      if (count % 100 === 99) {
        const reloaded = JSON.parse(JSON.stringify(saved(state)));
        assert.ok(isWhole(reloaded), "a reload would drop this state");
        assert.equal(JSON.stringify([reloaded.work, reloaded.past]), JSON.stringify([state.work, state.past]));
        state = reloaded;
        apply("open", addressOf(state));
      }
    }
  }
  context.diagnostic(JSON.stringify(counts));
  assert.deepEqual([...Object.keys(ACTIONS), "Hint", "Move", "You", "Hint for blocks", "Move for blocks", "You for blocks", "piece", "check", "crop", "lesson"].filter((name) => !seen.has(name)), []);
  assert.ok(Object.values(counts).every((count) => count > 200));
});

test("a saved state is not whole if a field is missing or of another type", () => {
  const lacking = (object) => Object.keys(object).map((name) => ({ ...object, [name]: undefined }));
  const damaged = [
    null,
    { ...INITIAL, outcomes: null },
    { ...INITIAL, past: {} },
    ...lacking(INITIAL),
    ...lacking(INITIAL.settings).map((settings) => ({ ...INITIAL, settings })),
    ...lacking(INITIAL.work).flatMap((work) => [{ ...INITIAL, work }, { ...INITIAL, past: [work] }]),
  ];
  assert.deepEqual([INITIAL, ...damaged].filter(isWhole), [INITIAL]);
});
