// Images as arguments, and scans as boards.

import { badOption, TilewiseError } from "./error.js";

/**
 * A copy of the bytes, so that a worker is not sent the rest of a larger buffer.
 * @type {(name: string, file: unknown) => Promise<Uint8Array>}
 */
export async function bytesOf(name, file) {
  if (file instanceof Blob) return new Uint8Array(await file.arrayBuffer());
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength).slice();
  throw badOption(`${name} must be the bytes of a file, or a Blob`);
}

/** @param {any} value */
export const isScan = (value) => value?.status === "read" || value?.status === "unsure";

/**
 * The text of a scan's board with its goal. A guess is refused, so that no one solves it unawares.
 * @param {import("./index.js").Scan} scan
 */
export function textOf({ status, board, goal, doubts }) {
  if (status === "read") return goal ? `${board} -> ${goal}` : board;
  throw new TilewiseError(`the scan is unsure of the cells ${doubts?.join(", ")} in "${board}": check them and the goal, and then give its board and goal`, "unclear-image");
}
