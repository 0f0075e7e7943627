// Pictures on the tiles, from the upload to the solved board.

import assert from "node:assert/strict";
import { choose, EASY, enter, eventually, keys, PHONE, press, SAMPLE, says, shows, visit } from "./visit.js";

const COLOURS = ["#000000", "#ff0000", "#00ff00", "#0000ff", "#ffff00", "#ff00ff", "#00ffff", "#808080", "#ff8000"];

/** Uploads a screenshot of a 3x3 board whose tiles have a colour each, and gives where its corners were. */
async function upload(page, board, style) {
  const studio = await page.context().newPage();
  const cells = board.split(/[ /]/).map((tile) => `<div style="background: ${COLOURS[tile]}"></div>`);
  const marks = ["0 0", "0 300", "300 300", "300 0"].map((at) => at.split(" ")).map(([top, left]) => `<i style="position: absolute; top: ${top}px; left: ${left}px"></i>`);
  await studio.setViewportSize({ width: 300, height: 300 });
  await studio.setContent(`<meta name="viewport" content="width=300"><body style="margin: 0; background: tan; overflow: hidden">
    <div style="position: relative; display: grid; grid: repeat(3, 100px) / repeat(3, 100px); ${style}">${cells.join("")}${marks.join("")}</div>`);
  const corners = await studio.locator("i").evaluateAll((all) => all.map((mark) => mark.getBoundingClientRect()).map(({ x, y }) => [x / 300, y / 300]));
  const buffer = await studio.screenshot();
  await studio.close();
  await page.locator("#file").setInputFiles({ name: "photo.png", mimeType: "image/png", buffer });
  return corners;
}

/** The tile whose colour each cell has on the screen, near its lower right corner. */
async function colours(page, selector) {
  const picture = (await page.locator(selector).screenshot()).toString("base64");
  const pixels = await page.evaluate(async (picture) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
    await image.decode();
    const context = new OffscreenCanvas(30, 30).getContext("2d");
    context.drawImage(image, 0, 0, 30, 30);
    return [8, 18, 28].flatMap((y) => [8, 18, 28].map((x) => [...context.getImageData(x, y, 1, 1).data]));
  }, picture);
  const gap = (colour, pixel) => Math.hypot(...Buffer.from(colour.slice(1), "hex").map((part, index) => Math.abs(part - pixel[index])));
  return pixels.map((pixel) => COLOURS.indexOf(COLOURS.toSorted((a, b) => gap(a, pixel) - gap(b, pixel))[0])).join("");
}

visit("an image is played as tiles at the chosen distance, and outlasts a reload", { hash: EASY }, async (page) => {
  await choose(page, "Scramble to", "10 moves");
  await page.waitForURL((url) => !url.href.endsWith(EASY));
  await page.locator("#file").setInputFiles({ name: "<b>.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await says(page, "#notice", /cannot read <b>\.png/);
  await upload(page, "8 7 6/5 4 3/2 1 1", "");
  await press(page, "Play it as tiles");
  await says(page, "#message", /^Slide the tiles/);
  await page.reload();
  await press(page, "Solve");
  await says(page, "#verdict", "10 moves, proven shortest.");
  await press(page, "Last move");
  await eventually(() => colours(page, "#board"), "876543210");
  await press(page, "Close");
  await press(page, "Remove the picture");
  assert.notEqual(await colours(page, "#board"), "876543210");
});

visit("a slanted photo is put in order, which nothing discards, and is painted on its own board only", { ...PHONE, hash: "#size=3x3&goal=snail&view=solve" }, async (page) => {
  const corners = await upload(page, SAMPLE, "transform: perspective(500px) rotateX(25deg) rotateZ(8deg) scale(0.7)");
  const box = await page.locator("#crop img").boundingBox();
  for (const [index, [x, y]] of corners.entries()) {
    await page.locator("#crop button").nth(index).hover();
    await page.mouse.down();
    await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
    await page.mouse.up();
  }
  await press(page, "It shows my puzzle");
  const [cell, order] = [(index) => page.locator(`#cell-${index}`), [..."234150768"]];
  await cell(5).click();
  for (const [home, tile] of [..."12345678"].entries()) {
    const at = order.indexOf(tile);
    if (at !== home) for (const index of [at, home]) await cell(index).click();
    [order[at], order[home]] = [order[home], tile];
  }
  await keys(page, "Escape");
  await press(page, "Back to the picture");
  await press(page, "Crop again");
  await press(page, "It shows my puzzle");
  await page.reload();
  await eventually(() => colours(page, "#board"), "123456780");
  await press(page, "It is in order");
  await says(page, "#notice", /goal is now the whole picture/);
  await shows(page, SAMPLE);
  assert.equal(await colours(page, "#board"), "234150768");
  await press(page, "Solve");
  await press(page, "Last move");
  await says(page, "#message", "Solved in 19 moves.");
  assert.equal(await colours(page, "#board"), "123456780");
  await press(page, "Close");
  await enter(page, "1 2 3/0 4 6/7 5 8");
  assert.equal(await page.locator(".pictured").count(), 0);
});

visit("copying goes on where it stopped when a picture is closed", { hash: "#board=1,2,3/4,?,?/?,?,?&view=solve" }, async (page) => {
  await upload(page, SAMPLE, "");
  await press(page, "Close");
  await press(page, "5");
  await shows(page, "1 2 3/4 5 ?/? ? ?");
});
