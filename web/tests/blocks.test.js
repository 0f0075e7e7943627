// Blocks and cars on the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { LAYOUTS } from "../../crates/tilewise-cli/page/state/layouts.js";
import { PROGRAM } from "./hosts.js";
import { choose, control, door, enter, eventually, inSight, keys, open, PHONE, press, ready, says, unfold, visit } from "./visit.js";

const KLOTSKI = "ABBC/ABBC/DEEF/DGHF/I..J";
const RUSH = "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332";

/** The board as the eye reads it, from the shape that is painted on the middle of each cell. */
const painted = (page) =>
  page.locator("#board").evaluate((board) => {
    const cells = [...board.querySelectorAll(".tile")].map((tile) => {
      const { x, y, width } = tile.getBoundingClientRect();
      const middle = new DOMPoint(x + width / 2, y + width / 2);
      const path = [...board.querySelectorAll(".block path")].find((it) => it.isPointInFill(middle.matrixTransform(it.getScreenCTM().inverse())));
      return (x < board.getBoundingClientRect().x + width / 2 ? "/" : "") + (path?.closest(".block").textContent[0] ?? (tile.matches(".wall") ? "=" : "."));
    });
    return cells.join("").slice(1);
  });

const shows = (page, board) => eventually(() => painted(page), board);

const cell = (page, number) => page.locator(`#cell-${number}`);

async function middles(page, cells) {
  await page.evaluate(() => scrollTo(0, 0));
  const boxes = await Promise.all(cells.map((number) => cell(page, number).boundingBox()));
  return boxes.map(({ x, y, width }) => ({ x: x + width / 2, y: y + width / 2 }));
}

async function drag(page, ...cells) {
  const [first, ...rest] = await middles(page, cells);
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 2 });
  await page.mouse.up();
}

