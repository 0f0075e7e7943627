// The page, used as a person would use it.

import assert from "node:assert/strict";
import { choose, control, EASY, enter, eventually, focused, GOAL, HARDEST, keys, PHONE } from "./visit.js";
import { photograph, press, SAMPLE, says, seen, shows, tile, visit } from "./visit.js";

const LETTERS = "#board=B,C,F/A,E,0/D,G,H";

/** A finger, from the middle of an element. */
async function drag(page, element, across, down) {
  const [{ x, y, width, height }, session] = [await element.boundingBox(), await page.context().newCDPSession(page)];
  const at = (share) => [{ x: x + width / 2 + share * across, y: y + height / 2 + share * down }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1]) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

const isInSight = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top > -1 && bottom < innerHeight + 1;
  });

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
  for (const [number, way] of [[1, "up"], [4, "left"], [5, "up"], [8, "left"]]) {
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
  await choose(page, "Goal", "Snail");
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
  await choose(page, "Goal", "Your own");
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
  await choose(page, "Columns", "5");
  await shows(page, /^((\d+ ){4}\d+\/?){3}$/);
  await page.goBack();
  await shows(page, /^1 2 3\//);
});

visit("the keyboard alone arranges, plays and solves", { hash: EASY }, async (page) => {
  await keys(page, "Tab Tab Tab Tab Enter Enter ArrowRight Space");
  await shows(page, "2 1 3/0 4 6/7 5 8");
  await says(page, "#message", /it cannot be solved/);
  await keys(page, "Enter ArrowLeft Enter Tab Enter");
  await says(page, "#message", /^This board can be solved/);
  assert.equal(await focused(page), "arrange");
  await keys(page, "ArrowLeft ArrowLeft u h");
  await says(page, "#message", "Hint: slide 5 up.");
  await keys(page, "Tab Tab Tab Enter");
  await says(page, "#verdict", "2 moves, proven shortest.");
  await keys(page, "ArrowUp ArrowLeft");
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

visit("the server hears that a search is abandoned", { hash: HARDEST, only: "serve" }, async (page) => {
  await page.getByLabel("Genetic preset").selectOption("Classic");
  const abandoned = page.waitForEvent("requestfailed");
  await press(page, "Compare");
  await press(page, "Stop");
  assert.match((await abandoned).url(), /api\/solve$/);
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
  await choose(page, "Columns", "16");
  await shows(page, /^(\d+ ){15}\d+\//);
  assert.equal(await overflow(), PHONE.viewport.width);
});

visit("a solution outlasts a wrong move, Undo and a reload", { hash: EASY }, async (page) => {
  await press(page, "Solve");
  await press(page, "Next move");
  await tile(page, 2).click();
  await says(page, "#message", /^You have left the solution. Slide 2 up/);
  await eventually(() => page.url(), /played=ru$/);
  await page.reload();
  await says(page, "#verdict", "3 moves, proven shortest.");
  await press(page, "Undo");
  await says(page, "#message", "Move 2 of 3: slide 5 up.");
  await press(page, "Undo");
  await says(page, "#message", "Move 1 of 3: slide 4 left.");
  await tile(page, 1).click();
  await press(page, "Last move");
  await shows(page, GOAL);
});

visit("after the genetic answer, Solve and Moves left give the shortest", { hash: `#board=${SAMPLE.replaceAll(" ", ",")}` }, async (page) => {
  await press(page, "Compare");
  await says(page, "#results", /Answer\s+19 moves\s+\d+ moves/);
  await control(page, "Follow").last().click();
  await says(page, "#verdict", /not proven/);
  await press(page, "Moves left");
  await says(page, "#message", "Exactly 19 moves left, with best play.");
  await press(page, "Next move");
  assert.ok(await page.locator("#results").isVisible());
  await press(page, "Previous move");
  await press(page, "Solve");
  await says(page, "#verdict", "19 moves, proven shortest.");
  await tile(page, 4).click();
  assert.ok(await page.locator("#results").isHidden());
});

visit("a finger scrolls from the board, and swipes a row that one Undo takes back", { ...PHONE, hash: "#board=1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0" }, async (page) => {
  const start = await seen(page);
  await drag(page, tile(page, 13), 80, 5);
  await shows(page, /\/0 13 14 15$/);
  await press(page, "Undo");
  await shows(page, start);
  await drag(page, tile(page, 12), 0, -120);
  await eventually(() => page.evaluate(() => scrollY > 50), true);
  assert.equal(await seen(page), start);
});

visit("a typed goal is used by Load and by Enter", { hash: EASY }, async (page) => {
  await choose(page, "Goal", "Your own");
  await page.getByLabel("Your goal").fill("1 2 3/4 0 6/7 5 8");
  await enter(page, GOAL);
  await press(page, "Solve");
  await says(page, "#verdict", "2 moves, proven shortest.");
  await tile(page, 6).click();
  await page.getByLabel("Your goal").fill("1 2 0/4 5 3/7 8 6");
  await keys(page, "Enter");
  await eventually(() => page.url(), /#board=1,2,3\/4,5,0\/7,8,6&goal=1,2,0\/4,5,3\/7,8,6$/);
  await page.getByLabel("Your goal").fill("1 2/3 0");
  await keys(page, "Enter");
  await says(page, "#fault", /board is 3x3.*goal is 2x2|goal is 2x2.*board is 3x3/);
  assert.equal(await page.getByLabel("Your goal").inputValue(), "1 2/3 0");
});

visit("a scramble stays solvable when the goal changes, and a large goal can be read", PHONE, async (page) => {
  // On 4x4, no board can reach both of these.
  await choose(page, "Goal", "Blank first");
  await says(page, "#message", /here is one that can/);
  await choose(page, "Columns", "10");
  await shows(page, /^(\d+ ){9}\d+\//);
  await choose(page, "Rows", "10");
  await eventually(() => page.locator("#preview .tile").count(), 100);
  assert.ok((await page.locator("#preview .tile").last().boundingBox()).width > 28);
  await choose(page, "Goal", "Your own");
  assert.equal((await page.getByLabel("Your goal").inputValue()).split("\n").length, 10);
  await photograph(page, "phone-large");
});

visit("arranging can be cancelled, and keeps its work", { hash: EASY, permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
  await press(page, "Solve");
  await press(page, "Next move");
  await press(page, "Arrange");
  for (const number of [1, 2, 2, 3]) await tile(page, number).click();
  await says(page, "#message", /it can be solved/);
  await press(page, "Copy link");
  await eventually(() => page.evaluate(() => navigator.clipboard.readText()), /#board=3,1,2\/4,0,6\/7,5,8$/);
  await page.reload();
  await shows(page, "3 1 2/4 0 6/7 5 8");
  await choose(page, "Goal", "Snail");
  await says(page, "#message", /it cannot be solved/);
  await shows(page, "3 1 2/4 0 6/7 5 8");
  await press(page, "Cancel");
  await says(page, "#message", "Move 2 of 3: slide 5 up.");
});

visit("Hint joins a search that is running, and Stop says so", { hash: "#board=1,2,3,4,5,6/7,8,9,10,11,12/0,13,14,15,16,17", only: "serve" }, async (page) => {
  const asked = [];
  await page.route("**/api/solve", (route) => asked.push(route));
  await press(page, "Solve");
  await press(page, "Stop");
  await says(page, "#message", "The search is stopped.");
  assert.equal(await focused(page), "solve");
  await press(page, "Solve");
  await control(page, "Stop").waitFor();
  await press(page, "Hint");
  await asked[1].continue();
  await says(page, "#message", "Hint: slide 13 left.");
  assert.equal(asked.length, 2);
});

visit("a comparison can be stopped, and says what to do when A* gives up", { hash: HARDEST, only: "static" }, async (page) => {
  await choose(page, "Heuristic for A*", "Manhattan");
  await press(page, "Compare");
  await press(page, "Stop");
  await says(page, "#remarks", /is stopped/);
  await press(page, "Compare");
  await says(page, "#remarks", /Choose Pattern tables/);
});

visit("keys follow the solution from its controls", { hash: EASY }, async (page) => {
  await press(page, "Solve");
  await press(page, "Next move");
  await keys(page, "ArrowRight ArrowLeft ArrowLeft ArrowRight");
  await says(page, "#message", "Move 2 of 3: slide 5 up.");
  await page.locator("#seek").focus();
  await keys(page, "u");
  await says(page, "#message", "Move 1 of 3: slide 4 left.");
  await keys(page, "h");
  await says(page, "#message", "Hint: slide 4 left.");
  await page.evaluate(() => (location.hash = "board=1,2/0,3"));
  await shows(page, "1 2/0 3");
  assert.equal(await focused(page), "solve");
});

visit("errors are in sight on a phone, and name no flag", { ...PHONE, hash: EASY }, async (page) => {
  await enter(page, "1 2 3 4 5 6 7 8 9 10 11 0");
  await says(page, "#fault", /\w/);
  assert.ok(await isInSight(page, "#fault"));
  assert.doesNotMatch(await page.innerText("#fault"), /--/);
  await choose(page, "Columns", "2");
  await shows(page, /^\d \d\//);
  await page.locator("#compare").scrollIntoViewIfNeeded();
  await choose(page, "Scramble to", "30 moves");
  await says(page, "#message", /30/);
  assert.ok(await isInSight(page, "#message"));
  assert.doesNotMatch(await page.innerText("#message"), /--/);
});

for (const hash of ["#foo", "#board=1,1"]) {
  visit(`Back leaves an address that ends in ${hash}`, { hash }, async (page) => {
    await eventually(() => page.url(), /#board=.*\//);
    await page.goBack();
    assert.equal(page.url(), "about:blank");
  });
}

visit("all best moves are shown, and a game is reviewed", { hash: "#board=0,3/2,1", colorScheme: "dark" }, async (page) => {
  await press(page, "All best moves");
  await says(page, "#message", "Best: slide 2 up or 3 left. 2 solutions have the least length, 6 moves.");
  assert.equal(await page.locator("#board .marked").count(), 2);
  await enter(page, "1 2 3/0 4 6/7 5 8");
  await tile(page, 6).click();
  await press(page, "Review my game");
  await says(page, "#summary", "1 mistake in 2 moves. The shortest solution has 3 moves.");
  await says(page, "#mistakes", /^Move 2: 6 left lost 2 moves; 5 up was better/);
  await press(page, "Go there");
  await shows(page, "1 2 3/4 0 6/7 5 8");
  await photograph(page, "review");
});

visit("pushes count as one move", { hash: "#board=1,2,3/4,5,6/0,7,8" }, async (page) => {
  await page.getByText("More puzzles").click();
  await choose(page, "One move is", "Any tiles pushed at once");
  await eventually(() => page.url(), /metric=multi/);
  await press(page, "Solve");
  await says(page, "#message", "Move 1 of 1: slide 8 left.");
  await tile(page, 8).click();
  await says(page, "#message", "Solved in 1 move.");
  await choose(page, "One move is", "One tile");
  await says(page, "#message", "Solved in 2 moves.");
});

visit("a cell that is freed or walled up can be restored", { hash: "#board=1,1,2/2,0,1/2,1,2&goal=1,1,1/1,2,2/2,2,0", only: "serve" }, async (page) => {
  const twice = async (marked, restored) => {
    for (const expected of [marked, restored]) {
      await page.locator("#preview .tile").first().click();
      await eventually(() => page.url(), expected);
    }
  };
  await page.getByText("More puzzles").click();
  await choose(page, "Tap a cell of the goal to", "Allow any tile there");
  await twice(/goal=\?,1,1/, /goal=1,1,1/);
  await page.evaluate((hash) => (location.hash = hash), EASY);
  await shows(page, "1 2 3/0 4 6/7 5 8");
  await choose(page, "Tap a cell of the goal to", "Put a wall there");
  await twice(/board==.*goal==,2,3/, /#board=[\d,/]+$/);
  await choose(page, "Goal", "Each tile in its row");
  await says(page, "#goal-caption", /each row in any order/);
  assert.ok(await page.locator("#tool").isDisabled());
});

visit("a goal gets walls and free cells, and is reached", { ...PHONE, colorScheme: "dark" }, async (page) => {
  const cell = (label) => page.locator("#preview").getByRole("button", { name: new RegExp(`^${label}, row`) });
  await page.getByText("More puzzles").click();
  await choose(page, "Tap a cell of the goal to", "Put a wall there");
  await cell(6).tap();
  await shows(page, /^[^=]*\/\d+ = /);
  await choose(page, "Tap a cell of the goal to", "Allow any tile there");
  for (const number of [13, 14, 15]) {
    await cell(number).tap();
    await cell(number).waitFor({ state: "detached" });
  }
  await press(page, "Solve");
  await says(page, "#verdict", /^\d+ moves/);
  await photograph(page, "phone-walls");
  await press(page, "Last move");
  await shows(page, /^1 2 3 4\/5 = 7 8\/9 10 11 12\/\d+ \d+ \d+ 0$/);
  await says(page, "#message", /^Solved/);
  await page.reload();
  await says(page, "#message", /^Solved/);
});

visit("hints lead to the goal where nothing is proven", {}, async (page) => {
  await choose(page, "Columns", "6");
  await shows(page, /^(\d+ ){5}\d+\//);
  await press(page, "Hint");
  await says(page, "#message", /^Hint/);
  await page.locator("#board .movable:not(.marked)").first().click();
  await press(page, "Hint");
  await says(page, "#message", /^Hint/);
  await press(page, "Solve");
  await press(page, "Last move");
  await says(page, "#message", /^Solved/);
});

visit("letters outlast a scramble and a new goal, but not a new size", { hash: LETTERS }, async (page) => {
  const lettered = /^([A-H0][ /]?){9}$/;
  await choose(page, "Scramble to", "10 moves");
  await says(page, "#message", /press Arrange/);
  assert.match(await seen(page), lettered);
  assert.equal(await page.inputValue("#goal"), "standard");
  await press(page, "Solve");
  await says(page, "#verdict", "10 moves, proven shortest.");
  await choose(page, "Goal", "Snail");
  await says(page, "#message", /here is one that can/);
  assert.match(await seen(page), lettered);
  await choose(page, "Goal", "Each tile in its row");
  await eventually(() => page.url(), /goal=rows/);
  const before = page.url();
  await press(page, "Scramble");
  await eventually(() => page.url() !== before, true);
  assert.match(await seen(page), lettered);
  await choose(page, "Columns", "4");
  await shows(page, /^(\d+[ /]?){12}$/);
});

visit("a wall among letters gives way to a letter", { hash: LETTERS }, async (page) => {
  await page.getByText("More puzzles").click();
  await choose(page, "Tap a cell of the goal to", "Put a wall there");
  for (const expected of [/goal==,B,C/, /#board=[A-H0,/]+$/]) {
    await page.locator("#preview .tile").first().click();
    await eventually(() => page.url(), expected);
  }
});

visit("the refusals of a word puzzle lead to its solution", { ...PHONE, hash: EASY }, async (page) => {
  await enter(page, "1 2 3/4 5 6/7 7 x");
  await says(page, "#fault", /is missing\.$/);
  await enter(page, "R A T E/Y O U R/M I N D/P A 0 L");
  await says(page, "#fault", /choose the goal “Your own”/);
  await choose(page, "Goal", "Your own");
  await page.getByLabel("Your goal").fill("R A T E/Y O U R/M I N D/P A L 0");
  await press(page, "Set");
  await says(page, "#fault", /type that board too and press Load/);
  await press(page, "Load");
  await shows(page, /^R A T E/);
  await press(page, "Hint");
  await says(page, "#message", "Hint: slide L left.");
});

visit("the first screen points to Arrange, which a typed board ends", PHONE, async (page) => {
  await says(page, "#message", /To copy a real puzzle, press Arrange/);
  const first = await seen(page);
  await press(page, "Arrange");
  await enter(page, SAMPLE);
  await shows(page, SAMPLE);
  await press(page, "Solve");
  await says(page, "#verdict", "19 moves, proven shortest.");
  await page.goBack();
  await shows(page, first);
});

visit("arranging outlasts an address that cannot be opened", { hash: EASY }, async (page) => {
  await press(page, "Arrange");
  for (const number of [1, 2]) await tile(page, number).click();
  await page.evaluate(() => (location.hash = "board=1,1"));
  await says(page, "#message", /address cannot be opened/);
  await press(page, "Done");
  await says(page, "#message", /^Unsolvable/);
});

visit("the form works before the first board has come", { serviceWorkers: "block" }, async (page) => {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.context().route(/api\/|\.wasm$/, (route) => arrived.then(() => route.continue()).catch(() => {}));
  await page.goto(page.url().replace(/#.*/, ""));
  await press(page, "Stop");
  assert.equal(await page.inputValue("#width"), "4");
  assert.ok(await control(page, "Arrange").isDisabled());
  await choose(page, "Goal", "Snail");
  arrive();
  await shows(page, /^(\d+[ /]?){16}$/);
  await eventually(() => page.url(), /goal=snail/);
});

visit("neither a pinch nor a mouse after a scroll slides a tile", { ...PHONE, hash: "#board=1,2,3/4,5,6/7,8,0" }, async (page) => {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const middle = async (number, id) => {
    const { x, y, width, height } = await tile(page, number).boundingBox();
    return { x: x + width / 2, y: y + height / 2, id };
  };
  const [right, left] = [await middle(8, 0), await middle(7, 1)];
  await touch("touchStart", right, left);
  await touch("touchMove", { ...right, x: right.x + 20 }, left);
  await touch("touchCancel");
  await page.mouse.move(right.x, right.y);
  assert.equal(await seen(page), GOAL);
});

visit("a phone shows that the moves scroll, and its fields are legible", { ...PHONE, hash: "#board=8,6,7/2,5,4/3,0,1" }, async (page) => {
  await press(page, "Solve");
  await says(page, "#verdict", /^31 moves/);
  const isRowCut = await page.locator("#steps").evaluate((list) =>
    [...list.children].some(({ offsetTop, offsetHeight }) => offsetTop + 8 < list.clientHeight && offsetTop + offsetHeight > list.clientHeight),
  );
  assert.ok(isRowCut);
  assert.ok((await page.locator("#heuristic").boundingBox()).width >= 176);
  const sizes = await page.locator("textarea").evaluateAll((fields) => fields.map((field) => getComputedStyle(field).fontSize));
  assert.deepEqual(sizes, ["16px", "16px"]);
});
