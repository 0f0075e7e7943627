// The lessons of Learn: what they show is what the command line writes, and their controls and links work.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PROGRAM } from "./hosts.js";
import { choose, control, door, eventually, HARDEST, inSight, keys, open, press, ready, SAMPLE, says, seen, shows, SMALL, visit } from "./visit.js";

/** A* meets ties and a repeat on it. */
const SHORT = "1 5 2/4 6 8/7 3 0";

const linkTo = (board, fields) => `#board=${board.replaceAll(" ", ",")}&view=learn&${fields}`;
const lesson = (page, title) => page.getByRole("button", { name: new RegExp(`^${title}`) }).click();
const texts = (page, selector) => page.locator(selector).allTextContents();

/** The rows of the CSV file that `solve` writes for this `flag`, each as an object. */
function written(flag, board, options) {
  const folder = mkdtempSync(join(tmpdir(), "tilewise-lesson-"));
  try {
    // A genetic run that gives up exits with 3, and still writes its history.
    spawnSync(PROGRAM, ["solve", board, ...options.split(" "), flag, join(folder, "rows.csv")], { stdio: "ignore" });
    const lines = readFileSync(join(folder, "rows.csv"), "utf8").trim().split(/\r?\n/);
    const [names, ...rows] = lines.map((line) => [...`,${line}`.matchAll(/,(?:"([^"]*)"|([^,]*))/g)].map(([, quoted, bare]) => quoted ?? bare));
    return rows.map((row) => Object.fromEntries(names.map((name, column) => [name, row[column]])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Reads the step on the screen and presses Next step, so many times. */
function readSteps(page, count) {
  return page.evaluate((steps) => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const text = (selector, within = document) => within.querySelector(selector)?.textContent;
    const card = (it) => ({ name: text(".above", it), board: it.querySelector(".mini").ariaLabel, costs: text(".below", it).replaceAll(" ", "") });
    return Array.from({ length: steps }, () => {
      all("#deck button").find((button) => button.textContent === "Next step").click();
      return {
        node: all(".taken .current, .answer .current").map(card)[0],
        why: text(".why span"),
        children: all(".children li").map((it) => ({ ...card(it), move: text(".origin", it)[4], outcome: text(".outcome", it) })),
        queue: all(".queue .captioned").map(card),
        sum: text(".estimate .sum"),
        notes: all(".estimate small").map((it) => it.textContent).join(""),
      };
    });
  }, count);
}

const total = (sum) => (sum.match(/\d+/g) ?? []).reduce((some, term) => some + Number(term), 0);

visit("the steps of each search are those of --steps, and h is the sum of its tiles' parts", {}, async (page) => {
  const fates = new Set();
  for (const [board, method, heuristic, goal = "standard"] of [
    [SHORT, "astar", "manhattan"],
    ["2 8 3/1 6 4/7 0 5", "astar", "misplaced", "snail"],
    ["3 2 1/6 5 4/7 8 0", "astar", "linear-conflict"],
    [SHORT, "ida", "linear-conflict"],
    ["B C F/A E 0/D G H", "greedy", "manhattan"],
    ["4 1 3/2 0 5", "dijkstra"],
    ["4 1 3/2 0 5", "bfs"],
  ]) {
    const rows = written("--steps", board, `--goal ${goal} --method ${method}${heuristic ? ` --heuristic ${heuristic}` : ""}`).slice(0, 40);
    await open(page, linkTo(board, `goal=${goal}&lesson=astar&method=${method}&heuristic=${heuristic ?? ""}`));
    await says(page, "#message", /^Before the first step/);
    const costs = (sum) => ({ greedy: `h=${sum.split(/[+=]/)[1]}`, dijkstra: `g=${sum.split("+")[0]}`, bfs: `g=${sum.split("+")[0]}` })[method] ?? sum;
    for (const [index, shown] of (await readSteps(page, rows.length)).entries()) {
      const row = rows[index];
      assert.deepEqual(shown.node, { name: row.node, board: row.board, costs: costs(`${row.g}+${row.h}=${row.f}`) });
      assert.equal(shown.why, row.why.replace(/ Answer: .*/, ""));
      const children = [...row.generated.matchAll(/(n\d+): (\w)[^[]*\[(.*?)\] (\S+), ([^;]*)/g)];
      assert.deepEqual(shown.children, children.map(([, name, move, board, sum, outcome]) => ({ name, move, board, costs: costs(sum), outcome })));
      shown.children.forEach(({ outcome }) => fates.add(outcome.split(/[: ]/)[0]));
      const waiting = method === "ida" || row.step === "end" ? [] : [...row.open.matchAll(/(n\d+) \((.*?)\)/g)].slice(0, 24);
      assert.deepEqual(shown.queue.map(({ name, costs }) => [name, costs]), waiting.map(([, name, sum]) => [name, costs(sum)]));
      if (heuristic) assert.deepEqual([total(shown.notes), total(shown.sum.split("=")[1])], [Number(row.h), Number(row.h)]);
    }
  }
  assert.deepEqual(["new", "dropped", "cut", "within", "the"].filter((fate) => !fates.has(fate)), []);
});

visit("the generations are those of --history, and each child is an individual of the next", {}, async (page) => {
  const genome = async () => (await texts(page, ".genes .code")).join("");
  for (const [board, fields, options] of [
    [SAMPLE, "seed=7", "--seed 7"],
    ["B C D/A E 0/G F H", "seed=3&population=9&elite=2&crossover=1&mutation=0.5&selection=tournament", "--seed 3 --population 9 --elite 2 --crossover-rate 1 --mutation-rate 0.5 --selection tournament"],
  ]) {
    const rows = written("--history", board, `--method genetic --preset classic ${options}`);
    const final = rows.length - 1;
    assert.ok(final > 1);
    for (const number of [0, 1, final]) {
      const [best, mean] = [Number(rows[number].best_fitness), Number(rows[number].mean_fitness)];
      await open(page, linkTo(board, `lesson=genetic&${fields}&step=${6 * number + 1}`));
      await says(page, "#message", new RegExp(`^Generation ${number} of ${final} .*[^…]$`));
      assert.equal(await page.textContent("#statistics"), `In generation ${number}, the best fitness is ${best} and the mean is ${mean.toFixed(1)}.`);
      const population = (await texts(page, ".fitness option")).map((text) => Number(text.split(" ").at(-1)));
      assert.equal(population[0], best);
      assert.ok(Math.abs(population.reduce((some, one) => some + one) / population.length - mean) < 0.01);
      assert.equal(total((await page.textContent(".fitness .sum")).split("=")[1]), best);
    }
    const { best_length } = rows[final];
    assert.match(await page.textContent(".ending"), best_length ? new RegExp(`the gap makes ${best_length} moves`) : /^The run gives up/);

    await open(page, linkTo(board, `lesson=genetic&${fields}&step=5`));
    const child = page.locator(".child:has(mark)").first();
    await eventually(() => child.textContent(), /with a fitness of/);
    const [bits, [, index]] = [await child.locator(".bits").last().textContent(), /becomes #(\d+)/.exec(await child.textContent())];
    await press(page, "Next step");
    await choose(page, "Look at an individual", index);
    assert.equal(await genome(), bits);
  }
});

visit("a lesson is stepped by keys, plays, and comes back by its link, a reload and Back", { ...SMALL, hash: linkTo(SHORT, "") }, async (page) => {
  await lesson(page, "How A\\*");
  await says(page, "#message", /^Before the first step/);
  await keys(page, "ArrowRight n ArrowRight p u");
  await says(page, "#message", /^Step 2 of 18 /);
  await press(page, "Skip to the next repeated board");
  await inSight(page, control(page, "Next step"));
  assert.match(await page.textContent(".twins"), /reached the same board/);
  await page.getByText("Change or compare").click();
  await choose(page, "Beside it", "Breadth first");
  await says(page, "#counts", /Expanded in all18\d{3}Made.*Answer10 moves10 moves/);
  await page.locator(".queue .captioned").first().click();
  const [address, shown] = [/lesson=astar&method=astar&heuristic=manhattan&method2=bfs.*&node=\d+&step=\d+$/, await page.textContent("#body")];
  await eventually(() => page.url(), address);
  await page.reload();
  await says(page, "#body", shown);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await says(tab, "#body", shown);
  await tab.close();
  await press(page, "Close");
  await shows(page, SHORT);
  await page.goBack();
  await says(page, "#body", shown);
  await open(page, linkTo(SHORT, "lesson=astar&step=15"));
  await choose(page, "Speed", "Fast");
  await press(page, "Play the steps");
  await says(page, "#message", "The end The goal is reached");
  await control(page, "Play the steps").waitFor();
});

visit("a board that a lesson cannot follow gives way to an example, and is kept", { hash: `${HARDEST}&view=learn`, only: "serve" }, async (page) => {
  const board = await seen(page);
  await lesson(page, "How A\\*");
  await says(page, "#source", /too deep to follow A\* to its end/);
  await press(page, "Last step");
  await says(page, ".ending", /after 1,000 steps.*gave up/);
  await press(page, "Use a short example");
  await says(page, "#message", /^Before the first step/);
  await press(page, "Last step");
  await says(page, ".answer", /10 moves, proven shortest/);
  await keys(page, "Escape");
  await shows(page, board);
  for (const [other, cause] of [["1 2 3/4 = 5/6 0 7", /without walls/], ["1 2 3/4 5 6/7 8 0", /already at its goal/], ["1 2 3 4 5 6/7 8 9 10 0 11", /up to 5 columns/], ["R A/0 T -> R A/T 0", /with none left out/]]) {
    await open(page, linkTo(other, "lesson=genetic"));
    await says(page, "#message", cause);
    await press(page, "Use a short example");
    await says(page, "#message", /^Generation 0 of/);
  }
});

visit("the parity test's two numbers give the solver's verdict", { hash: linkTo("1 2 3/4 5 6/8 7 0", "lesson=astar"), only: "static" }, async (page) => {
  await press(page, "Show the test");
  await says(page, "#message", /^Step 1 of 4/);
  const verdicts = new Set();
  for (const board of ["1 2 3/4 5 6/8 7 0", "8 1 2/0 4 3/7 6 5", "3 0 1 2/7 4 6 5"]) {
    for (const goal of ["standard", "blank-first", "snail"]) {
      await open(page, linkTo(board, `goal=${goal}&lesson=parity&step=3`));
      const agree = total(await page.textContent(".verdict h3")) % 2 === 0;
      await says(page, "#message", agree ? /it can be solved$/ : /it cannot be solved$/);
      verdicts.add(agree);
    }
  }
  assert.equal(verdicts.size, 2);
  await press(page, "Use a short example");
  await says(page, "#message", /^Step 1 of 4/);
  await press(page, "Last step");
  await says(page, "#message", /it cannot be solved$/);
});

visit("the lessons are downloaded with Learn, and a first scramble gives way to the example", { only: "serve" }, async (page) => {
  const hasLessons = () => page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("/lessons/")));
  await door(page, "Play");
  await ready(page);
  assert.equal(await hasLessons(), false);
  await door(page, "Learn");
  await eventually(hasLessons, true);
  await lesson(page, "How a genetic");
  await says(page, "#source", /^This is a short example/);
  await says(page, "#message", /^Generation 0 of/);
});
