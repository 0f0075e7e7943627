// Opens the page in a fresh profile for each test, and reads and works it as a person would.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { files, launchChromium, program } from "./hosts.js";

export const GOAL = "1 2 3/4 5 6/7 8 0";
/** The sample of the contest problem, whose shortest solution has 19 moves. */
export const SAMPLE = "2 3 4/1 5 0/7 6 8";
export const EASY = "#board=1,2,3/0,4,6/7,5,8";
/** One of the 17 boards that need 80 moves. */
export const HARDEST = "#board=0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

/** The milliseconds that a test waits for anything. */
const PATIENCE = Number(process.env.PATIENCE ?? 30_000);

const hosts = {};
let browser;

before(async () => {
  [hosts.serve, hosts.static, browser] = await Promise.all([program(), files(), launchChromium()]);
});

after(async () => {
  await browser?.close();
  Object.values(hosts).forEach((host) => host.close());
});

/**
 * A test of the page, on each back end unless it is `only` for one. It also fails on any error in a
 * script, on any request to another server, and on any request that could hold an image, but for a scan by `tilewise serve`.
 * Beside the page, `steps` gets a function that watches any further tab for errors in scripts.
 */
export function visit(name, { hash = "", only, ...options }, steps) {
  for (const host of only ? [only] : ["serve", "static"]) {
    test(`${name} (${host})`, async () => {
      const context = await browser.newContext({ reducedMotion: "reduce", ...options });
      try {
        const [page, faults, { address }] = [await context.newPage(), [], hosts[host]];
        page.setDefaultTimeout(PATIENCE);
        const watch = (tab) => {
          tab.on("pageerror", (error) => faults.push(error.stack));
          tab.on("console", (line) => line.text().includes("Security Policy") && faults.push(line.text()));
        };
        watch(page);
        context.on("request", (request) => {
          const isOwn = [address, "blob:", "data:"].some((start) => request.url().startsWith(start));
          if (!isOwn || (request.postDataBuffer()?.length > 2000 && request.url() !== `${hosts.serve.address}api/scan`)) faults.push(request.url());
        });
        await page.goto(address + hash);
        await ready(page);
        await steps(page, watch).catch((error) => assert.fail([error.stack, ...faults].join("\n")));
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    });
  }
}

/** Waits until `read` gives what is expected. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(25)) {
    const value = await read();
    if (expected instanceof RegExp ? expected.test(value) : value === expected) return;
    assert.ok(Date.now() < deadline, `expected ${expected}, found ${value}`);
  }
}

export const says = (page, selector, expected) => eventually(() => page.textContent(selector), expected);

/** Waits until the solver has come, and has given or read the board. */
export async function ready(page) {
  await page.locator("#download").waitFor({ state: "hidden" });
  await eventually(() => page.evaluate(() => (document.getElementById("message")?.textContent ?? "").endsWith("…")), false);
}

/** Goes to another address in the same tab, as a pasted link does. */
export async function open(page, hash) {
  await page.evaluate((hash) => new Promise((resolve) => (addEventListener("hashchange", () => resolve(), { once: true }), (location.hash = hash))), hash);
  await ready(page);
}

export async function inSight(page, ...targets) {
  for (const target of targets) {
    const { y, height } = await (typeof target === "string" ? page.locator(target) : target).boundingBox();
    assert.ok(y > -1 && y + height < page.viewportSize().height + 1, `${target} reaches from ${y} to ${y + height}`);
  }
}

export const door = (page, name) => page.getByRole("link", { name: new RegExp(`^${name}`) }).click();

export const unfold = (page) => page.getByText("Size and goal").click();

/** The board as the eye reads it, from where the tiles are on the screen. */
export function seen(page) {
  return page.locator("#board .tile").evaluateAll((tiles) => {
    const placed = tiles.map((tile) => ({ box: tile.getBoundingClientRect(), text: tile.matches(".open") ? "?" : tile.matches(".wall") ? "=" : tile.textContent }));
    placed.sort((a, b) => Math.round(a.box.y - b.box.y) || a.box.x - b.box.x);
    const between = (i) => (placed[i].box.x < placed[i - 1].box.x ? "/" : " ");
    return placed.map(({ text }, i) => (i ? between(i) : "") + (text || 0)).join("");
  });
}

export const shows = (page, board) => eventually(() => seen(page), board);

export const control = (page, name) => page.getByRole("button", { name, exact: true });

export const press = (page, name) => control(page, name).click();

export const choose = (page, name, option) => page.getByRole("combobox", { name, exact: true }).selectOption(option);

export const tile = (page, label) => page.locator("#board").getByRole("button", { name: new RegExp(`^${label}, row`) });

export async function keys(page, names) {
  for (const name of names.split(" ")) await page.keyboard.press(name);
}

export const enter = (page, text) => page.fill("#text", text);

/** Chooses an image, and waits until the page has opened it. */
export async function upload(page, buffer, input = "#file") {
  await page.locator(input).setInputFiles({ name: "image.png", mimeType: "image/png", buffer });
  await eventually(async () => (await page.textContent("#notice")).endsWith("…"), false);
}

export async function photograph(page, name, fullPage = false) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  await page.screenshot({ path: join(folder, `${name}.png`), fullPage });
}
