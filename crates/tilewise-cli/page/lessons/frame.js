// What every lesson has: its title, whose board it shows, its settings, and the controls that go through its steps.

import { lessonOf, PHASES } from "../state/lesson.js";
import { messageOf, unfinished } from "../state/message.js";
import { puzzleOf } from "../state/puzzle.js";
import { outcomeOf } from "../state/routes.js";
import { button, iconButton, linkButton, PACES, select } from "../view/controls.js";
import { h } from "../view/dom.js";
import { GENETIC } from "./genetic.js";
import { PARITY } from "./parity.js";
import { SEARCH } from "./search.js";

/** @import { Act } from "../actions/index.js" */
/** @import { Message } from "../state/message.js" */
/** @import { State } from "../state/state.js" */
/** @import { View } from "../view/controls.js" */
/** @import { Content } from "../view/dom.js" */
/** @import { OpenLesson, Topic } from "./figures.js" */

/** @type {Record<string, Topic>} */
const TOPICS = { astar: SEARCH, genetic: GENETIC, parity: PARITY };

/** @type {(state: State, lesson: OpenLesson) => boolean} Whether the genetic method gave up before its first generation, as it would with any seed. */
function isTooFar(state, { searches }) {
  const run = outcomeOf(state, searches.run)?.reply;
  return run?.code === "budget" && !run.curve;
}

/** @type {(state: State, lesson: OpenLesson) => Message} Why there is no step to show. */
function obstacle(state, lesson) {
  const { board, misfit, awaited, searches } = lesson;
  if (isTooFar(state, lesson)) return { text: "This board needs more moves than a genome holds, so no run could solve it." };
  if (misfit) return { text: misfit };
  if (!board) return messageOf(state);
  return unfinished(outcomeOf(state, awaited ?? searches.run ?? searches.first), "The solver is at work…");
}

/** @type {(state: State, act: Act, warning: string | undefined) => Content} */
function source({ lesson: { example } }, act, warning) {
  return h("div#source", { class: warning && "warning" },
    h("p", {}, warning ?? (example ? "This is a short example. Your board is kept." : "This is your board.")),
    button(example ? "Use my board" : "Use a short example", () => act.useExample(!example), { key: "example", class: "quiet" }),
  );
}

/** @type {(state: State, act: Act, lesson: OpenLesson) => Content} The slider of the genetic lesson goes by whole generations. */
function transport({ isPlaying }, act, { topic, step, last }) {
  const [canGoOn, canGoBack] = [last !== undefined && step < last, last !== undefined && step > 0];
  const [stride, name] = topic === "genetic" ? [PHASES.length, "Generation"] : [1, "Step"];
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => act.seekStep(target.valueAsNumber * stride + (step % stride));
  const [value, max] = [step, last ?? step].map((it) => Math.floor(it / stride));
  return h("div#deck", {},
    h("div.transport", {},
      iconButton("Previous step", canGoBack && (() => act.stepBy(-1))),
      button("Next step", canGoOn && (() => act.stepBy(1)), { class: "primary", "data-focus": true }),
      iconButton(isPlaying ? "Pause" : "Play the steps", last !== undefined && act.playOrPauseLesson, { key: "play" }),
    ),
    h("div.transport", {},
      iconButton("First step", canGoBack && (() => act.seekStep(0)), { class: "icon quiet" }),
      h("input#seek", { type: "range", min: 0, max, value, oninput, "aria-label": name }),
      iconButton("Last step", canGoOn && (() => act.seekStep(Infinity)), { class: "icon quiet" }),
    ),
  );
}

/** @type {View} */
export function frameView(state, act) {
  const lesson = lessonOf(state);
  if (!lesson) return null;
  const [{ board, misfit }, topic] = [lesson, TOPICS[lesson.topic]];
  // A search that has failed leaves nothing to show.
  const shown = board && lesson.last !== undefined && !outcomeOf(state, lesson.awaited) ? topic.step(state, act, { ...lesson, board }) : undefined;
  /** @type {Message} */
  const { lead, text, tone, offer } = shown ?? obstacle(state, lesson);
  const isUnsolvable = misfit && lesson.topic !== "parity" && puzzleOf(state).status === "unsolvable" && !puzzleOf(state).isRigid;
  return [
    h("div.toolbar", {}, button("Close", () => act.carryTo("learn"), { class: "quiet close" }), h("h2", {}, topic.title(state)), h("div.tools", {}, linkButton(state, act))),
    h("p#notice", { role: "status" }, state.notice),
    h("div.preface", {}, source(state, act, shown?.warning), board && topic.settings?.(state, act)),
    board && transport(state, act, lesson),
    h("div.status", { class: tone },
      h("p#message", { role: "status", "aria-live": state.isPlaying ? "off" : "polite" }, lead && h("small", {}, `${lead} `), text),
      offer === "stop" && button("Stop", act.stop, { class: "stop" }),
      offer === "retry" && button("Try again", act.retry),
    ),
    isUnsolvable && button("Show the test", () => act.openLesson("parity"), { class: "primary" }),
    isTooFar(state, lesson) && button("Show it on a short example", () => act.useExample(true), { class: "primary" }),
    board && h("div#body.stack", {}, shown?.body),
    board && h("div.afterword", {},
      select("Speed", state.settings.pace, PACES, (pace) => act.set("pace", pace)),
      h("p.note.keys", {}, h("kbd", {}, "→"), " next step, ", h("kbd", {}, "←"), " previous step, ", h("kbd", {}, "Space"), " play or pause, ", h("kbd", {}, "Esc"), " close"),
    ),
  ];
}
