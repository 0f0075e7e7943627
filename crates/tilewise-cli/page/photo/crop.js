// The whole image with its grid, whose corners can be moved under a magnifier.

import { cornersOf } from "../state/photo.js";
import { outcomeOf } from "../state/routes.js";
import { searchesOf } from "../state/searches.js";
import { perspective } from "../state/warp.js";
import { button, sides } from "../view/controls.js";
import { h } from "../view/dom.js";
import { fileButton } from "../view/picture.js";
import { sourceOf } from "./images.js";
import { WHERE_IMAGES_GO } from "./scanner.js";

/** @import { Act } from "../actions/index.js" */
/** @import { Photo, State } from "../state/state.js" */
/** @import { Corner } from "../state/warp.js" */
/** @import { View } from "../view/controls.js" */
/** @import { Content } from "../view/dom.js" */

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];

/** @type {Record<string, number[] | undefined>} How far an arrow key moves a corner, in shares of the image. */
const NUDGES = { ArrowDown: [0, 0.005], ArrowLeft: [-0.005, 0], ArrowRight: [0.005, 0], ArrowUp: [0, -0.005] };

/** Where the pointer and its corner were when a drag began. The corner moves as far as the pointer does, and so never jumps. */
let grip = { clientX: 0, clientY: 0, x: 0, y: 0 };

/** @param {State} state */
const isScanning = (state) => searchesOf(state).scan !== undefined && !outcomeOf(state, searchesOf(state).scan);

/** @type {(corner: Corner, index: number, act: Act) => Content} A corner's button, and the magnifier that shows while it is held. */
const handle = ({ x, y }, index, act) => [
  h("button", {
    type: "button",
    "aria-label": `${CORNERS[index]} corner`,
    style: { "--x": x, "--y": y },
    onpointerdown: (/** @type {PointerEvent & {target: Element}} */ { target, pointerId, clientX, clientY }) => {
      target.setPointerCapture(pointerId);
      grip = { clientX, clientY, x, y };
    },
    onpointermove: (/** @type {PointerEvent & {target: Element}} */ { target, pointerId, clientX, clientY }) => {
      const box = target.hasPointerCapture(pointerId) && target.parentElement?.getBoundingClientRect();
      if (box) act.moveCorner(index, grip.x + (clientX - grip.clientX) / box.width, grip.y + (clientY - grip.clientY) / box.height);
    },
    ongotpointercapture: (/** @type {{target: Element}} */ { target }) => target.toggleAttribute("data-held", true),
    onlostpointercapture: (/** @type {{target: Element}} */ { target }) => target.toggleAttribute("data-held", false),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const nudge = NUDGES[event.key];
      if (!nudge) return;
      event.preventDefault();
      act.moveCorner(index, x + nudge[0], y + nudge[1]);
    },
  }),
  h("i.magnifier", { style: { "--x": x, "--y": y }, class: y < 0.3 && "below" }),
];

/** @type {(photo: Photo) => Content} */
function gridLines(photo) {
  const source = perspective(cornersOf(photo));
  const at = (/** @type {number} */ u, /** @type {number} */ v) => Object.values(source(u, v)).join(" ");
  const shares = (/** @type {number} */ count) => Array.from({ length: count + 1 }, (_, index) => index / count);
  const lines = [...shares(photo.width).map((u) => `M${at(u, 0)}L${at(u, 1)}`), ...shares(photo.height).map((v) => `M${at(0, v)}L${at(1, v)}`)];
  return h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, h("path", { d: lines.join("") }));
}

/** @type {View} */
export function cropView(state, act) {
  const { photo } = state.work;
  const source = photo && sourceOf(photo.image);
  if (!photo || !source) return h("p.fault", {}, "The browser could not keep this image. Choose it again.");
  return h("div#crop", { style: { "--shape": photo.shape, "--picture": `url("${source}")` } },
    h("img", { src: source, alt: "Your image", draggable: "false" }),
    (photo.isMarked || !isScanning(state)) && gridLines(photo),
    !isScanning(state) && cornersOf(photo).map((corner, index) => handle(corner, index, act)),
  );
}

/** @type {View} */
export function cropControls(state, act) {
  const { door, work: { photo } } = state;
  const failure = outcomeOf(state, searchesOf(state).scan);
  const isRefused = failure?.isFinal && failure.code !== "no-board";
  return [
    photo && !isScanning(state) && [
      h("div.fields", {}, sides(photo, act.dividePhoto)),
      h("div.buttons", {},
        isRefused
          ? button("Order the pieces myself", act.orderByHand, { class: "primary" })
          : button(door === "play" ? "It shows my puzzle" : "Read this grid", act.readPhoto, { class: door !== "play" && "primary" }),
        button("Play it as tiles", act.playAsTiles, { class: door === "play" && "primary" }),
        failure?.code === "no-board" && fileButton("Add the whole picture", "original"),
        fileButton("Another picture", "file"),
      ),
    ],
    h("p.note", {}, WHERE_IMAGES_GO),
  ];
}
