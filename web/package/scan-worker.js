// A browser's worker that reads images.

import { scanWith } from "./scan-job.js";

const work = scanWith(new URL("./scanner_bg.wasm", import.meta.url), (message) => postMessage(message));
onmessage = ({ data }) => work(data);
