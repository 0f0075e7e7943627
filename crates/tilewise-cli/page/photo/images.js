// The pixels of images, which are too large for the state. The browser decodes each file, so any format that it shows can be read.

import { announce } from "../browser/downloads.js";
import { load, store } from "../browser/storage.js";
import { cornersOf } from "../state/photo.js";
import { perspective } from "../state/warp.js";
import { scan } from "./scanner.js";

/** @import { Search } from "../state/routes.js" */
/** @import { Photo } from "../state/state.js" */
/** @import { Corner } from "../state/warp.js" */

/** The scanner's own limit, and the most pixels that it works on. No more than those are kept. */
const [MOST_PIXELS, KEPT_PIXELS] = [320e6, 2.4e6];

/** In pixels: the longer side of what is cut from an image. */
const CUT_SIDE = 900;

/** @type {Map<string, string | undefined>} The address of each image. */
const sources = new Map();
/** @type {Map<string, Blob>} The images without loss, as PNG files. Only a JPEG of each outlasts a reload. */
const files = new Map();
/** @type {{key: string, address?: string}} The cut that was asked for last, with its address once it is made. The page shows one at a time. */
let latest = { key: "" };

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
const contextOf = (width, height) =>
  /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: true }));

/** @type {(context: CanvasRenderingContext2D, type: string) => Promise<Blob>} */
const encoded = ({ canvas }, type) => new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no memory"))), type, 0.9));

/** @type {(address: string) => Promise<HTMLImageElement>} Its size is known, and its pixels are not decoded until it is drawn. */
const opened = (address) =>
  new Promise((resolve, reject) => {
    const image = new Image();
    image.addEventListener("load", () => resolve(image));
    image.addEventListener("error", reject);
    image.src = address;
  });

/** @type {(image: HTMLImageElement, mostScale?: number) => CanvasRenderingContext2D} The image on white, with no more pixels than are kept. */
function drawn(image, mostScale = 1) {
  const scale = Math.min(Math.sqrt(KEPT_PIXELS / (image.naturalWidth * image.naturalHeight)), mostScale);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.max(Math.floor(side * scale), 1));
  const context = Object.assign(contextOf(width, height), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/** @type {(file: File) => Promise<{image: string, shape: number} | string>} The name under which the image is kept and its shape, or why it is refused. */
export async function keepImage(file) {
  const address = URL.createObjectURL(file);
  try {
    const whole = await opened(address);
    if (whole.naturalWidth * whole.naturalHeight > MOST_PIXELS) return `${file.name} has ${whole.naturalWidth}×${whole.naturalHeight} pixels, and the limit is ${MOST_PIXELS / 1e6} million.`;
    const context = drawn(whole);
    const [png, image, { canvas }] = [await encoded(context, "image/png"), `image ${Date.now()}`, context];
    files.set(image, png);
    sources.set(image, URL.createObjectURL(png));
    store(image, canvas.toDataURL("image/jpeg", 0.85));
    return { image, shape: canvas.width / canvas.height };
  } catch {
    return `This browser cannot read ${file.name} as an image. Try a JPEG or a PNG.`;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** @param {string} name */
async function fileOf(name) {
  const image = await opened(sourceOf(name) ?? "");
  return { file: files.get(name) ?? (await encoded(drawn(image), "image/png")), width: image.naturalWidth, height: image.naturalHeight };
}

/**
 * Answers the state's request for a scan. That names its images, and has corners as shares of the sides, where the scanner counts pixels.
 * @type {(request: Search["body"], signal: AbortSignal) => ReturnType<typeof scan>}
 */
export async function readImage({ image, original, size, corners }, signal) {
  const kept = await Promise.all([image, original].filter(Boolean).map(String).map(fileOf)).catch(() => null);
  if (!kept) return { ok: false, reply: { status: "invalid", reason: "the browser could not keep this image: choose it again" } };
  const [{ width, height }] = kept;
  const inPixels = corners && /** @type {Corner[]} */ (JSON.parse(String(corners))).map(({ x, y }) => [x * width, y * height]);
  const { ok, reply } = await scan({ size, corners: inPixels }, kept.map(({ file }) => file), signal);
  return { ok, reply: ok ? { ...reply, corners: reply.corners.map((/** @type {number[]} */ [x, y]) => [x / width, y / height]) } : reply };
}

/** @param {string} image */
export function sourceOf(image) {
  if (!sources.has(image)) sources.set(image, load(image));
  return sources.get(image);
}

/** @type {(photo: Photo, source: string) => Promise<Blob>} What is inside the corners, as if it were seen from the front. */
async function straightened(photo, source) {
  const [whole, map] = [drawn(await opened(source), 3), perspective(cornersOf(photo))];
  const image = whole.getImageData(0, 0, whole.canvas.width, whole.canvas.height);
  const side = Math.floor(CUT_SIDE / Math.max(photo.width, photo.height));
  const cut = new ImageData(photo.width * side, photo.height * side);
  const [from, to] = [new Uint32Array(image.data.buffer), new Uint32Array(cut.data.buffer)];
  const pixel = (/** @type {number} */ share, /** @type {number} */ all) => Math.min(Math.max(Math.floor(share * all), 0), all - 1);
  for (let index = 0; index < to.length; index++) {
    const { x, y } = map(((index % cut.width) + 0.5) / cut.width, (Math.floor(index / cut.width) + 0.5) / cut.height);
    to[index] = from[pixel(y, image.height) * image.width + pixel(x, image.width)];
  }
  const context = contextOf(cut.width, cut.height);
  context.putImageData(cut, 0, 0);
  return encoded(context, "image/jpeg");
}

/**
 * The photo's grid as a CSS image. A call for another grid frees the last one, starts to make the new one, and gives nothing.
 * @param {Photo} photo
 */
export function cutOf(photo) {
  const [key, source] = [JSON.stringify([photo.image, photo.width, photo.height, photo.corners]), sourceOf(photo.image)];
  if (source && key !== latest.key) {
    if (latest.address) URL.revokeObjectURL(latest.address);
    latest = { key };
    straightened(photo, source).then((blob) => {
      if (key === latest.key) latest.address ??= URL.createObjectURL(blob);
      announce();
    });
  }
  return key === latest.key && latest.address ? `url("${latest.address}")` : undefined;
}
