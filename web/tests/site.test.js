// What only the static site does.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { draw } from "./drawing.js";
import { DIST, files, onPath } from "./hosts.js";
import { door, EASY, eventually, inSight, press, SAMPLE, says, SMALL, upload, visit } from "./visit.js";

const isKept = (page) => eventually(() => page.evaluate(() => navigator.serviceWorker.controller !== null), true);
const cacheNames = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.split("/").at(-2)).sort().join());

/** A test with a tab and a copy of the site of its own. */
function withCopy(name, steps) {
  visit(name, { only: "static" }, async (page, watch) => {
    const folder = mkdtempSync(join(tmpdir(), "tilewise-site-"));
    cpSync(join(DIST, "site"), folder, { recursive: true });
    const [host, context] = await Promise.all([files(folder, ""), page.context().browser().newContext()]);
    context.on("page", watch);
    try {
      await steps(await context.newPage(), host, folder);
    } finally {
      host.close();
      await context.close();
      rmSync(folder, { recursive: true });
    }
  });
}

withCopy("after a deployment, an open tab keeps to its version and a new tab gets the new one", async (page, host, folder) => {
  await page.goto(host.address);
  await isKept(page);
  const old = await cacheNames(page);
  assert.ok(readdirSync(folder).includes(old));
  renameSync(join(folder, old), join(folder, "newer"));
  writeFileSync(join(folder, "newer/solver/worker.js"), "throw new Error('of another version');");
  for (const file of ["index.html", "offline.js"].map((name) => join(folder, name))) writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, "newer"));
  await page.evaluate(async () => {
    const replaced = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await replaced;
  });
  const other = await page.context().newPage();
  await other.goto(host.address);
  assert.equal(await other.getAttribute("script[type=module]", "src"), "newer/main.js");
  await page.goto(`${host.address}${EASY}&show=solution`);
  await says(page, "#verdict", "3 moves, proven shortest.");
  await page.close();
  await eventually(() => other.reload().then(() => cacheNames(other)), "newer");
});

withCopy("a cache that was deleted is filled again", async (page, host) => {
  await page.goto(host.address);
  await isKept(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await eventually(() => page.evaluate(async () => Boolean(await caches.match("./"))), true);
  host.close();
  await page.goto("about:blank");
  await page.goto(`${host.address}${EASY}&show=solution`);
  await says(page, "#verdict", "3 moves, proven shortest.");
});

withCopy("the scanner is fetched only for an image, and is then kept for use without the server", async (page, host) => {
  await page.goto(`${host.address}${EASY}&show=solution`);
  await says(page, "#verdict", "3 moves, proven shortest.");
  await isKept(page);
  await door(page, "Solve");
  assert.ok(host.asked.some((path) => path.endsWith("lessons/frame.js")));
  assert.deepEqual(host.asked.filter((path) => /\/photo\/|scan/.test(path)), []);
  const image = await draw(page, SAMPLE);
  await upload(page, image);
  await says(page, "#message", /^These numbers were read/);
  const hasScanner = async () => (await (await caches.open((await caches.keys())[0])).keys()).some(({ url }) => url.endsWith("scanner_bg.wasm"));
  await eventually(() => page.evaluate(hasScanner), true);
  host.close();
  const other = await page.context().newPage();
  await other.goto(host.address);
  await upload(other, image);
  await says(other, "#message", /^These numbers were read/);
});

withCopy("opened from a disk, it says what to do", async (page, _, folder) => {
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  await says(page, "#trouble", /cannot run this page from a disk/);
});

visit("the first paint has a board and the download's progress", { ...SMALL, only: "static", serviceWorkers: "block" }, async (page) => {
  await page.route(/main\.js$/, () => {});
  await page.reload({ waitUntil: "commit" });
  await inSight(page, "#sample", "#doors", "#download");
});

visit("it opens and solves without its server, and keeps its tables", { only: "static" }, async (page, watch) => {
  const host = await files();
  const own = await page.context().browser().newPage();
  watch(own);
  try {
    await own.goto(host.address);
    await isKept(own);
    host.close();
    await own.goto("about:blank");
    await own.goto(`${host.address}#board=14,13,15,7/11,12,9,5/6,0,2,1/4,8,10,3&goal=blank-first`);
    await press(own, "Solve");
    // The first of Korf's 100.
    await says(own, "#verdict", "57 moves, proven shortest.");
    await door(own, "Learn");
    await press(own, "Compare");
    await says(own, "#results", /Answer57 moves\d+ moves/);
    await own.getByRole("button", { name: /^Why some boards/ }).click();
    await says(own, "#message", /^Step 1 of 4/);
    await own.reload();
    const count = () =>
      new Promise((resolve) => {
        indexedDB.open("tilewise").onsuccess = ({ target }) => {
          target.result.transaction("tables").objectStore("tables").count().onsuccess = ({ target }) => resolve(target.result);
        };
      });
    assert.ok((await own.evaluate(count)) > 0);
  } finally {
    host.close();
    await own.close();
  }
});

test("Firefox solves a board, and reads one from an image", async () => {
  const [host, browser] = await Promise.all([files(), puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox", "firefox-esr") })]);
  try {
    const page = await browser.newPage();
    await page.goto(`${host.address}#board=${SAMPLE.replaceAll(" ", ",")}`);
    await page.locator("button::-p-text(Solve)").click();
    await page.waitForSelector("#verdict");
    await eventually(() => page.$eval("#verdict", (verdict) => verdict.textContent), "19 moves, proven shortest.");
    await page.evaluate((bytes) => {
      const [transfer, input] = [new DataTransfer(), document.getElementById("file")];
      document.querySelector("nav a").click();
      transfer.items.add(new File([Uint8Array.from(bytes)], "image.png", { type: "image/png" }));
      Object.assign(input, { files: transfer.files }).dispatchEvent(new Event("change"));
    }, [...(await draw(page, SAMPLE))]);
    await eventually(() => page.$eval("#message", (message) => message.textContent), /^These numbers were read/);
  } finally {
    await browser.close();
    host.close();
  }
});
