// What the build generates: the size of the WebAssembly module.

export const BYTES: number;
