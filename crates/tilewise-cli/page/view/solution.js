// An open solution. The button for the next move is large and stays in one place, for a hand that is busy with a toy.

import { progressOf } from "../state/progress.js";
import { isUnnumbered, puzzleOf } from "../state/puzzle.js";
import { arrow, verdict, way, wayFrom } from "../state/words.js";
import { button, iconButton, PACES, select } from "./controls.js";
import { h } from "./dom.js";
import { comparisonView } from "./comparison.js";
import { pieceView } from "./picture.js";
import { metricChips, partialGoals } from "./settings.js";

/** @import { Act } from "../actions/index.js" */
/** @import { Progress } from "../state/progress.js" */
/** @import { State } from "../state/state.js" */
/** @import { View } from "./controls.js" */
/** @import { Content } from "./dom.js" */

/** A longer solution is listed in parts of this many steps. */
const LISTED = 100;

/** @type {(state: State, progress: Progress, act: Act) => Content} */
function stepList(state, { steps, made, detour }, act) {
  const first = Math.max(Math.min(made, steps.length - 1), 0);
  const start = first - (first % LISTED);
  const items = steps.slice(start, start + LISTED).map((step, offset) => {
    const index = start + offset;
    const [name, face] = isUnnumbered(state) ? [wayFrom(step, puzzleOf(state).width), pieceView(state, step.origin)] : [way(step), step.label];
    const props = { tabindex: -1, class: index < made && "made", "aria-current": index === made && !detour && "step", "aria-label": name };
    return h("li", {}, button("step", () => act.seek(index), props, [face, arrow(step)]));
  });
  return h("ol#steps", { start: start + 1, "aria-label": puzzleOf(state).isRigid ? "Pieces to slide" : "Tiles to slide" }, items);
}

/** @type {View} */
export function solutionView(state, act) {
  const progress = progressOf(state);
  const [canGoOn, canGoBack] = [progress?.next !== undefined, Boolean(progress && (progress.shared > 0 || progress.detour))];
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => act.seek(target.valueAsNumber);
  return [
    h("div.transport", {},
      iconButton("Previous move", canGoBack && act.backward),
      button("Next move", canGoOn && act.forward, { class: "primary large", "data-focus": true }),
      iconButton(state.isPlaying ? "Pause" : "Play the moves", progress !== null && act.playOrPause, { key: "play" }),
    ),
    progress?.detour && !puzzleOf(state).isSolved
      ? button("Solve from here", act.solve, { class: "quiet" })
      : h("p#verdict", {}, progress && verdict(progress)),
    h("div.transport", {},
      iconButton("First move", canGoBack && (() => act.seek(0)), { class: "icon quiet" }),
      h("input#seek", { type: "range", min: 0, max: progress?.steps.length ?? 0, value: progress?.made ?? 0, oninput, "aria-label": "Moves of the solution made" }),
      iconButton("Last move", canGoOn && (() => act.seek(Infinity)), { class: "icon quiet" }),
    ),
    h("div.card.stack", {},
      progress && stepList(state, progress, act),
      partialGoals(state, act),
      h("div.fields", {}, metricChips(state, act), select("Speed", state.settings.pace, PACES, (pace) => act.set("pace", pace))),
    ),
    comparisonView(state, act),
  ];
}
