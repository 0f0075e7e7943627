// A browser's workers.

import { Pool } from "./pool.js";

/** Chromium lets a busy worker go on for two seconds after it is told to end. */
const LINGERING = 2500;

/** @type {(worker: Worker) => import("./pool.js").Thread} */
function threadOf(worker) {
  return {
    begin(job, hear) {
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = ({ message }) => hear({ crash: message ?? "its script could not be loaded" });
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

const cores = globalThis.navigator?.hardwareConcurrency ?? 1;

// Bundlers know a worker only when it is written just so.
export const pool = new Pool({ start: () => threadOf(new Worker(new URL("./worker.js", import.meta.url), { type: "module" })), flag, cores });
export const scanners = new Pool({ start: () => threadOf(new Worker(new URL("./scan-worker.js", import.meta.url), { type: "module" })), cores });
