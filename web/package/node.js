// The package in Node.js.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { functionsOn } from "./functions.js";
import { Pool } from "./pool.js";

/** @type {(script: URL) => import("./pool.js").Thread} */
function threadOf(script) {
  // The process's own flags may be ones that a worker refuses, such as --input-type.
  const worker = new Worker(script, { execArgv: [] });
  /** @type {(message: import("./pool.js").Message) => void} */
  let listener;
  worker.on("message", (message) => listener(message));
  worker.on("error", (error) => listener({ crash: String(error) }));
  return {
    begin(job, hear) {
      listener = hear;
      worker.ref();
      worker.postMessage(job);
    },
    rest: () => worker.unref(),
    end: () => worker.terminate(),
  };
}

function flag() {
  const handle = new Int32Array(new SharedArrayBuffer(4));
  return { handle, raise: () => Atomics.store(handle, 0, 1) };
}

const cores = availableParallelism();
const pool = new Pool({ start: () => threadOf(new URL("./node-worker.js", import.meta.url)), flag, cores });
const scanners = new Pool({ start: () => threadOf(new URL("./node-scan-worker.js", import.meta.url)), cores });

export const { solve, scramble, isSolvable, verify, analyse, shorten, compare, grade, scan, Coach, TilewiseError } = functionsOn(pool, scanners);
