// The page of `tilewise serve`, used as a person would use it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { visit } from "./visit.js";

/** @import { Page } from "playwright-core" */

const GOAL = "1 2 3/4 5 6/7 8 0";
/** The sample of the contest problem, whose shortest solution has 19 moves. */
const SAMPLE = "2 3 4/1 5 0/7 6 8";
const EASY = "#board=1,2,3/0,4,6/7,5,8";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 * Waits until `read` gives what is expected.
 * @param {() => Promise<string> | string} read
 * @param {string | RegExp} expected
 */
async function eventually(read, expected) {
  for (const deadline = Date.now() + 60_000; ; await sleep(25)) {
    const text = await read();
    if (typeof expected === "string" ? text === expected : expected.test(text)) return;
    assert.ok(Date.now() < deadline, `expected ${expected}, found ${text}`);
  }
}

/** @type {(page: Page, selector: string, expected: string | RegExp) => Promise<void>} */
const says = (page, selector, expected) => eventually(() => page.innerText(selector), expected);

/**
 * The board as the eye reads it, from where the tiles are on the screen.
 * @param {Page} page
 */
function seen(page) {
  return page.locator("#board .tile").evaluateAll((tiles) => {
    const placed = tiles.map((tile) => ({ box: tile.getBoundingClientRect(), text: tile.textContent }));
    placed.sort((a, b) => Math.round(a.box.y - b.box.y) || a.box.x - b.box.x);
    const between = (/** @type {number} */ i) => (placed[i].box.x < placed[i - 1].box.x ? "/" : " ");
    return placed.map(({ text }, i) => (i ? between(i) : "") + (text || 0)).join("");
  });
}

/** @type {(page: Page, board: string | RegExp) => Promise<void>} */
const shows = (page, board) => eventually(() => seen(page), board);

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, tile: number) => ReturnType<Page["locator"]>} */
const tile = (page, tile) => page.getByRole("button", { name: new RegExp(`^${tile}, row`) });

/** @type {(page: Page, text: string) => Promise<void>} */
async function enter(page, text) {
  await page.getByLabel("Type or paste a board").fill(text);
  await press(page, "Load");
}

/** @type {(page: Page, name: string) => Promise<void>} */
async function photograph(page, name) {
  const folder = process.env.SCREENSHOTS;
  await page.evaluate(() => scrollTo(0, 0));
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}

visit("enter a board, solve it, and step to the goal", {}, async (page) => {
  await photograph(page, "first");
  await enter(page, "2 3 4 1 5 x 7 6 8");
  await shows(page, SAMPLE);
  await press(page, "Solve");
  await says(page, "#verdict", "19 moves, proven shortest.");
  for (let move = 1; move <= 19; move++) {
    await says(page, "#message", new RegExp(`^Move ${move} of 19: slide`));
    await press(page, "Next move");
  }
  await shows(page, GOAL);
  await says(page, "#message", "Solved in 19 moves.");
  await press(page, "First move");
  await shows(page, SAMPLE);
  await page.getByLabel("Speed").selectOption("Fast");
  await press(page, "Play");
  await shows(page, GOAL);
});

visit("hints lead to the goal, also after a wrong move", { hash: EASY }, async (page) => {
  await press(page, "Hint");
  await says(page, "#message", "Hint: slide 4 left.");
  await tile(page, 1).click();
  await press(page, "Moves left");
  await says(page, "#message", "Exactly 4 moves left, with best play.");
  for (const [number, way] of /** @type {const} */ ([[1, "up"], [4, "left"], [5, "up"], [8, "left"]])) {
    await press(page, "Hint");
    await says(page, "#message", `Hint: slide ${number} ${way}.`);
    await tile(page, number).click();
  }
  await shows(page, GOAL);
});

visit("an unsolvable board is explained, and another goal may suit it", {}, async (page) => {
  await enter(page, "8 1 2/0 4 3/7 6 5");
  await says(page, "#message", /^Unsolvable.*standard goal.*parity.*\n.*the snail goal/);
  assert.ok(await page.getByRole("button", { name: "Solve", exact: true }).isDisabled());
  await photograph(page, "unsolvable");
  await page.getByRole("combobox", { name: "Goal" }).selectOption("Snail");
  await press(page, "Solve");
  await says(page, "#verdict", "5 moves, proven shortest.");
});

visit("a malformed board is named, and nothing is lost", { hash: EASY }, async (page) => {
  await enter(page, "1 2 3/4 5 6/7 7 0");
  await says(page, "#fault", /7 appears twice and tile 8 is missing/);
  assert.equal(await page.inputValue("#text"), "1 2 3/4 5 6/7 7 0");
  await shows(page, "1 2 3/0 4 6/7 5 8");
  await photograph(page, "malformed");
});

