// What the WebAssembly module calls while it works.

/**
 * Keeps table files.
 * @typedef {object} Shelf
 * @property {() => Promise<void>} [refresh] Called before each request.
 * @property {(name: string) => number | undefined} lengthOf
 * @property {(name: string, at: number, bytes: Uint8Array) => number} read Gives the bytes read.
 * @property {(name: string, parts: Uint8Array<ArrayBuffer>[]) => void} write
 */

/** @type {{shelf?: Shelf, progress?: typeof progress, note?: (text: string) => void, cancelled?: () => boolean}} */
export const host = {};

/** @type {(fields: string, isImproved: boolean) => void} */
export const progress = (fields, isImproved) => host.progress?.(fields, isImproved);

/** @type {(text: string) => void} */
export const note = (text) => host.note?.(text);

export const cancelled = () => host.cancelled?.() ?? false;

/** @type {Shelf["lengthOf"]} */
export const lengthOf = (name) => host.shelf?.lengthOf(name);

/** @type {Shelf["read"]} */
export const read = (name, at, bytes) => host.shelf?.read(name, at, bytes) ?? 0;

/** @type {(name: string, ...parts: Uint8Array<ArrayBuffer>[]) => void} */
export const write = (name, ...parts) => host.shelf?.write(name, parts);
