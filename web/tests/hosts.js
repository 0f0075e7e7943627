// The two ways to get the page: from `tilewise serve`, and from a plain file server under a path.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
export const PROGRAM = process.env.TILEWISE ?? "tilewise";

export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return found ?? assert.fail(`there is no ${names[0]} on PATH`);
}

export function launchChromium() {
  const executablePath = onPath("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function program(env = {}) {
  const cache = mkdtempSync(join(tmpdir(), "tilewise-"));
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--memory-limit", "512MiB"], {
    env: { ...process.env, TILEWISE_CACHE: cache, SSH_CONNECTION: "", ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const close = () => (server.kill(), rmSync(cache, { recursive: true, force: true, maxRetries: 3 }));
  for await (const address of createInterface(server.stdout)) return { address, close };
  assert.fail("the server did not start");
}

export async function files(folder = DIST, path = "site/") {
  const [server, asked] = [createServer(sirv(folder, { dev: true })).listen(0, "127.0.0.1"), []];
  server.on("request", ({ url }) => asked.push(url));
  await once(server, "listening");
  const close = () => (server.close(), server.closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}/${path}`, close, asked };
}
