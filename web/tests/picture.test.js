// From an image to the moves, and pictures on the tiles.

import assert from "node:assert/strict";
import { draw, GAP, MARGIN, TILE } from "./drawing.js";
import { program } from "./hosts.js";
import { choose, control, door, EASY, enter, eventually, inSight, keys, PHONE, press, SAMPLE, says, shows, tile, upload, visit } from "./visit.js";

/** The sample with two tiles swapped, which no moves can solve. */
const MISTAKEN = "2 3 4/1 5 0/7 8 6";

const labels = (page) => page.locator("#board .tile").evaluateAll((all) => all.map((it) => it.dataset.read).join(" "));
const isOff = (page, name) => control(page, name).getAttribute("aria-disabled").then(Boolean);

async function drag(page, from, { x, y }) {
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 3 });
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Whether the board on the screen shows the `whole` picture, by a spot in each cell but the last. */
async function showsWhole(page, whole) {
  const images = [await page.locator("#board").screenshot(), whole].map((buffer) => buffer.toString("base64"));
  const [seen, wanted] = await page.evaluate((images) => Promise.all(images.map(async (data) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
    await image.decode();
    const context = Object.assign(new OffscreenCanvas(30, 30).getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(image, 0, 0, 30, 30);
    return [5, 15, 25].flatMap((y) => [5, 15, 25].map((x) => [...context.getImageData(x, y, 1, 1).data])).slice(0, -1).flat();
  })), images);
  return seen.every((value, index) => Math.abs(value - wanted[index]) < 30);
}

visit("from the first screen, a screenshot leads to the first move in three taps", PHONE, async (page) => {
  const buffer = await draw(page, SAMPLE);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), control(page, "Use a picture").tap()]);
  // To choose the file is the second tap.
  await chooser.setFiles({ name: "screenshot.png", mimeType: "image/png", buffer });
  await says(page, "#message", /^These numbers were read/);
  assert.equal(await labels(page), "2 3 4 1 5 gap 7 6 8");
  await inSight(page, "#board", control(page, "Solve"));
  await control(page, "Solve").tap();
  await says(page, "#message", /^Move 1 of 19 Slide \d (up|down|left|right)$/);
  await shows(page, SAMPLE);
  await page.locator(".pictured").waitFor();
  await press(page, "Close");
  await enter(page, "1 2 3/0 4 6/7 5 8");
  assert.equal(await page.locator(".pictured").count(), 0);
});

visit("a pasted reading that cannot be solved is a doubt, and a tap or a drag mends it", {}, async (page) => {
  await page.evaluate((bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([Uint8Array.from(bytes)], "image.png", { type: "image/png" }));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, [...(await draw(page, MISTAKEN))]);
  await says(page, "#message", /^A number may be misread/);
  assert.doesNotMatch(await page.innerText("main"), /unsolvable|No moves|cannot be solved|Why/i);
  assert.ok(await isOff(page, "Solve"));
  const doubts = await page.locator(".doubtful").count();
  const number = await page.locator(".doubtful").first().getAttribute("data-read");
  await tile(page, `${number} in doubt`).click();
  await press(page, number);
  assert.equal(await page.locator(".doubtful").count(), doubts - 1);
  await page.click("#cell-7");
  await press(page, "6");
  assert.equal(await labels(page), "2 3 4 1 5 gap 7 6 8");
  await press(page, "Undo");
  await says(page, "#message", /^A number may be misread/);
  await drag(page, page.locator("#cell-7"), await centreOf(page.locator("#cell-8")));
  await page.mouse.up();
  await page.reload();
  await page.click("button.primary:not([aria-disabled])");
  await says(page, "#verdict", "19 moves, proven shortest.");
});

