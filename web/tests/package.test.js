// The npm package, installed from its tarball into an empty project.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "vite";
import { draw } from "./drawing.js";
import { DIST, files, launchChromium, PROGRAM } from "./hosts.js";

const EASY = "1 2 3/0 4 6/7 5 8";
const KORF_1 = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

const project = mkdtempSync(join(tmpdir(), "tilewise-"));
after(() => rmSync(project, { recursive: true, force: true }));
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const write = (name, text) => writeFileSync(join(project, name), text);
const run = (program, words, more) => execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: "pipe", ...more }).trim();
const native = (...words) => run(PROGRAM, words, { env: { ...process.env, TILEWISE_CACHE: join(project, "native") } });
const node = (code, env) => run(process.execPath, ["--input-type=module", "-e", `import * as tilewise from "tilewise"; ${code}`], { env });

write("package.json", '{"type": "module"}');
run("npm", ["install", "--offline", "--no-audit", join(DIST, "tilewise.tgz")]);
write("all.js", 'export * from "tilewise";');
write("board.js", 'export * from "tilewise/board";');
delete process.env.TILEWISE_CACHE;
const tilewise = await import(pathToFileURL(join(project, "all.js")));
const { analyse, Coach, compare, grade, isSolvable, scan, scramble, shorten, solve, verify } = tilewise;
const { Board, ...besideBoard } = await import(pathToFileURL(join(project, "board.js")));

const without = (object, ...names) => Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));

test("it exports these names", () => {
  assert.deepEqual(Object.keys(tilewise), ["Coach", "TilewiseError", "analyse", "compare", "grade", "isSolvable", "scan", "scramble", "shorten", "solve", "verify"]);
  assert.deepEqual(besideBoard, { TilewiseError: tilewise.TilewiseError });
});

test("boards are text, rows or cells", async () => {
  const cells = [1, 2, 3, 0, 4, 6, 7, 5, 8];
  const boards = [EASY, "\ufeff1;2;3\r\n_;4;6\r\n7;5;8", cells, Uint8Array.from(cells), [[1, 2, 3], [null, 4, 6], [7, 5, 8]]];
  for (const { moves, optimal } of await Promise.all(boards.map((board) => solve(board)))) assert.deepEqual([moves, optimal], ["rdr", true]);
});

test("answers are the program's, with vectors and without", async () => {
  const board = (size) => native("scramble", "--size", size, "--seed", "7");
  const cases = [
    [KORF_1, { goal: "blank-first" }],
    [board("3x3"), { method: "astar", heuristic: "manhattan", notation: "numbers" }],
    [board("3x3"), { method: "genetic", preset: "classic", seed: 1, generations: 300 }],
    [board("4x4"), { method: "genetic", seed: 1 }],
    [board("4x3"), { metric: "multi" }],
    [board("7x7"), { effort: 0.1 }],
    [board("14x14"), { effort: 0.1 }],
    [board("30x30"), { effort: 0.1 }],
    ["0 R B/R = B", { goal: "R B B/R = 0" }],
    ["2 1/3 0", {}],
  ];
  for (const [board, options] of cases) {
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, `${value}`]);
    const expected = JSON.parse(attempt(() => native("solve", board, "--json", "--threads", "1", ...flags)));
    const steady = (report) => without(report, "seconds", "line", "generated", "expanded", "most_held", "reason");
    for (const noVectors of [false, true]) assert.deepEqual(steady(await solve(board, { ...options, noVectors })), steady(expected));
  }
  assert.equal(await scramble("5x4", { seed: 7 }), board("5x4"));
});

