// Puts the static site together: node web/assemble.js PACKAGE SITE, where PACKAGE holds the built npm package.
// All but the page and its service worker go into a folder that is named after their contents. So the
// files of two versions never share an address, and the service worker's text changes with any of them.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SOLVER = ["browser-pool.js", "host.js", "pool.js", "serve.js", "tilewise.js", "worker.js", "tilewise_bg.wasm"];
const SCANNER = ["scan-job.js", "scan-worker.js", "scanner.js", "scanner_bg.wasm"];

const [built, site] = process.argv.slice(2);
const root = fileURLToPath(new URL("..", import.meta.url));
const folder = join(site, "unnamed");

rmSync(site, { recursive: true, force: true });
for (const source of ["crates/tilewise-cli/page", "web/site"]) cpSync(join(root, source), folder, { recursive: true });
for (const name of [...SOLVER, ...SCANNER]) cpSync(join(built, name), join(folder, "solver", name));
for (const name of ["LICENSE-APACHE", "LICENSE-MIT", "THIRD-PARTY-LICENSES"]) cpSync(join(root, name), join(site, name));
writeFileSync(join(folder, "solver/size.js"), `export const BYTES = ${statSync(join(built, "tilewise_bg.wasm")).size};\n`);

const list = () => readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(folder, name)).isFile()).sort();
const version = list().reduce((hash, name) => hash.update(readFileSync(join(folder, name))), createHash("sha256")).digest("hex").slice(0, 16);

/** @type {(name: string, edit: (text: string) => string) => void} */
function moveUp(name, edit) {
  writeFileSync(join(site, name), edit(readFileSync(join(folder, name), "utf8")));
  rmSync(join(folder, name));
}

moveUp("index.html", (text) => text.replace(/ (href|src)="(?!#)/g, ` $1="${version}/`));
const all = list().filter((name) => name !== "offline.js").map((name) => `${version}/${name.replaceAll("\\", "/")}`);
const forImages = all.filter((name) => name.includes("/photo/") || SCANNER.some((file) => name.endsWith(`/solver/${file}`)));
const files = all.filter((name) => !forImages.includes(name));
moveUp("offline.js", (text) => `const BUILT = ${JSON.stringify({ version, files, forImages })};\n\n${text}`);
renameSync(folder, join(site, version));
