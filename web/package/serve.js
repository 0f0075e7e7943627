// The part of a worker that is the same in a browser and in Node.js.

import { host } from "./host.js";
import load, { answer } from "./tilewise.js";

/** @import { Shelf } from "./host.js" */
/** @import { Flagged, Job, Message } from "./pool.js" */

/** The least milliseconds between two reports of progress, unless a shorter solution was found. */
const PAUSE = 50;

/**
 * Gives the function that does one job.
 * @param {BufferSource | URL} module
 * @param {Shelf | undefined} shelf
 * @param {(message: Message) => void} post
 * @param {(flag: any) => () => boolean} watch Gives the function that tells whether a job's flag is raised.
 * @returns {(job: Job & Flagged) => Promise<void>}
 */
export function serve(module, shelf, post, watch) {
  /** @type {ReturnType<typeof load> | undefined} */
  let loading;
  host.shelf = shelf;
  host.note = (note) => post({ note });
  return async ({ isPage, name, request, flag }) => {
    try {
      const [{ memory }] = await Promise.all([(loading ??= load({ module_or_path: module })), shelf?.refresh?.()]);
      host.progress = reporter(post);
      host.cancelled = flag ? acknowledged(watch(flag), post) : undefined;
      post({ ...attempt(isPage, name, request), bytes: memory.buffer.byteLength });
    } catch (error) {
      post({ crash: String(error) });
    }
  };
}

/** @type {(isPage: boolean, name: string, request: string) => {ok: boolean, text: string}} */
const attempt = (isPage, name, request) => {
  try {
    return { ok: true, text: answer(isPage, name, request) };
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    return { ok: false, text: thrown };
  }
};

/**
 * Tells the pool when the flag is seen, so that it waits for the answer.
 * @param {() => boolean} isRaised
 * @param {(message: Message) => void} post
 */
function acknowledged(isRaised, post) {
  let isSeen = false;
  return () => {
    if (!isSeen && isRaised()) {
      isSeen = true;
      post({ stopping: true });
    }
    return isSeen;
  };
}

/**
 * @param {(message: Message) => void} post
 * @returns {typeof host.progress}
 */
function reporter(post) {
  let last = -Infinity;
  return (fields, isImproved) => {
    if (!isImproved && performance.now() < last + PAUSE) return;
    last = performance.now();
    post({ progress: JSON.parse(fields) });
  };
}