test("steps, ranges of distances and grades are the program's", async () => {
  for (const format of ["md", "csv", "html"]) {
    native("solve", EASY, "--method", "astar", "--undo-moves", "--steps", `key.${format}`);
    const { steps } = await solve(EASY, { method: "astar", undoMoves: true, steps: format === "md" || format });
    assert.equal(steps, readFileSync(join(project, `key.${format}`), "utf8"));
  }
  await assert.rejects(solve(EASY, { method: "astar", steps: "pdf" }), { code: "bad-option" });
  await assert.rejects(solve(EASY, { steps: true }), /steps does not apply/);

  const boards = await scramble("3x3", { distance: "4-5", count: 2, seed: 1 });
  assert.equal(boards.join("\n"), native("scramble", "--size", "3x3", "--distance", "4-5", "--count", "2", "--seed", "1"));
  write("boards.txt", boards.join("\n"));
  const key = native("solve", "boards.txt");
  write("z.txt", key);
  const expected = native("grade", "boards.txt", "z.txt", "--json").split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(await grade(boards, { "z.txt": key }), expected);
  const saved = `\ufeff${key.toUpperCase().replace(/.*/, "no solution")}`;
  const grades = await grade(boards.join("\n"), [saved, Buffer.from(key), new Uint8Array(4)]);
  assert.deepEqual(grades.filter(({ board }) => board === 1).map(({ file, verdict }) => [file, verdict]), [["answers[0]", "wrong"], ["answers[1]", "shortest"], ["answers[2]", "unreadable"]]);
  for (const mistyped of [["1 1/0 3", "1 2/0 3", "1 0/3 2"], [[[1, 1], [0, 3]], "1 2/0 3", "1 0/3 2"], "1 1/0 3\n1 2/0 3\nSecond part\n1 0/3 2"]) {
    assert.deepEqual((await grade(mistyped, "u\nr\nd")).map(({ verdict }) => verdict), ["unreadable", "shortest", "shortest"]);
  }
  await assert.rejects(grade(["1 1/0 3"], "r"), /boards\[0\]: /);
  await assert.rejects(grade(boards, [7]), { code: "bad-option" });
  await assert.rejects(grade(boards, key, { method: "bfs" }), /no option method/);
});

/** The output, whatever the exit code. */
function attempt(program) {
  try {
    return program();
  } catch ({ stdout }) {
    return stdout;
  }
}

test("the other functions", async () => {
  assert.deepEqual([await isSolvable(EASY), await isSolvable("2 1/3 0")], [true, false]);
  assert.deepEqual(await verify(EASY, [4, 5, 8]), { solved: true, length: 3, end: "1 2 3/4 5 6/7 8 0" });
  const { expanded, tree } = await solve("125340678", { goal: "blank-first", method: "bfs", moveOrder: "udlr", goalTest: "removed", tree: true });
  assert.deepEqual([expanded, tree.slice(0, 4)], [10, "<svg"]);
  assert.equal((await solve([1, 2, -1, 3])).moves, "r");
  assert.match((await verify(EASY, "l")).illegal, /1/);
  const { distance, best_moves, count, solutions } = await analyse("0 3/2 1", { solutions: "all" });
  assert.deepEqual([distance, best_moves, count, solutions], [6, "dr", 2, ["druldr", "rdlurd"]]);
  assert.deepEqual((await analyse(EASY, { moves: "rrldr" })).mistakes, [2]);
  assert.equal((await solve(await scramble({ size: 3, distance: 17 }))).length, 17);
});

test("shorten, compare and count answer as the program does", async () => {
  const { moves, optimal } = await shorten(EASY, "urdlurdlurddr", { notation: "blank" });
  assert.deepEqual([moves, optimal], ["rdr", true]);
  const lines = native("scramble", "--size", "3x3", "--distance", "12", "--count", "5", "--seed", "1");
  const boards = await scramble(3, { distance: 12, count: 5, seed: 1 });
  assert.deepEqual([boards, await scramble({ count: 0 }), (await scramble({ count: 1 })).length], [lines.split("\n"), [], 1]);
  const steady = (rows) => rows.map((row) => without(row, "seconds"));
  const printed = native("compare", ...boards, "--method", "bfs,astar:misplaced", "--move-order", "udlr", "--json");
  for (const given of [boards, lines, [...boards.map((board) => new Board(board)), "2 1/3 0"]]) {
    const rows = await compare(given, ["bfs", "astar:misplaced"], { moveOrder: "udlr" });
    assert.deepEqual(steady(rows), steady(printed.split("\n").map((line) => JSON.parse(line))));
  }
  assert.equal((await compare([EASY])).length, 6);
  await assert.rejects(compare([EASY, "1 1/2 0"]), /boards\[1\]/);
  await assert.rejects(compare(`${EASY}\n1 1 3/0 4 6/7 5 8`), /line 2/);
  await assert.rejects(compare(["2 1/3 0"]), /no solvable board/);
  await assert.rejects(compare([EASY], "bfs", { seed: 1 }), /seed applies only/);
  await assert.rejects(compare(new Board(EASY)), { name: "TilewiseError" });
  await assert.rejects(shorten(EASY, "l"), { code: "illegal-move" });
  await assert.rejects(shorten(EASY, "r", { optimal: true }), /no option optimal/);
  await assert.rejects(scramble(4, { count: 1e9 }), /up to 1250000 boards/);
});