visit("a dropped picture with pieces that look alike is followed to its end", { hash: "#size=3x3&goal=snail&view=solve" }, async (page) => {
  const [board, hasSky] = ["4 1 3/7 2 6/5 0 8", true];
  const [pieces, whole] = [await draw(page, board, { isPicture: true, hasSky }), await draw(page, board, { isPicture: "whole", hasSky })];
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], "image.png", { type: "image/png" }));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [...pieces]);
  await control(page, "Add the whole picture").waitFor();
  await upload(page, whole, "#original");
  await page.getByText("read beside the image that you added").waitFor();
  await says(page, "#message", /^Is this the whole picture/);
  await eventually(() => showsWhole(page, whole), true);
  await press(page, "Solve");
  await says(page, "#notice", /goal is now that of the picture/);
  await says(page, "#message", /^Move 1 of 7 Slide the piece in row 3, column 1 right/);
  await shows(page, "4 1 3/7 1 6/5 0 8");
  assert.equal(await showsWhole(page, whole), false);
  for (let made = 0; made < 7; made++) {
    const place = (element) => ["--across", "--down"].map((name) => element.style.getPropertyValue(name));
    assert.deepEqual(await page.locator("#message .piece").evaluate(place), await page.locator(".marked").evaluate(place));
    await page.locator(".marked").click();
  }
  await says(page, "#message", "Solved in 7 moves.");
  await eventually(() => showsWhole(page, whole), true);
});

visit("where no board is found, the corners and the size are set, and it is read again", { hash: "#board=1,2,3/4,?,?/?,?,?&view=solve" }, async (page) => {
  await upload(page, await draw(page, "0 0/0 0"));
  await says(page, "#message", /^No puzzle was found/);
  await press(page, "Close");
  await press(page, "5");
  await shows(page, "1 2 3/4 5 ?/? ? ?");

  await upload(page, await draw(page, SAMPLE));
  await press(page, "Change the grid");
  await choose(page, "Columns", "9");
  await choose(page, "Rows", "9");
  await press(page, "Read this grid");
  await says(page, "#message", /at most 49 cells/);
  for (const side of ["Columns", "Rows"]) await choose(page, side, "3");
  const [box, share] = [await page.locator("#crop img").boundingBox(), (MARGIN - 8) / (3 * TILE + 2 * GAP + 2 * MARGIN)];
  await drag(page, control(page, "Top left corner"), { x: box.x + share * box.width, y: box.y + share * box.height });
  assert.equal(await page.locator(".magnifier:visible").count(), 1);
  await page.mouse.up();
  await page.reload();
  await press(page, "Read this grid");
  await eventually(() => labels(page), "2 3 4 1 5 gap 7 6 8");
});

visit("an image is played as tiles at the chosen distance, and outlasts a reload", { hash: EASY }, async (page) => {
  await choose(page, "Scramble to", "10 moves");
  await page.waitForURL((url) => !url.href.endsWith(EASY));
  await page.locator("#file").setInputFiles({ name: "<b>.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await says(page, "#notice", /cannot read <b>\.png/);
  await page.locator("#file").setInputFiles({ name: "vast.svg", mimeType: "image/svg+xml", buffer: Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="20000" height="20000"/>') });
  await says(page, "#notice", /the limit is 320 million/);
  const whole = await draw(page, SAMPLE, { isPicture: "whole" });
  await upload(page, whole);
  await press(page, "Play it as tiles");
  await says(page, "#message", /^Slide the tiles/);
  await page.reload();
  await press(page, "Solve");
  await says(page, "#verdict", "10 moves, proven shortest.");
  await press(page, "Last move");
  await eventually(() => showsWhole(page, whole), true);
  await press(page, "Close");
  await press(page, "Remove the picture");
  assert.equal(await showsWhole(page, whole), false);
});

visit("a server that was started over SSH is sent no image, and the pieces are ordered by hand", { only: "static" }, async (page, watch) => {
  const [remote, own, sent] = [await program({ SSH_CONNECTION: "a connection" }), await page.context().browser().newPage(), []];
  watch(own);
  own.on("request", (request) => request.url().endsWith("api/scan") && sent.push(request.method()));
  try {
    await own.goto(`${remote.address}#size=2x2&view=solve`);
    await upload(own, await draw(own, "1 2/0 3", { isPicture: true }));
    await says(own, "#message", /no image is sent to another machine/);
    await press(own, "Order the pieces myself");
    await own.click("#cell-2");
    await press(own, "This is the gap");
    await own.focus("#board");
    await keys(own, "Enter ArrowRight Enter");
    await press(own, "Solve");
    await says(own, "#verdict", "1 move, proven shortest.");
    assert.deepEqual(sent, ["GET"]);
  } finally {
    remote.close();
    await own.close();
  }
});

visit("without an image, no code for one is fetched", { only: "serve" }, async (page) => {
  await door(page, "Play");
  await press(page, "Hint");
  await says(page, "#message", /^Hint/);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(fetched.filter((name) => /\/photo\/|scan|main\.js/.test(name)).map((name) => name.split("/").at(-1)), ["main.js"]);
});
