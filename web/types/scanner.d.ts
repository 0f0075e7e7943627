// What the build generates as package/scanner.js.

export { default } from "./tilewise.js";

/** Throws the JSON of a refusal. */
export function scan(isPage: boolean, options: string, image: Uint8Array, original?: Uint8Array): string;