async function swipe(page, ...cells) {
  const [points, session] = await Promise.all([middles(page, cells), page.context().newCDPSession(page)]);
  for (const [index, point] of points.entries()) await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [point] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

/** Follows the open solution to its end, and has the program verify the moves that the page named. */
async function follow(page, count, ...options) {
  await says(page, "#verdict", `${count} moves, proven shortest.`);
  const [start, moves] = [await painted(page), []];
  for (let number = 1; number <= count; number++) {
    const [, label, legs] = new RegExp(`^Move ${number} of ${count} Slide (\\w) (.*)$`).exec(await page.textContent("#message"));
    moves.push(`${label}:${legs.split(", ").map((leg) => leg[0].repeat(leg.split(" ")[1] ?? 1)).join("")}`);
    await keys(page, "n");
  }
  await says(page, "#message", `Solved in ${count} moves.`);
  assert.match(execFileSync(PROGRAM, ["verify", start, moves.join(" "), ...options], { encoding: "utf8" }), new RegExp(`^solved .* ${count}\\n`));
}

test("each layout takes as many moves as its name says", () => {
  for (const { kind, name, fields } of LAYOUTS) {
    const { cost, optimal } = JSON.parse(execFileSync(PROGRAM, ["solve", fields.board, "--pieces", kind, "--json"], { encoding: "utf8" }));
    assert.ok(optimal && name.endsWith(`, ${cost} moves`), `${name}: ${cost}`);
  }
});

visit("Klotski is drawn by finger, and followed to its end", PHONE, async (page) => {
  await door(page, "Klotski");
  for (const piece of [[0, 4], [1, 2, 6, 5], [3, 7], [8, 12], [9, 10], [11, 15], [13], [14], [16], [19]]) {
    await (piece.length > 1 ? swipe(page, ...piece) : cell(page, piece[0]).tap());
  }
  await shows(page, KLOTSKI);
  await ready(page);
  await inSight(page, "#board", control(page, "Solve"));
  await press(page, "Solve");
  await says(page, "#verdict", /^81 moves/);
  await inSight(page, "#board", control(page, "Next move"));
  await follow(page, 81);
  assert.match(await painted(page), /.BB.\/.BB.$/);
});

visit("cars and a wall are drawn by mouse, and followed to the end", {}, async (page) => {
  await door(page, "Rush Hour");
  await drag(page, 12, 13);
  await drag(page, 2, 9, 14);
  for (const number of [31, 32, 32]) await cell(page, number).click();
  await drag(page, 31, 26);
  await press(page, "Wall");
  await cell(page, 28).click();
  await shows(page, "..B.../..B.../AAB.../....../..CC=./......");
  await press(page, "Solve");
  await follow(page, 3, "--pieces", "cars");
});

visit("pasted boards are recognised under any kind, and a text is read again as the kind that is chosen", { hash: "#view=solve&goal=snail" }, async (page) => {
  const kind = (name) => eventually(() => control(page, name).getAttribute("aria-pressed"), "true");
  await enter(page, KLOTSKI.replaceAll("/", "\n"));
  await shows(page, KLOTSKI);
  await enter(page, RUSH);
  await kind("Rush Hour");
  await shows(page, "IBB=../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM");
  await press(page, "Solve");
  await follow(page, 60, "--pieces", "cars");
  await press(page, "Close");
  await enter(page, KLOTSKI);
  await kind("Klotski");
  await enter(page, "1 2 3/0 4 6/7 5 8");
  await kind("Tile puzzle");
  await enter(page, "AA../AAB./..B.");
  await says(page, "#message", /choose Klotski or Rush Hour/);
  await press(page, "Klotski");
  await shows(page, "AA../AAB./..B.");
  await enter(page, "<b>../<i>..");
  await says(page, "#message", /</);
  assert.equal(await page.locator("#page :is(b, i)").count(), 0);
});

visit("a shape and its goal are set by keys alone", { hash: "#size=3x3&pieces=blocks&view=solve", only: "serve" }, async (page) => {
  await page.focus("#board");
  await keys(page, "Enter Enter ArrowRight Enter ArrowDown Enter Enter");
  await shows(page, "AA./.A./...");
  await says(page, "#message", /no single 2x2 block.*press Goal/);
  await press(page, "Goal");
  await page.focus("#board");
  await keys(page, "Enter Enter");
  await page.getByRole("button", { name: "empty, goal of A, row 3, column 3" }).waitFor();
  await door(page, "Play");
  await keys(page, "ArrowRight ArrowDown");
  await says(page, "#message", "Solved in 1 move.");
});

visit("pieces slide by finger, tap and key, the count follows the metric, and a link reopens the game", { ...PHONE, hash: "#pieces=blocks&view=play" }, async (page) => {
  await shows(page, KLOTSKI);
  await swipe(page, 13, 17, 18);
  await shows(page, "ABBC/ABBC/DEEF/D.HF/I.GJ");
  await says(page, "#played", "1 move");
  await press(page, "Undo");
  await shows(page, KLOTSKI);
  await cell(page, 5).tap();
  await says(page, "#notice", "B has no room to move.");
  await cell(page, 14).tap();
  await cell(page, 17).tap();
  await keys(page, "Enter ArrowRight");
  await shows(page, "ABBC/ABBC/DEEF/D.GF/IH.J");
  await unfold(page);
  for (const [metric, count] of [["Straight slides", 3], ["Moves", 2], ["Cells", 3]]) {
    await press(page, metric);
    await says(page, "#played", `${count} moves`);
  }
  await eventually(() => page.url(), /metric=single&pieces=blocks&played=H:dl,G:r$/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await shows(other, "ABBC/ABBC/DEEF/D.GF/IH.J");
  await says(other, "#played", "3 moves");
  await open(other, `#board=${KLOTSKI}&metric=single&show=solution`);
  await says(other, "#verdict", "116 moves, proven shortest.");
});

visit("hints lead to the goal of a scramble, also after a wrong move", { hash: "#pieces=cars&view=play" }, async (page) => {
  await choose(page, "Layout", { label: "Medium, 18 moves" });
  await press(page, "Scramble");
  await ready(page);
  await press(page, "Moves left");
  await says(page, "#message", "Exactly 10 moves left, with best play.");
  await page.focus("#board");
  await keys(page, "Enter ArrowLeft ArrowUp ArrowDown");
  for (let count = 0; !(await page.textContent("#message")).startsWith("Solved"); count++) {
    assert.ok(count < 14);
    await keys(page, "h");
    await says(page, "#message", /^Hint/);
    const [, label] = /Slide (\w)/.exec(await page.textContent("#message"));
    await page.getByRole("button", { name: new RegExp(`^${label}, `) }).first().click();
  }
});

visit("Best moves and Review name pieces, and Review tells when a move should have gone on", { hash: "#board=AAB./..B./....&pieces=cars&goal=??AA/????/????" }, async (page) => {
  await press(page, "Best moves");
  await says(page, "#message", "Best: begin by sliding B down. One solution has the least length, 2 moves.");
  await open(page, "#board=AA.B/...B/..../....&pieces=blocks&goal=??AA/????/????/????&played=B:l,A:d");
  await press(page, "Review");
  await says(page, "#mistakes", /^Move 2: sliding piece A down lost \d moves?; going on with move 1 by sliding piece B (down|right) was better/);
  await press(page, "Go there");
  await shows(page, "AAB./..B./..../....");
});

visit("a goal and a way to count that were chosen for tiles do not hold blocks back", { hash: "#goal=1,2,3/8,0,4/7,5,6&size=3x3&metric=multi&view=solve" }, async (page) => {
  await enter(page, "AA../AAB./..B.");
  await says(page, "#message", /choose Klotski or Rush Hour/);
  await press(page, "Klotski");
  await says(page, "#message", "The board is 4x3 but the goal is 3x3.");
  await unfold(page);
  await press(page, "Use the usual goal");
  await says(page, "#message", /^Drag over empty cells/);
  await open(page, "#board=1,2,3/0,4,6/7,5,8&metric=multi");
  await press(page, "Klotski");
  await press(page, "Solve");
  await says(page, "#verdict", "81 moves, proven shortest.");
  await press(page, "Undo");
  await eventually(() => page.url(), /#board=1,2,3\/0,4,6\/7,5,8&metric=multi$/);
});

visit("the page says that a board has no solution, and that Learn is for tiles", { hash: "#board=AABB/....&pieces=cars", only: "serve" }, async (page) => {
  for (const name of ["Hint", "Best moves", "Solve"]) {
    await press(page, name);
    await says(page, "#message", /^No moves can solve this board/);
  }
  await door(page, "Learn");
  await says(page, "#message", /^Compare and the lessons are for tiles/);
  assert.equal(await control(page, "Compare").getAttribute("aria-disabled"), "true");
  await page.getByRole("button", { name: /^How A\* searches/ }).click();
  await press(page, "Use my board");
  await says(page, "#message", "The lessons are about tiles, and do not take blocks or cars.");
});
