// What the build puts at the top of site/offline.js.

declare const BUILT: { version: string; files: string[]; forImages: string[] };
