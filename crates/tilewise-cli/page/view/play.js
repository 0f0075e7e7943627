// The door Play: the game, with its coach and its review.

import { mistakesOf } from "../state/message.js";
import { counted } from "../state/moves.js";
import { puzzleOf } from "../state/puzzle.js";
import { outcomeOf } from "../state/routes.js";
import { searchesOf } from "../state/searches.js";
import { many, nounAndWay } from "../state/words.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { pictureButtons } from "./picture.js";
import { distanceField, goalView, kindChips, settingsView } from "./settings.js";

/** @import { View } from "./controls.js" */

/** @type {View} */
function reviewView(state, act) {
  const [mistakes, { reviewed }, { metric }] = [mistakesOf(state), state.work, puzzleOf(state)];
  if (!mistakes || !reviewed) return null;
  const { distance = 0 } = outcomeOf(state, searchesOf(state).review)?.reply ?? {};
  const found = `${mistakes.length ? many(mistakes.length, "mistake") : "No mistakes"} in ${many(counted(reviewed.played, metric).length)}.`;
  const items = mistakes.map(({ before, made, better, loss }) => {
    // To go on with the move before costs nothing, so the fault may be that it ended too soon.
    const last = counted(before, metric).length;
    const goingOn = better && counted(before + better.moves, metric).length === last ? `going on with move ${last} by ` : "";
    const instead = better ? `${goingOn}sliding ${nounAndWay(better)} was better` : "the board was already solved";
    const text = `Move ${counted(before + made.moves, metric).length}: sliding ${nounAndWay(made)} lost ${many(loss)}; ${instead}.`;
    return h("li", {}, text, button("Go there", () => act.revisit(before), { class: "quiet" }));
  });
  return h("div#review.card", { "data-reveal": reviewed.played },
    h("p#summary", { role: "status" }, `${found} The shortest solution has ${many(distance)}.`),
    items.length > 0 && h("ol#mistakes", { "aria-label": "Mistakes" }, items),
  );
}

/** @type {View} */
export function playView(state, act) {
  const { isRigid, status, canSolve, played } = puzzleOf(state);
  return [
    h("div.buttons", {},
      button("Hint", canSolve && (() => act.advise("hint")), { class: "primary" }),
      button("Solve", canSolve && act.solve),
      button("Restart", played !== "" && act.restart),
      button("Scramble", () => act.scramble()),
    ),
    h("div.buttons.minor", {},
      button("Moves left", canSolve && (() => act.advise("left")), { class: "quiet" }),
      button("Best moves", canSolve && (() => act.advise("best")), { class: "quiet" }),
      button("Review", status === "solvable" && played !== "" && act.review, { class: "quiet" }),
    ),
    reviewView(state, act),
    h("div.card.stack", {},
      h("div.beside", {}, goalView(state, act), h("div.stack", {}, distanceField(state, act), button("Edit board", () => act.carryTo("solve")))),
      !isRigid && h("div.buttons", {}, pictureButtons(state, act)),
      kindChips(state, act),
    ),
    settingsView(state, act),
    h("p.note.keys", {}, isRigid && [h("kbd", {}, "Enter"), " pick · "], h("kbd", {}, "←"), h("kbd", {}, "↑"), h("kbd", {}, "↓"), h("kbd", {}, "→"), isRigid ? " slide · " : " slide a tile · ", h("kbd", {}, "H"), " hint · ", h("kbd", {}, "U"), " undo"),
  ];
}