visit("a malformed address is named, as text", { hash: "#board=1,2/<i>,0" }, async (page) => {
  await says(page, "#message", /address cannot be opened/);
  assert.equal(await page.locator("#message *").count(), 0);
});

visit("the address holds the board, the goal and the moves", { hash: EASY }, async (page) => {
  await page.getByRole("combobox", { name: "Goal" }).selectOption("Your own");
  await page.getByLabel("Your goal").fill("1 2 3/4 6 8/7 5 0");
  await page.keyboard.press("Enter");
  await eventually(() => page.url(), /goal=1,2,3\/4,6,8\/7,5,0$/);
  await tile(page, 6).click();
  await eventually(() => page.url(), /played=rr$/);
  await page.reload();
  await shows(page, "1 2 3/4 6 0/7 5 8");
  await press(page, "Hint");
  await says(page, "#message", "Hint: slide 8 up.");
  await press(page, "Restart");
  await shows(page, "1 2 3/0 4 6/7 5 8");
  await page.getByLabel("Columns").selectOption("5");
  await shows(page, /^((\d+ ){4}\d+\/?){3}$/);
  await page.goBack();
  await shows(page, /^1 2 3\//);
});

visit("the keyboard alone arranges, plays and solves", { hash: EASY }, async (page) => {
  const keys = async (/** @type {string} */ names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  await keys("Tab Tab Tab Tab Enter Enter ArrowRight Space");
  await shows(page, "2 1 3/0 4 6/7 5 8");
  await keys("Tab Tab Enter");
  await says(page, "#message", /^Unsolvable/);
  await keys("Enter ArrowDown ArrowDown Enter ArrowUp ArrowUp Enter Enter ArrowDown ArrowDown Enter");
  await keys("ArrowUp ArrowUp Enter ArrowRight Enter Tab Tab Enter");
  await says(page, "#message", /^Slide the tiles/);
  await keys("ArrowLeft ArrowLeft u h");
  await says(page, "#message", "Hint: slide 5 up.");
  await keys("Tab Tab Tab Enter");
  await says(page, "#verdict", "2 moves, proven shortest.");
  await keys("ArrowUp ArrowLeft");
  await says(page, "#message", "Solved in 3 moves.");
});

visit("A* is compared with the genetic method", { colorScheme: "dark" }, async (page) => {
  await enter(page, SAMPLE);
  await shows(page, SAMPLE);
  await page.getByLabel("Genetic preset").selectOption("Classic");
  await press(page, "Compare");
  await says(page, "#results", /Answer\s+19 moves\s+(\d+ moves|stopped)\s+Shortest\s+proven/);
  assert.match((await page.getAttribute("#curve .best", "d")) ?? "", /^M[\d. ]+(L[\d. ]+)+$/);
  await page.getByRole("button", { name: "Follow" }).first().click();
  await says(page, "#message", /^Move 1 of 19/);
  await photograph(page, "compared");
});

visit("Stop abandons a search", { hash: "#board=0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1" }, async (page) => {
  await page.getByLabel("Genetic preset").selectOption("Classic");
  const abandoned = page.waitForEvent("requestfailed");
  await press(page, "Compare");
  await press(page, "Stop");
  assert.match((await abandoned).url(), /api\/solve$/);
  assert.ok(await page.locator("#comparing").isHidden());
});

visit("a phone plays by touch, and never scrolls sideways", { ...PHONE, hash: EASY }, async (page) => {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth);
  await tile(page, 6).tap();
  await shows(page, "1 2 3/4 6 0/7 5 8");
  await press(page, "Arrange");
  await tile(page, 1).tap();
  await tile(page, 8).tap();
  await shows(page, "8 2 3/4 6 0/7 5 1");
  await press(page, "Done");
  await says(page, "#message", /^Unsolvable/);
  await photograph(page, "phone-unsolvable");
  await enter(page, " 1  3 12  4\n 2  9 10  7\n _ 14  8 15\n 5  6 13 11");
  await shows(page, /^1 3 12 4/);
  await press(page, "Solve");
  await says(page, "#verdict", "28 moves, proven shortest.");
  await press(page, "Compare");
  await says(page, "#results", /Answer\s+28 moves\s+\d+ moves/);
  await photograph(page, "phone");
  assert.equal(await overflow(), PHONE.viewport.width);
  await page.getByLabel("Columns").selectOption("16");
  await shows(page, /^(\d+ ){15}\d+\//);
  assert.equal(await overflow(), PHONE.viewport.width);
});