test("a study has the rows of the program", async () => {
  const [boards, steady] = [[EASY, "4 1 3/7 2 6/0 5 8"], (row) => without(row, "seconds", "seconds_low", "seconds_high")];
  const printed = native("compare", ...boards, "--method", "genetic:classic", "--by", "distance", "--vary", "mutation-rate=0,0.2", "--runs", "3", "--json");
  const rounded = (rows) => JSON.stringify(rows.map(steady), (_, value) => (typeof value === "number" ? value.toFixed(5) : value));
  for (const vary of [{ mutationRate: [0, 0.2] }, "mutationRate=0,0.2"]) {
    const rows = await compare(boards, "genetic:classic", { by: "distance", vary, runs: 3 });
    assert.equal(rounded(rows), rounded(printed.split("\n").map((line) => JSON.parse(line))));
  }
  const limited = await compare(boards, "bfs", { vary: { timeLimit: [1.5, "2s"] } });
  assert.deepEqual(limited.map(({ setting }) => setting), ["time-limit=1.5", "time-limit=2s"]);
  await assert.rejects(compare(boards, "bfs", { runs: 3 }), /runs above 1 applies only/);
  await assert.rejects(compare(boards, "astar", { vary: { weight: 2 } }), /one option, with an array/);
});

test("a history has the rows of the program's file", async () => {
  const board = "8 6 7/2 5 4/3 0 1";
  const { history } = await solve(board, { method: "genetic", preset: "classic", seed: 1, generations: 20, history: true });
  attempt(() => native("solve", board, "--method", "genetic", "--preset", "classic", "--seed", "1", "--generations", "20", "--history", "run.csv"));
  const [columns, ...rows] = readFileSync(join(project, "run.csv"), "utf8").trim().split("\n").map((line) => line.split(","));
  assert.equal(history.length, rows.length);
  rows.forEach((row, index) => columns.forEach((name, column) => assert.ok(Math.abs(history[index][name] - row[column]) < 1e-3, name)));
  await assert.rejects(solve(board, { history: true }), /for the method genetic/);
});

test("every function takes a Board", async () => {
  const [board, goal] = [new Board([["a", "b"], [null, "c"]]), new Board([[null, "b"], ["a", "c"]])];
  assert.equal(board.slide((await solve(board)).moves).isSolved(), true);
  assert.deepEqual([await isSolvable(board), (await verify(board, "u", { goal })).solved], [true, true]);
  assert.deepEqual([(await analyse(board)).distance, (await shorten(board, "udr")).moves, await new Coach(board, { goal }).hint()], [1, "r", "u"]);
  assert.equal(new Board(await scramble({ goal, distance: 0 })).isSolved(goal), true);
});

test("a Board moves and is solved as the solver says", async () => {
  const named = ["standard", "blank-first", "snail", "rows", "columns", "fringe"];
  const homes = await Promise.all(["2x2", "4x3", "2x5", "1x4", "4x1"].flatMap((size) => named.map((goal) => scramble(size, { goal, distance: 0, seed: 1 }))));
  const cases = [
    ...[...new Set(homes)].map((text) => [text, named]),
    ...["1 2 3/4 = 6/7 8 0", "1 2 3/7 = 4/6 5 0", "0 = 1/2 3 4", "1 2/0 =", "1 1/2 0", "1 2/5 0", "1 2/0 0"].map((text) => [text, named]),
    ...["a b/c x", "A B/C _", "0 1/2 x", "0 1/2 -1", "1 2/3 b", "1 2 3 4/5 6 7 8/9 a b 0"].map((text) => [text, ["standard", "1 2/0 3", "0 1/-1 2"]]),
    ["0 1/2 -1", ["0 1/? ?", "? ?/2 ?", "0 ?/? -1"]],
    ["A B/C _", ["A ?/? x", "? b/? ?", "1 ?/? ?"]],
    ["1 2/3 0", ["1 ?/? x", "1 ?/? b", "0 ?/? -1"]],
    ["R X B/0 R 0", ["R X B/0 R 0", "r x b/_ _ r", "? X ?/? ? ?", "R ? ?/x ? ?", "R R R/? ? ?", "R X B/= R 0"]],
  ];
  const outcome = (call) => Promise.resolve().then(call).catch((error) => error.code ?? Promise.reject(error));
  for (const [text, goals] of cases) {
    const start = new Board(text);
    for (const goal of goals) {
      for (const move of ["", ...start.legalMoves()]) {
        const board = start.slide(move);
        const options = { goal, pieces: "tiles" };
        const expected = await outcome(async () => (await verify(start, move, options)).solved);
        assert.equal(await outcome(() => board.isSolved(goal)), expected, `${text} after "${move}" for ${goal}`);
        if (typeof expected === "boolean") assert.equal(`${board}`.replace(/.*:/, ""), (await verify(start, move, options)).end);
      }
    }
  }
});

