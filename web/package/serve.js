// The part of a worker that is the same in a browser and in Node.js.

import { host } from "./host.js";
import load, { answer } from "./tilewise.js";

/** @import { Shelf } from "./host.js" */
/** @import { Job, Message } from "./pool.js" */

/** The least milliseconds between two reports of progress, unless a shorter solution was found. */
const PAUSE = 50;

/**
 * Gives the function that does one job.
 * @param {BufferSource | URL} module
 * @param {Shelf | undefined} shelf
 * @param {(message: Message) => void} post
 * @returns {(job: Job) => Promise<void>}
 */
export function serve(module, shelf, post) {
  /** @type {ReturnType<typeof load> | undefined} */
  let loading;
  host.shelf = shelf;
  host.note = (note) => post({ note });
  return async ({ isPage, name, request }) => {
    try {
      const [{ memory }] = await Promise.all([(loading ??= load({ module_or_path: module })), shelf?.refresh?.()]);
      host.progress = reporter(post);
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
 * @param {(message: Message) => void} post
 * @returns {(fields: string) => void}
 */
function reporter(post) {
  /** @type {import("./index.js").Progress} */
  const progress = { phase: "searching" };
  let last = -Infinity;
  return (fields) => {
    const news = JSON.parse(fields);
    Object.assign(progress, news);
    progress.done ??= undefined;
    progress.cost ??= undefined;
    if (news.length === undefined && performance.now() < last + PAUSE) return;
    last = performance.now();
    post({ progress });
  };
}
