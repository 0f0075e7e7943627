// What the build generates as package/tilewise.js.

export default function load(options: { module_or_path: BufferSource | URL }): Promise<{ memory: WebAssembly.Memory }>;

/** Throws the JSON of a refusal. */
export function answer(isPage: boolean, name: string, request: string): string;