test("a coach leads to the goal after any move", async () => {
  const coach = new Coach(EASY);
  await coach.play("ur");
  assert.deepEqual([await coach.movesLeft, await coach.undo(), await coach.movesLeft], [5, "r", 4]);
  await assert.rejects(coach.play("u"), { name: "TilewiseError" });
  for (let hint; (hint = await coach.hint()); ) await coach.play(hint);
  assert.deepEqual([await coach.board, await coach.optimal], ["1 2 3/4 5 6/7 8 0", true]);
  await assert.rejects(new Coach("2 1/3 0").hint(), { code: "parity" });
});

test("bad input is refused by name", async () => {
  await assert.rejects(solve("1 1/2 0"), { code: "repeated-tile" });
  await assert.rejects(solve([1, 2.5, 3, 0]), /2\.5 is not a tile/);
  await assert.rejects(solve(undefined), /text or an array/);
  await assert.rejects(solve(EASY, { time_limit: 1 }), /camel case/);
  await assert.rejects(solve(EASY, { timeLimit: NaN }), /timeLimit/);
  await assert.rejects(solve(EASY, { beamWidth: 3, method: "astar" }), /beamWidth/);
  await assert.rejects(solve(EASY, { threads: 2 }), /one thread/);
  await assert.rejects(verify(EASY, "r", { effort: 2 }), /no option effort/);
});

test("nothing is dropped or misread in silence", async () => {
  const goal = [[0, 1, 2], [3, 4, 5], [6, 7, -1]];
  assert.equal(await isSolvable([[0, 1, 2], [3, 4, 5], [7, 6, -1]], { goal }), false);
  assert.equal((await solve([[0, 1, 2], [3, 4, 5], [6, -1, 7]], { goal })).moves, "r");
  assert.equal((await solve([0, 1, null, 2], { goal: [0, 1, 2, null] })).moves, "r");
  assert.equal((await solve(await scramble({ size: 3 }, { distance: 2 }))).length, 2);
  for (const [call, code] of [
    [() => solve([0, 0, null, 2], { goal: [0, 0, 2, null] }), "repeated-tile"],
    [() => solve([1, 2, 3, 4, 0, 5]), "unclear-shape"],
    [() => solve(EASY, "astar"), "bad-option"],
    [() => scramble(3, { size: 4 }), "bad-option"],
    [() => scramble(3, { seed: 2 ** 60 }), "bad-option"],
    [() => scramble("3by"), "bad-option"],
    [() => scramble(4, { distance: 45, nodeLimit: 10 }), "node-limit"],
    [() => isSolvable(EASY, { notation: "tile" }), "bad-option"],
    [() => new Coach(EASY, { moves: "r" }).hint(), "bad-option"],
  ]) {
    await assert.rejects(call, (error) => error instanceof tilewise.TilewiseError && error.code === code, `${call}`);
  }
});

test("a coach outlives its signal", async () => {
  const controller = new AbortController();
  const coach = new Coach(EASY, { signal: controller.signal });
  await coach.hint();
  controller.abort();
  await coach.play("u");
  assert.equal(await coach.movesLeft, 4);
});

test("progress tells a cost from a length", async () => {
  let last;
  const onProgress = (progress) => (last = progress);
  const { length, cost } = await solve(await scramble(5, { seed: 1 }), { metric: "heavy", effort: 0.01, onProgress });
  assert.deepEqual([last.length, last.cost], [length, cost]);
});

test("a search reports progress, keeps a time limit, and can be cancelled", async () => {
  const [board, controller] = [await scramble(6, { seed: 1 }), new AbortController()];
  await assert.rejects(solve(board, { optimal: true, signal: controller.signal, onProgress: () => controller.abort() }), { name: "AbortError" });
  const { moves, optimal } = await solve(board, { timeLimit: "200ms" });
  assert.deepEqual([(await verify(board, moves)).solved, optimal], [true, false]);
});

