// The place of the lessons' views, which are downloaded only when Learn is opened.

import { h } from "./dom.js";

/** @import { View } from "./controls.js" */

/** It fires `ready` when the download has ended. */
export const lessons = new EventTarget();

/** @type {View} */
let view = () => h("p#message", { role: "status" }, "Opening the lesson…");
/** @type {Promise<unknown> | undefined} */
let download;

export function loadLessons() {
  download ??= import("../lessons/frame.js")
    .then(
      ({ frameView }) => (view = frameView),
      () => (view = () => h("p#message.fault", { role: "status" }, "The lessons did not download. Check the connection, then reload the page.")),
    )
    .then(() => lessons.dispatchEvent(new Event("ready")));
}

/** @type {View} */
export const lessonView = (state, act) => h("section#lesson.stack", { "aria-label": "Lesson" }, view(state, act));
