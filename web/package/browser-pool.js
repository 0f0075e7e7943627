// A browser's workers.

import { Pool } from "./pool.js";

/** @returns {import("./pool.js").Thread} */
function start() {
  // Bundlers know a worker only when it is written just so.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  return {
    begin(job, hear) {
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = ({ message }) => hear({ crash: message ?? "worker.js could not be loaded" });
      worker.postMessage(job);
    },
    end: () => worker.terminate(),
  };
}

export const pool = new Pool(start, globalThis.navigator?.hardwareConcurrency ?? 1);
