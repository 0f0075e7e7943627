// The package's functions, on any pool of workers. `index.d.ts` describes them.

import { coachOn } from "./coach.js";
import { badOption, TilewiseError } from "./error.js";
import { bytesOf, isScan, textOf } from "./images.js";
import { interruption } from "./interruption.js";

/** @import { Watching } from "./index.js" */
/** @typedef {(name: string, options: Watching | undefined, given?: object) => Promise<any>} Call */

/**
 * What JSON would drop or turn into `null` is kept, so that it is refused and not misread.
 * @param {string} name
 * @param {unknown} value
 */
function plain(name, value) {
  if (value === Infinity && name === "timeLimit") return null;
  if (value === Infinity && name === "solutions") return "all";
  // So large a seed has been rounded, and would give another board than elsewhere.
  const isRounded = name === "seed" && Number(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) || isRounded) {
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (isScan(value)) return textOf(/** @type {import("./index.js").Scan} */ (value));
  if (typeof value === "function") return "(a function)";
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
}

/**
 * The files of answers as pairs of a name and a content, which keep their order in JSON.
 * @param {any} answers
 */
function named(answers) {
  /** @type {(file: any) => unknown} */
  const content = (file) => (file instanceof Uint8Array ? Array.from(file) : file);
  const listed = typeof answers !== "object" || answers instanceof Uint8Array ? [answers] : answers;
  if (Array.isArray(listed)) return listed.map((file, index) => [`answers[${index}]`, content(file)]);
  return (listed instanceof Map ? [...listed] : Object.entries(listed ?? {})).map(([name, file]) => [String(name), content(file)]);
}

/**
 * @param {import("./pool.js").Pool} pool
 * @param {import("./pool.js").Pool} scanners Their module is loaded only for the first scan.
 * @returns {typeof import("./index.js")}
 */
export function functionsOn(pool, scanners) {
  /** @type {(...given: [...Parameters<Call>, files?: {image: Uint8Array, original?: Uint8Array}]) => Promise<any>} */
  async function call(name, all = {}, given = {}, files = undefined) {
    if (typeof all !== "object" || Array.isArray(all)) throw badOption(`the options of ${name} must be an object`);
    const { signal, onProgress, ...options } = all ?? {};
    const twice = Object.keys(given).find((key) => key in options);
    if (twice) throw badOption(`${name} takes no option ${twice} here`);
    if (signal && !signal.throwIfAborted) throw badOption("signal must be an AbortSignal, such as a controller's signal");
    const request = JSON.stringify({ ...options, ...given }, plain);
    const { ok, reply } = await (files ? scanners : pool).ask({ isPage: false, name, request, ...files }, { signal, onProgress });
    if (signal?.aborted) {
      const hasAnswer = ok && (reply.moves !== undefined || reply.distance !== undefined || (name === "compare" && reply.length > 0));
      throw interruption(signal.reason, hasAnswer ? reply : undefined);
    }
    if (!ok) throw new TilewiseError(reply.reason, reply.code);
    return reply;
  }
  return {
    solve: (board, options) => call("solve", options, { board }),
    /** @type {(size?: any, options?: any) => Promise<any>} */
    scramble: (size, options) =>
      size?.constructor === Object ? call("scramble", { ...size, ...options }) : call("scramble", options, size == null ? {} : { size }),
    isSolvable: (board, options) => call("isSolvable", options, { board }),
    verify: (board, moves, options) => call("verify", options, { board, moves }),
    analyse: (board, options) => call("analyse", options, { board }),
    shorten: (board, moves, options) => call("shorten", options, { board, moves }),
    compare: (boards, methods, options) =>
      // In JSON its rows would pass for a list of boards.
      Object(boards).rows ? Promise.reject(badOption("compare takes an array of boards, not one board")) : call("compare", options, { boards, methods }),
    grade: (boards, answers, options) =>
      Object(boards).rows ? Promise.reject(badOption("grade takes an array of boards, not one board")) : call("grade", options, { boards, answers: named(answers) }),
    async scan(image, options) {
      if (typeof (options ?? {}) !== "object" || Array.isArray(options)) throw badOption("the options of scan must be an object");
      const { original, ...others } = options ?? {};
      if ("onProgress" in others && others.onProgress) throw badOption("scan has no option onProgress");
      return call("scan", others, {}, { image: await bytesOf("the image", image), original: original == null ? undefined : await bytesOf("original", original) });
    },
    Coach: coachOn(call),
    TilewiseError,
  };
}
