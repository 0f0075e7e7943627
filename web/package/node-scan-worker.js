// A worker of Node.js that reads images.

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { scanWith } from "./scan-job.js";

const module = readFileSync(new URL("./scanner_bg.wasm", import.meta.url));
parentPort?.on("message", scanWith(module, (message) => parentPort?.postMessage(message)));
