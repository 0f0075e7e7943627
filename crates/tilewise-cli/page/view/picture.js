// Choosing an image, marking its grid, and putting its pieces in order.

import { cutOf, keepImage, sourceOf } from "../browser/images.js";
import { cornersOf } from "../state/photo.js";
import { perspective } from "../state/warp.js";
import { holder, tile, tray } from "./board.js";
import { button, sides } from "./controls.js";
import { h } from "./dom.js";

/** @import { Act } from "../actions/index.js" */
/** @import { View } from "./controls.js" */

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];

/** @type {Record<string, number[] | undefined>} How far an arrow key moves a corner, in shares of the image. */
const NUDGES = { ArrowDown: [0, 0.01], ArrowLeft: [-0.01, 0], ArrowRight: [0.01, 0], ArrowUp: [0, -0.01] };

/** @type {(input: HTMLInputElement, act: Act) => Promise<void>} */
async function choose(input, act) {
  const [file] = input.files ?? [];
  input.value = "";
  if (!file) return;
  const kept = await keepImage(file);
  if (kept) act.chooseImage(kept.image, kept.shape);
  else act.notify(`This browser cannot read ${file.name} as an image. Try a JPEG or a PNG.`);
}

/** @type {View} */
export function pictureButtons({ work: { photo, picture } }, act) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => choose(target, act);
  return [
    h("input#file", { type: "file", accept: "image/*", hidden: true, onchange }),
    button("Use a picture", () => document.getElementById("file")?.click()),
    photo && button("Back to the picture", () => act.showPhoto(photo.gap === null ? "crop" : "order")),
    picture && button("Remove the picture", act.removePicture),
  ];
}

/** @type {View} */
export function cropView({ work: { photo } }, act) {
  if (!photo) return null;
  const corners = cornersOf(photo);
  const source = perspective(corners);
  const at = (/** @type {number} */ u, /** @type {number} */ v) => Object.values(source(u, v)).join(" ");
  const shares = (/** @type {number} */ count) => Array.from({ length: count + 1 }, (_, index) => index / count);
  const lines = [...shares(photo.width).map((u) => `M${at(u, 0)}L${at(u, 1)}`), ...shares(photo.height).map((v) => `M${at(0, v)}L${at(1, v)}`)];
  const handles = corners.map(({ x, y }, index) =>
    h("button", {
      type: "button",
      "aria-label": `${CORNERS[index]} corner`,
      style: { left: `${100 * x}%`, top: `${100 * y}%` },
      onpointerdown: (/** @type {PointerEvent & {target: Element}} */ { target, pointerId }) => target.setPointerCapture(pointerId),
      onpointermove: (/** @type {PointerEvent & {target: Element}} */ { target, pointerId, clientX, clientY }) => {
        const box = target.hasPointerCapture(pointerId) && target.parentElement?.getBoundingClientRect();
        if (box) act.moveCorner(index, (clientX - box.x) / box.width, (clientY - box.y) / box.height);
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const nudge = NUDGES[event.key];
        if (!nudge) return;
        event.preventDefault();
        act.moveCorner(index, x + nudge[0], y + nudge[1]);
      },
    }),
  );
  return h("div#crop", { style: { "--shape": photo.shape } },
    h("img", { src: sourceOf(photo.image), alt: "Your image" }),
    h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, h("path", { d: lines.join("") })),
    handles,
  );
}

/** @type {View} */
export function orderView({ work: { photo }, cursor, picked }, act) {
  if (!photo) return null;
  const tiles = photo.order.map((_, piece) => {
    const [cell, isGap] = [photo.order.indexOf(piece), piece === photo.gap];
    const kinds = ["movable", isGap && "gap", cell === cursor && "cursor", cell === picked && "picked"];
    const props = { key: piece, id: `cell-${cell}`, "aria-pressed": String(cell === picked), onclick: () => act.pick(cell) };
    return tile(photo, { cell, home: piece, name: isGap ? "gap" : `piece ${piece + 1}`, kinds }, props);
  });
  return tray(photo, holder("Pieces of the picture", cursor in tiles && cursor), tiles, cutOf(photo));
}

/** @type {View} */
export function photoControls({ door, work: { photo, photoStep } }, act) {
  if (!photo) return null;
  const lost = !sourceOf(photo.image) && h("p.fault", {}, "The browser could not keep this image. Press Close, and choose it again.");
  if (photoStep === "order") {
    return [lost, h("div.buttons", {}, button("It is in order", photo.gap !== null && act.takeOrder, { class: "primary" }), button("Crop again", () => act.showPhoto("crop")))];
  }
  return [
    lost,
    h("div.fields", {}, sides(photo, act.dividePhoto)),
    h("div.buttons", {},
      button("It shows my puzzle", () => act.showPhoto("order"), { class: door === "solve" && "primary" }),
      button("Play it as tiles", act.playAsTiles, { class: door !== "solve" && "primary" }),
    ),
    h("p.note", {}, "The image never leaves your browser."),
  ];
}
