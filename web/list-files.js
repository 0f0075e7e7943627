// Tells a site's service worker which files to keep. Its text then changes whenever one of them
// does, which is how a browser learns of a new version.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const site = process.argv[2];
const names = readdirSync(site, { recursive: true, encoding: "utf8" });
const files = names.filter((name) => /\.(css|html|js|svg|wasm)$/.test(name) && name !== "offline.js").sort();
const hash = files.reduce((all, name) => all.update(readFileSync(join(site, name))), createHash("sha256"));
const built = { version: hash.digest("hex").slice(0, 16), files: files.map((name) => name.replaceAll("\\", "/")) };
const worker = join(site, "offline.js");
writeFileSync(worker, `const BUILT = ${JSON.stringify(built)};\n\n${readFileSync(worker, "utf8")}`);
