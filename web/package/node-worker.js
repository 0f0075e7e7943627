// A worker of Node.js, which keeps tables in the folder that TILEWISE_CACHE names, if it does.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { parentPort } from "node:worker_threads";
import { serve } from "./serve.js";

const folder = process.env.TILEWISE_CACHE ?? "";

/** @type {import("./host.js").Shelf} */
const shelf = {
  lengthOf: (name) => (fs.existsSync(join(folder, name)) ? fs.statSync(join(folder, name)).size : undefined),
  read(name, at, bytes) {
    const file = fs.openSync(join(folder, name), "r");
    try {
      return fs.readSync(file, bytes, 0, bytes.length, at);
    } finally {
      fs.closeSync(file);
    }
  },
  write(name, parts) {
    // Named like the program's partial files, so that `tilewise tables clear` removes one that is left.
    const partial = join(folder, `${name}.tilewise-${randomUUID()}.partial`);
    fs.mkdirSync(folder, { recursive: true });
    try {
      for (const part of parts) fs.appendFileSync(partial, part);
      fs.renameSync(partial, join(folder, name));
    } finally {
      fs.rmSync(partial, { force: true });
    }
  },
};

/** @param {Int32Array} flag */
const watch = (flag) => () => Atomics.load(flag, 0) !== 0;

const module = fs.readFileSync(new URL("./tilewise_bg.wasm", import.meta.url));
parentPort?.on("message", serve(module, folder ? shelf : undefined, (message) => parentPort?.postMessage(message), watch));
