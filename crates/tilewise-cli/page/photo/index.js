// All that the page needs only for images. It is downloaded with the first one.

export { checkControls, checkView } from "./check.js";
export { cropControls, cropView } from "./crop.js";
export { cutOf, keepImage, readImage } from "./images.js";
