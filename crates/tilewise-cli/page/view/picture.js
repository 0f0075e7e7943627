// The ways to an image, and its pieces in other views. The views of the image itself are downloaded only when there is one.

import { NO_PHOTOS, photos } from "../browser/downloads.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

/** @import { State } from "../state/state.js" */
/** @import { View } from "./controls.js" */
/** @import { Content } from "./dom.js" */

/** @type {(label: string, input: "file" | "camera" | "original") => Content} It opens that input of index.html. */
export const fileButton = (label, input) => button(label, () => {}, { "data-opens": input, class: input === "camera" && input });

/** @type {View} */
export const pictureButtons = ({ work: { photo, picture } }, act) => [
  fileButton("Use a picture", "file"),
  fileButton("Take a photo", "camera"),
  photo && button("Back to the picture", () => act.showPhoto(photo.reading ? "check" : "crop")),
  picture && button("Remove the picture", act.removePicture),
];

/** @type {(name: "cropView" | "cropControls" | "checkView" | "checkControls") => View} */
export const photoView = (name) => (state, act) => photos.module?.[name](state, act) ?? (photos.hasFailed && name.endsWith("View") && h("p.fault", {}, NO_PHOTOS));

/** @type {(state: State) => string | undefined} The CSS image that is painted on the board, once it is ready. */
export const paintOf = ({ work: { picture } }) => (picture ? photos.module?.cutOf(picture.photo) : undefined);

/** @type {(grid: {width: number, height: number}, cell: number) => Record<string, number>} Where a cell is, from 0 to 1 each way. */
export const placeOf = ({ width, height }, cell) => ({ "--across": (cell % width) / Math.max(width - 1, 1), "--down": Math.floor(cell / width) / Math.max(height - 1, 1) });

/** @type {(state: State, cell: number) => Content} One cell of the board's picture, among words. */
export function pieceView(state, cell) {
  const { width = 1, height = 1 } = state.work.picture?.photo ?? {};
  return h("i.piece", { style: { "--picture": paintOf(state), "--columns": width, "--rows": height, ...placeOf({ width, height }, cell) } });
}
