// What every door shows: the board with its toolbar, and beside or below it the message and that door's controls.

import { LAYOUTS } from "../state/layouts.js";
import { messageOf } from "../state/message.js";
import { puzzleOf, screenOf } from "../state/puzzle.js";
import { direction, many } from "../state/words.js";
import { blocksView } from "./blocks.js";
import { boardView } from "./board.js";
import { button, chips, iconButton, linkButton } from "./controls.js";
import { h } from "./dom.js";
import { learnView } from "./learn.js";
import { lessonView } from "./lesson.js";
import { photoView, pieceView } from "./picture.js";
import { playView } from "./play.js";
import { solutionView } from "./solution.js";
import { solveView } from "./solve.js";

/** @import { Act } from "../actions/index.js" */
/** @import { State } from "../state/state.js" */
/** @import { View } from "./controls.js" */

/** @type {View} */
const stageView = (state, act) => (puzzleOf(state).isRigid ? blocksView : boardView)(state, act);

/** @type {Record<string, [stage: View, controls: View]>} */
const SCREENS = {
  solve: [stageView, solveView],
  play: [stageView, playView],
  learn: [stageView, learnView],
  follow: [stageView, solutionView],
  crop: [photoView("cropView"), photoView("cropControls")],
  check: [photoView("checkView"), photoView("checkControls")],
};

/** @type {(state: State, act: Act) => void} Closes the picture if it is open, and otherwise the solution. */
export const closeScreen = (state, act) => (state.work.photoStep ? act.showPhoto(null) : act.carryTo(state.door));

/** @type {View} */
function layouts({ work }, act) {
  const offered = [...LAYOUTS.entries()].filter(([, { kind }]) => kind === work.kind);
  const [value = ""] = offered.find(([, { fields }]) => fields.board === work.board) ?? [];
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => act.chooseLayout(Number(target.value));
  return h("select", { value, onchange, "aria-label": "Layout" },
    h("option", { value: "", disabled: true }, "Layouts"),
    offered.map(([index, { name }]) => h("option", { key: index, value: index }, name)),
  );
}

/** @type {View} */
function toolbar(state, act) {
  const [{ width, height, count, isRigid }, screen] = [puzzleOf(state), screenOf(state)];
  const sizes = () => isRigid ? layouts(state, act) : chips("Size", [3, 4, 5].map((side) => [`${side}`, `${side}×${side}`, side === width && side === height]), (side) => act.resize(+side, +side));
  const close = () => closeScreen(state, act);
  return h("div.toolbar", {},
    screen === "solve" || (screen === state.door && !count) ? sizes() : screen !== state.door && button("Close", close, { class: "quiet close" }),
    screen !== "solve" && !state.work.photoStep && count > 0 && h("p#played", {}, many(count)),
    h("div.tools", {},
      iconButton("Undo", state.past.length > 0 && act.undo),
      iconButton("Redo", state.future.length > 0 && act.redo),
      linkButton(state, act),
    ),
  );
}

/** @type {View} */
function status(state, act) {
  const { lead, text, tone, offer, why, piece } = messageOf(state);
  const words = piece ? [h("span.spoken", {}, text), h("span.shown", { "aria-hidden": "true" }, "Slide", pieceView(state, piece.origin), direction(piece))] : text;
  // A screen reader could not keep up with a solution that is playing.
  const live = { role: "status", "aria-live": state.isPlaying ? "off" : "polite" };
  return [
    h("div.status", { class: tone, "data-reveal": (tone === "bad" || offer === "retry") && text },
      h("p#message", live, lead && h("small", {}, `${lead} `), words),
      offer === "stop" && button("Stop", act.stop, { class: "stop" }),
      offer === "retry" && button("Try again", act.retry),
    ),
    h("p#notice", { role: "status", "data-reveal": state.notice || undefined }, state.notice),
    why && h("details.why", {}, h("summary", {}, "Why can it not be solved?"), h("p.note", {}, why), button("Show the test, step by step", () => act.openLesson("parity"), { class: "quiet" })),
  ];
}

/** @type {View} */
export function pageView(state, act) {
  const screen = screenOf(state);
  if (screen === "home") return null;
  if (screen === "lesson") return lessonView(state, act);
  const [stage, controls] = SCREENS[screen];
  return [
    h("section#stage", { "aria-label": "Puzzle", class: screen }, toolbar(state, act), stage(state, act)),
    h("section#panel.stack", { "aria-label": "Controls", class: puzzleOf(state).isRigid && "rigid" }, status(state, act), h("div.stack", { key: screen }, controls(state, act))),
  ];
}
