// The static site's speed on Klotski in Chromium, and the npm package's in Node.js beside the program's.
//
//   web/build && web/install && cargo build --release
//   node bench/web.mjs [4x4 BOARDS] [7x7 BOARDS] [PROGRAM]
//
// With 0 boards of each size, it times only Klotski and needs no program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

const [count = "100", large = "3", program = "target/release/tilewise"] = process.argv.slice(2);

/** @type {(...words: string[]) => string[]} */
const run = (...words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe" }).trim().split("\n");

/** @type {(size: string, count: string) => string[]} */
const boards = (size, count) => (count === "0" ? [] : run("scramble", "--size", size, "--count", count, "--seed", "1"));

/** @param {number[]} times */
function summary(times) {
  const sorted = [...times].sort((a, b) => a - b);
  const [median, most, all] = [sorted[sorted.length >> 1], sorted[sorted.length - 1], times.reduce((a, b) => a + b)];
  return `median ${median.toFixed(3)} s, first ${times[0].toFixed(3)} s, longest ${most.toFixed(2)} s, all ${all.toFixed(1)} s`;
}

/**
 * Runs in the page. After a tiny board has loaded the module, it gives the milliseconds from each request to its answer.
 * @param {string} backend The address of the site's way to its solver.
 */
async function timeKlotski(backend) {
  const [{ send }, { signal }, times] = [await import(backend), new AbortController(), /** @type {number[]} */ ([])];
  await send("board", { board: "1 2/0 3" }, signal);
  while (times.length < 10) {
    const start = performance.now();
    const { reply } = await send("solve", { board: "ABBC/ABBC/DEEF/DGHF/I..J" }, signal);
    times.push(performance.now() - start);
    if (reply.cost !== 81 || !reply.optimal) throw new Error(JSON.stringify(reply));
  }
  return times;
}

const { files, launchChromium } = await import(new URL("../web/tests/hosts.js", import.meta.url).href);
const [site, browser] = await Promise.all([files(), launchChromium()]);
/** @type {number[][]} */
const visits = [];
while (visits.length < 9) {
  // A new profile has no compiled code from the visit before. The copying of the site for use offline is no part of the time.
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(site.address);
  const main = new URL(await page.getAttribute("script[type=module]", "src"), site.address);
  await page.locator("#download").waitFor({ state: "hidden" });
  visits.push(await page.evaluate(timeKlotski, new URL("backend.js", main).href));
  await page.close();
}
await Promise.all([browser.close(), site.close()]);
for (const [name, times] of Object.entries({ "the first call": visits.map(([first]) => first), "the next nine": visits.flatMap((all) => all.slice(1)) })) {
  const [least, median, most] = [0, times.length >> 1, times.length - 1].map((rank) => times.sort((a, b) => a - b)[rank].toFixed(1));
  console.log(`The classic Klotski in ${visits.length} new profiles of Chromium, ${name}: median ${median} ms, from ${least} to ${most}`);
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

const times = [];
for (const board of boards("4x4", count)) {
  const [{ optimal }, seconds] = await timed(board);
  assert.ok(optimal, board);
  times.push(seconds);
}
if (times.length > 0) console.log(`${count} random 4x4 boards from a cold start, all proven: ${summary(times)}`);

for (const board of boards("7x7", large)) {
  const native = JSON.parse(run("solve", board, "--threads", "1", "--json")[0]);
  const [{ moves }, seconds] = await timed(board);
  assert.equal(moves, native.moves);
  console.log(`7x7, the same ${native.length} moves: ${seconds.toFixed(2)} s, ${(seconds / native.seconds).toFixed(2)} x the program on one thread`);
}