test("a signal keeps the best answer so far", async () => {
  const [board, controller] = [await scramble(6, { seed: 1 }), new AbortController()];
  const onProgress = ({ length }) => length && controller.abort();
  const error = await solve(board, { optimal: true, signal: controller.signal, onProgress }).catch((thrown) => thrown);
  assert.deepEqual([error === controller.signal.reason, error.report.stopped_by], [true, "interrupted"]);
  assert.equal((await verify(board, error.report.moves)).solved, true);
  const later = await solve(board, { signal: controller.signal }).catch((thrown) => thrown);
  assert.deepEqual([later.name, later.report], ["AbortError", undefined]);
});

test("answers use the caller's own names for the tiles", async () => {
  for (const [board, hint, end] of [
    [[0, 1, 2, 3, 4, 5, 6, -1, 7], "7", "0 1 2/3 4 5/6 7 -1"],
    [[0, 1, 2, 3, 4, 5, 6, null, 7], "7", "0 1 2/3 4 5/6 7 -1"],
    ["a b/_ c", "c", "a b/c 0"],
  ]) {
    const coach = new Coach(board, { notation: "numbers" });
    assert.deepEqual([await coach.hint(), (await solve(board, { notation: "numbers" })).moves], [hint, hint]);
    await coach.play(hint);
    assert.deepEqual([await coach.board, await coach.hint(), await coach.undo()], [end, null, hint]);
  }
});

