// The pixels of images, which are too large for the state. They stay in this tab and are sent nowhere.

import { cornersOf } from "../state/photo.js";
import { perspective } from "../state/warp.js";
import { load, store } from "./storage.js";

/** @import { Photo } from "../state/state.js" */

/** In pixels: the longer side of the image that is kept, and of what is cut from it. */
const [IMAGE_SIDE, CUT_SIDE] = [1400, 900];

/** It fires `ready` when a cut that was asked for can be drawn. */
export const cuts = new EventTarget();

/** @type {Map<string, string | undefined>} Each image as a data address. */
const sources = new Map();
/** @type {{key: string, address?: string}} The cut that was asked for last, with its address once it is made. The page shows one at a time. */
let latest = { key: "" };

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
const contextOf = (width, height) => /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d"));

/** @type {(address: string) => Promise<CanvasRenderingContext2D>} The image on white, at the size at which images are kept. */
async function decoded(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const scale = IMAGE_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.max(Math.round(side * scale), 1));
  const context = contextOf(width, height);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/**
 * Gives the name under which the image is kept and its shape, or null if the file is no image.
 * @param {File} file
 */
export async function keepImage(file) {
  const address = URL.createObjectURL(file);
  try {
    const [{ canvas }, image] = [await decoded(address), `image ${Date.now()}`];
    const source = canvas.toDataURL("image/jpeg", 0.85);
    sources.set(image, source);
    store(image, source);
    return { image, shape: canvas.width / canvas.height };
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** @param {string} image */
export function sourceOf(image) {
  if (!sources.has(image)) sources.set(image, load(image));
  return sources.get(image);
}

/** @type {(photo: Photo, source: string) => Promise<Blob | null>} What is inside the corners, as if it were seen from the front. */
async function straightened(photo, source) {
  const [whole, map] = [await decoded(source), perspective(cornersOf(photo))];
  const image = whole.getImageData(0, 0, whole.canvas.width, whole.canvas.height);
  const side = Math.floor(CUT_SIDE / Math.max(photo.width, photo.height));
  const cut = new ImageData(photo.width * side, photo.height * side);
  const [from, to] = [new Uint32Array(image.data.buffer), new Uint32Array(cut.data.buffer)];
  const pixel = (/** @type {number} */ share, /** @type {number} */ all) => Math.min(Math.floor(share * all), all - 1);
  for (let index = 0; index < to.length; index++) {
    const { x, y } = map(((index % cut.width) + 0.5) / cut.width, (Math.floor(index / cut.width) + 0.5) / cut.height);
    to[index] = from[pixel(y, image.height) * image.width + pixel(x, image.width)];
  }
  const context = contextOf(cut.width, cut.height);
  context.putImageData(cut, 0, 0);
  return new Promise((resolve) => context.canvas.toBlob(resolve, "image/jpeg", 0.9));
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
      if (blob && key === latest.key) latest.address ??= URL.createObjectURL(blob);
      cuts.dispatchEvent(new Event("ready"));
    });
  }
  return key === latest.key && latest.address ? `url("${latest.address}")` : undefined;
}
