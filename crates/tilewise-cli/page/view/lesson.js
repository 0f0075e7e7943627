// The place of the lessons' views, which are downloaded only when Learn is opened.

import { lessons } from "../browser/downloads.js";
import { h } from "./dom.js";

/** @import { View } from "./controls.js" */

const placeholder = () =>
  lessons.hasFailed
    ? h("p#message.fault", { role: "status" }, "The lessons did not download. Check the connection, then reload the page.")
    : h("p#message", { role: "status" }, "Opening the lesson…");

/** @type {View} */
export const lessonView = (state, act) => h("section#lesson.stack", { "aria-label": "Lesson" }, lessons.module ? lessons.module.frameView(state, act) : placeholder());