test("a coach does not wait for a hard proof, and follows a hint without a worker", async () => {
  const hard = new Coach("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
  assert.deepEqual([await hard.optimal, (await hard.movesLeft) < 120], [false, true]);
  const coach = new Coach(await scramble(100, { seed: 1 }));
  const before = await coach.movesLeft;
  // A worker's reply needs a turn of the event loop, which would also run this.
  let hasTurned = false;
  setImmediate(() => (hasTurned = true));
  for (let move = 0; move < 1000; move += 1) await coach.play(await coach.hint());
  assert.deepEqual([await coach.movesLeft, hasTurned], [before - 1000, false]);
});

test("a doubtful unit is refused with the spelling to use", async () => {
  await assert.rejects(solve(EASY, { memoryLimit: 512 }), /512MiB/);
  await assert.rejects(solve(EASY, { timeLimit: "2M" }), /2m for minutes/);
  assert.equal((await solve("1 2/0 3", { memoryLimit: 2 ** 20 })).moves, "r");
  assert.equal((await analyse(EASY, { moves: "rd" })).reaches_goal, false);
});

test("a script ends by itself, and keeps tables that the program reads", () => {
  const env = { TILEWISE_CACHE: join(project, "tables") };
  const code = `console.log((await tilewise.solve("${KORF_1}", { goal: "blank-first", method: "ida", heuristic: "pattern" })).length)`;
  assert.equal(node(code, env), "57");
  const written = () => readdirSync(env.TILEWISE_CACHE).map((name) => statSync(join(env.TILEWISE_CACHE, name)).mtimeMs);
  const first = written();
  assert.equal(node(code, env), "57");
  assert.deepEqual(written(), first);
  assert.match(run(PROGRAM, ["tables", "list"], { env }), /4x4/);
});

test("strict TypeScript accepts the record of the surface", () => {
  copyFileSync(here("surface.ts"), join(project, "surface.ts"));
  for (const [module, resolution] of [["nodenext", "nodenext"], ["es2022", "bundler"]]) {
    run(here("../node_modules/.bin/tsc"), ["surface.ts", "--strict", "--noEmit", "--target", "es2022", "--module", module, "--moduleResolution", resolution]);
  }
});

test("a scan is the program's, and is solved unless it is unsure", async () => {
  const browser = await launchChromium();
  const [page, pieces] = [await browser.newPage(), "4 1 3/7 2 6/5 0 8"];
  const drawings = [[EASY], ["1 2 3/0 4 6/7 8 5"], ["0 0/0 0"], [pieces, { isPicture: true, hasSky: true }], [pieces, { isPicture: "whole", hasSky: true }]];
  const [easy, odd, empty, picture, original] = await Promise.all(drawings.map((given) => draw(page, ...given))).finally(() => browser.close());
  write("easy.png", easy);
  const { corners, ...expected } = JSON.parse(native("scan", "easy.png", "--json"));
  const padded = new Uint8Array([0, ...easy, 0]);
  for (const image of [easy, new Blob([easy]), Uint8Array.from(easy).buffer, padded.subarray(1, -1)]) assert.deepEqual(without(await scan(image), "corners"), expected);
  for (const given of [corners, Float32Array.from(corners.flat())]) assert.equal((await solve(await scan(easy, { size: 3, corners: given }))).moves, "rdr");
  const found = await scan(picture, { original: new Blob([original]) });
  assert.deepEqual([found.kind, found.board, (await solve(found)).goal], ["picture", "4 1 3/7 1 6/5 0 8", "1 1 3/4 5 6/7 8 0"]);
  const guess = await scan(odd);
  assert.deepEqual([guess.status, guess.doubts.length > 0], ["unsure", true]);
  await assert.rejects(solve(guess), { code: "unclear-image", message: /unsure of the cells/ });
  assert.equal((await solve(await scan(odd, { goal: "snail" }))).goal, "1 2 3/8 0 4/7 6 5");
  assert.equal((await scan(easy, { goal: [[1, 2, 3], [8, 0, 4], [7, 6, 5]] })).status, "unsure");
  await assert.rejects(scan(empty), { name: "TilewiseError", code: "no-board" });
  await assert.rejects(scan(easy, { original: Buffer.from("GIF89a") }), /original: this is a GIF/);
  for (const given of [["easy.png"], [easy, { goal: "rows" }], [easy, { method: "astar" }], [easy, { corners: [1, 2] }], [easy, "3x3"]]) await assert.rejects(scan(...given), { code: "bad-option" });
  await assert.rejects(scan(easy, { signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.equal(node(`console.log((await tilewise.scan((await import("node:fs")).readFileSync("easy.png"))).board)`), EASY);
});

test("a bundled page solves, gets its best answer after a signal, and fetches the scanner only to scan", async () => {
  write("index.html", '<script type="module" src="main.js"></script>');
  const main = `import { scan, scramble, solve } from "tilewise";
    window.read = async (bytes) => (await scan(new Blob([Uint8Array.from(bytes)]))).board;
    const controller = new AbortController();
    const options = { optimal: true, signal: controller.signal, onProgress: ({ length }) => length && controller.abort() };
    const stopped = scramble(6, { seed: 1 }).then((board) => solve(board, options)).catch((error) => error.report?.stopped_by);
    Promise.all([solve("${EASY}").then(({ moves }) => moves, String), stopped]).then((texts) => (document.body.innerHTML = "<p>" + texts));`;
  write("main.js", main);
  await build({ root: project, base: "./", logLevel: "warn" });
  const [host, browser] = await Promise.all([files(project, "dist/"), launchChromium()]);
  try {
    const page = await browser.newPage();
    await page.goto(host.address);
    assert.equal(await page.innerText("p"), "rdr,interrupted");
    assert.deepEqual(host.asked.filter((path) => path.includes("scan")), []);
    assert.equal(await page.evaluate((bytes) => window.read(bytes), [...(await draw(page, EASY))]), EASY);
  } finally {
    await browser.close();
    host.close();
  }
});

test("blocks and cars are solved, scrambled and coached", async () => {
  const [klotski, rush] = ["ABBC/ABBC/DEEF/DGHF/I..J", "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332"];
  for (const [board, cost, slip] of [[klotski, 81, "G:d"], [rush, 60, "M:u"]]) {
    const report = await tilewise.solve(board);
    assert.deepEqual([report.cost, report.optimal, report.moves], [cost, true, native("solve", board)]);
    const [coach, played] = [new tilewise.Coach(board), [slip]];
    const start = await coach.board;
    await coach.play(slip);
    assert.equal(await coach.undo(), slip);
    assert.equal(await coach.board, start);
    await coach.play(slip);
    for (let hint; (hint = await coach.hint()); played.push(hint)) await coach.play(hint);
    const verdict = await tilewise.verify(board, played);
    assert.deepEqual([verdict.solved, verdict.end], [true, await coach.board]);
  }
  const rows = [["X", "X", "B", 0], [0, 0, "B", 0], [0, 0, 0, 0]];
  assert.equal((await tilewise.solve(rows, { pieces: "cars" })).moves, "B:d X:rr");
  assert.equal((await tilewise.solve(await tilewise.scramble({ board: klotski, distance: 40, seed: 1 }))).cost, 40);
});
