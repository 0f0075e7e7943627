// The ways in which an image arrives: it is chosen, taken with a camera, pasted or dropped.

import { NO_PHOTOS, photos } from "./downloads.js";

/** @import { Act } from "../actions/index.js" */
/** @import { State } from "../state/state.js" */

/** @type {(now: () => State, act: Act) => void} */
export function listenForImages(now, act) {
  /** @type {File | undefined} A large image may still be opening when the next one comes. */
  let latest;

  /** @type {(file: File, isOriginal?: boolean) => Promise<void>} */
  async function take(file, isOriginal = false) {
    latest = file;
    if (now().door === "home") act.enter("solve");
    act.notify("Opening the image…");
    const kept = (await (await photos.load())?.keepImage(file)) ?? NO_PHOTOS;
    if (latest !== file) return;
    if (typeof kept === "string") act.notify(kept);
    else if (isOriginal) act.giveOriginal(kept.image);
    else act.chooseImage(kept.image, kept.shape);
  }

  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[type=file]"))) {
    input.addEventListener("change", () => {
      const [file] = input.files ?? [];
      input.value = "";
      if (file) take(file, input.id === "original");
    });
  }
  document.addEventListener("click", ({ target }) => {
    const opener = target instanceof Element ? target.closest("[data-opens]") : null;
    document.getElementById(opener?.getAttribute("data-opens") ?? "")?.click();
  });
  document.addEventListener("paste", (event) => {
    const [file] = event.clipboardData?.files ?? [];
    // A spreadsheet copies its cells both as text and as an image, and the text is exact.
    if (!file || /^[\s\d]*\d\s+\d[\s\d]*$/.test(event.clipboardData?.getData("text") ?? "")) return;
    event.preventDefault();
    take(file);
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}
