// The npm package's speed in Node.js, beside the program's.
//
//   web/build && cargo build --release
//   node bench/web.mjs [4x4 BOARDS] [7x7 BOARDS] [PROGRAM]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

const [count = "100", large = "3", program = "target/release/tilewise"] = process.argv.slice(2);

/** @type {(...words: string[]) => string[]} */
const run = (...words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe" }).trim().split("\n");

/** @type {(size: string, count: string) => string[]} */
const boards = (size, count) => run("scramble", "--size", size, "--count", count, "--seed", "1");

/** @param {number[]} times */
function summary(times) {
  const sorted = [...times].sort((a, b) => a - b);
  const [median, most, all] = [sorted[sorted.length >> 1], sorted[sorted.length - 1], times.reduce((a, b) => a + b)];
  return `median ${median.toFixed(3)} s, first ${times[0].toFixed(3)} s, longest ${most.toFixed(2)} s, all ${all.toFixed(1)} s`;
}

// Tables from an earlier run would make the start a warm one.
delete process.env.TILEWISE_CACHE;
/** @type {typeof import("../web/package/index.js")} */
const { solve } = await import(new URL("../target/web-build/package/node.js", import.meta.url).href);

/** @type {(...given: Parameters<typeof solve>) => Promise<[import("../web/package/index.js").Report, number]>} */
async function timed(...given) {
  const start = performance.now();
  return [await solve(...given), (performance.now() - start) / 1000];
}

// The first call loads the module.
await solve("1 2/0 3");
const klotski = [];
for (let run = 0; run < 10; run++) {
  const [{ cost }, seconds] = await timed("ABBC/ABBC/DEEF/DGHF/I..J");
  assert.equal(cost, 81);
  klotski.push(seconds);
}
console.log(`The classic Klotski, 10 times: ${summary(klotski)}`);

const times = [];
for (const board of boards("4x4", count)) {
  const [{ optimal }, seconds] = await timed(board);
  assert.ok(optimal, board);
  times.push(seconds);
}
console.log(`${count} random 4x4 boards from a cold start, all proven: ${summary(times)}`);

for (const board of boards("7x7", large)) {
  const native = JSON.parse(run("solve", board, "--threads", "1", "--json")[0]);
  const [{ moves }, seconds] = await timed(board);
  assert.equal(moves, native.moves);
  console.log(`7x7, the same ${native.length} moves: ${seconds.toFixed(2)} s, ${(seconds / native.seconds).toFixed(2)} x the program on one thread`);
}
