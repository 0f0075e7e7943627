// A browser's workers.

import { Pool } from "./pool.js";

/** Chromium lets a busy worker go on for two seconds after it is told to end. */
const LINGERING = 2500;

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
    end() {
      worker.terminate();
      return new Promise((resolve) => setTimeout(resolve, LINGERING));
    },
  };
}

/**
 * Shared memory needs headers that a static host does not send. But a busy worker can read the
 * address of a blob, and so can tell when that has been revoked.
 */
function flag() {
  const handle = URL.createObjectURL(new Blob());
  return { handle, raise: () => URL.revokeObjectURL(handle) };
}

export const pool = new Pool({ start, flag, cores: globalThis.navigator?.hardwareConcurrency ?? 1 });
