// What only the static site does.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { files, onPath } from "./hosts.js";
import { eventually, press, SAMPLE, says, visit } from "./visit.js";

visit("it opens and solves without its server, and keeps its tables", { only: "static" }, async (page) => {
  const host = await files();
  const own = await page.context().browser().newPage();
  try {
    await own.goto(host.address);
    await eventually(() => own.evaluate(() => navigator.serviceWorker.controller !== null), true);
    host.close();
    await own.goto("about:blank");
    await own.goto(`${host.address}#board=14,13,15,7/11,12,9,5/6,0,2,1/4,8,10,3&goal=blank-first`);
    await press(own, "Solve");
    // The first of Korf's 100.
    await says(own, "#verdict", "57 moves, proven shortest.");
    await press(own, "Compare");
    await says(own, "#results", /Answer\s+57 moves\s+\d+ moves/);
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

test("Firefox solves a board", async () => {
  const [host, browser] = await Promise.all([files(), puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox", "firefox-esr") })]);
  try {
    const page = await browser.newPage();
    await page.goto(`${host.address}#board=${SAMPLE.replaceAll(" ", ",")}`);
    await page.waitForSelector("#board .movable");
    await page.click("#solve");
    await eventually(() => page.$eval("#verdict", (verdict) => verdict.textContent), "19 moves, proven shortest.");
  } finally {
    await browser.close();
    host.close();
  }
});
