// The package's functions, on any pool of workers. `index.d.ts` describes them.

import { coachOn } from "./coach.js";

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
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (typeof value === "function") return "(a function)";
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
}

/**
 * @param {import("./pool.js").Pool} pool
 * @returns {typeof import("./index.js")}
 */
export function functionsOn(pool) {
  /** @type {Call} */
  async function call(name, all = {}, given = {}) {
    if (typeof all !== "object" || Array.isArray(all)) throw new TypeError(`the options of ${name} must be an object`);
    const { signal, onProgress, ...options } = all ?? {};
    const request = JSON.stringify({ ...options, ...given }, plain);
    const { ok, reply } = await pool.ask({ isPage: false, name, request }, { signal, onProgress });
    if (!ok) throw Object.assign(new Error(reply.reason), { name: "TilewiseError", code: reply.code });
    return reply;
  }
  return {
    solve: (board, options) => call("solve", options, { board }),
    /** @type {(size?: any, options?: any) => Promise<string>} */
    scramble: (size, options) =>
      size?.constructor === Object ? call("scramble", size) : call("scramble", options, size == null ? {} : { size }),
    isSolvable: (board, options) => call("isSolvable", options, { board }),
    verify: (board, moves, options) => call("verify", options, { board, moves }),
    analyse: (board, options) => call("analyse", options, { board }),
    Coach: coachOn(call),
  };
}
