// Starts the server and Chromium for the tests, and opens the page in a fresh profile for each.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const cache = mkdtempSync(join(tmpdir(), "tilewise-"));
const server = spawn(process.env.TILEWISE ?? "tilewise", ["serve", "--port", "0", "--time-limit", "1m"], {
  env: { ...process.env, TILEWISE_CACHE: cache },
  stdio: ["ignore", "pipe", "inherit"],
});
/** @type {Browser | undefined} */
let browser;
let address = "";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return found ?? assert.fail("there is no chromium on PATH");
}

before(async () => {
  for await (address of createInterface(server.stdout)) break;
  assert.ok(address, "the server did not start");
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  server.kill();
  await browser?.close();
  rmSync(cache, { recursive: true, force: true, maxRetries: 3 });
});

/**
 * A test of the page. It also fails on any error in a script, and on any request to another server.
 * @param {string} name
 * @param {BrowserContextOptions & {hash?: string}} options
 * @param {(page: Page) => Promise<void>} steps
 */
export function visit(name, { hash = "", ...options }, steps) {
  test(name, async () => {
    assert.ok(browser);
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    try {
      const page = await context.newPage();
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.text().includes("Security Policy") && faults.push(line.text()));
      page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
      await page.goto(address + hash);
      await page.locator("#board .tile").first().waitFor();
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
