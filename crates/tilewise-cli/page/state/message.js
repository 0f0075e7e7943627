// What the page says under the board, and the tiles that it points out. One function gives both, so they agree.

import { drawingMessage, obstacleOfBlocks, playingMessage } from "./block-messages.js";
import { readMoves, singles } from "./moves.js";
import { progressOf } from "./progress.js";
import { isUnnumbered, puzzleOf, screenOf, stepsOf } from "./puzzle.js";
import { outcomeOf } from "./routes.js";
import { searchesOf } from "./searches.js";
import { chosenGoalOf } from "./start.js";
import { derived } from "./state.js";
import { EXHAUSTED, many, nounAndWay, sentence, unproven, way, wayFrom } from "./words.js";

/** @import { Step } from "./puzzle.js" */
/** @import { Analysis, Outcome } from "./routes.js" */
/** @import { Reading, State } from "./state.js" */

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {string} [lead] A few words that stand above the text.
 * @property {"good" | "bad" | "doubt" | "move"} [tone]
 * @property {Step[]} [marks]
 * @property {Step} [piece] The move of a tile that has no number. The view shows that piece in place of the words.
 * @property {"stop" | "retry"} [offer]
 * @property {string} [why] The solver's own explanation, for those who ask.
 */

const FOR_WORDS = " If the letters spell words, put spaces between them, and write the solved puzzle as your own goal.";
const FOR_BLOCKS = " If cells with one label slide together, choose Klotski or Rush Hour.";

/** @type {(outcome: Outcome | undefined, waiting: string) => Message} For a search that has given nothing to show. */
export function unfinished(outcome, waiting) {
  if (!outcome) return { text: waiting, offer: "stop" };
  if (outcome.isStopped) return { text: "The search is stopped.", offer: "retry" };
  if ((outcome.code ?? outcome.reply?.code) === "exhausted") return { text: EXHAUSTED, tone: "bad" };
  return { text: sentence(outcome.reason ?? outcome.reply.reason ?? "no answer was found"), tone: "bad", offer: outcome.isFinal ? undefined : "retry" };
}

/** @type {(state: State) => Message | undefined} For a board that cannot be solved as it is. */
function obstacle(state) {
  const { status, reading, position, isEmpty, isRigid } = puzzleOf(state);
  const { door, work, digits } = state;
  if (status === "reading") return { text: state.download === null ? "Reading the board…" : "Downloading the solver…" };
  const ofBlocks = isRigid ? obstacleOfBlocks(state) : undefined;
  if (ofBlocks) return ofBlocks;
  if (status === "entering") {
    if (door !== "solve") return { text: isEmpty ? "Press Scramble for a board." : "This board is not complete. Finish it under Solve, or press Scramble." };
    if (digits) return { text: `Type the next digit, or press Space for ${digits}.` };
    return { text: isEmpty ? "Copy your puzzle: tap or type its numbers, row by row." : "Which tile is in the marked cell?" };
  }
  if (status === "refused") {
    const outcome = outcomeOf(state, reading);
    const message = unfinished(outcome, "");
    if (isRigid || !outcome?.isFinal) return message;
    if (outcome.code === "unclear-pieces" || /\.\S*\./.test(work.board)) return { ...message, text: message.text + FOR_BLOCKS };
    // An x may be the blank among numbers.
    const mayBeWords = chosenGoalOf(state) === "standard" && /[a-wyz]/i.test(work.board) && !/[1-9]/.test(work.board);
    return { ...message, text: message.text + (mayBeWords ? FOR_WORDS : "") };
  }
  if (status !== "unsolvable") return undefined;
  if (work.picture?.isCopied) return { text: "The picture’s board cannot reach this goal. Go back to the picture to check it.", tone: "doubt" };
  const why = (position?.reason ?? "").split("; ").map(sentence).join(" ");
  const remedy = door === "solve" ? "Tap two tiles to swap them, or choose another goal." : "Check the tiles and the goal.";
  return { text: `No moves can solve this board. Is it copied right? ${remedy}`, tone: "bad", why };
}

/** @type {(state: State) => Message} For an image that is shown whole. */
function cropping(state) {
  const { scan } = searchesOf(state);
  const outcome = outcomeOf(state, scan);
  if (!scan) return { text: "Drag the corners to those of the grid, and set its columns and rows." };
  if (outcome?.code !== "no-board") return unfinished(outcome, "Reading the image…");
  return { text: "No puzzle was found. Drag the corners to those of its grid, and set its columns and rows.", tone: "doubt" };
}

/** @type {(state: State, reading: Reading) => Message} A reading that cannot be solved is most likely wrong, so it is only in doubt. */
function checking(state, { kind, homes, doubts }) {
  const [outcome, isNumbers] = [outcomeOf(state, searchesOf(state).check), kind === "numbers"];
  if (outcome && !outcome.reply) return unfinished(outcome, "");
  if (state.picked !== null) return { text: isNumbers ? "Which number is on this tile?" : "Now tap the piece to swap it with." };
  if (!outcome) return { text: state.download === null ? "Checking the board…" : "Downloading the solver…" };
  const remedy = isNumbers ? "Tap a wrong one to mend it." : "Tap or drag two pieces to swap them.";
  if (outcome.reply?.status === "unsolvable") {
    const doubt = isNumbers ? "A number may be misread, or the goal may be another." : "Two pieces seem to be mixed up, perhaps two that look alike.";
    return { text: `${doubt} ${remedy}`, tone: "doubt" };
  }
  if (!isNumbers && homes.every((home, cell) => home === cell)) return { text: `The pieces are as they stand in the image. Is that the whole picture? ${remedy}`, tone: "doubt" };
  if (doubts.length > 0) return { text: `${isNumbers ? "Are the marked numbers right?" : "Are the marked pieces in their places?"} ${remedy}`, tone: "doubt" };
  return { text: `${isNumbers ? "These numbers were read." : "Is this the whole picture?"} ${remedy}` };
}

/** @type {(state: State, lead: string, step: Step) => Message} */
function naming(state, lead, step) {
  const piece = isUnnumbered(state) ? step : undefined;
  return { lead, text: `Slide ${piece ? wayFrom(step, puzzleOf(state).width) : way(step)}`, tone: "move", marks: [step], piece };
}

/** @type {(state: State) => Message} */
function following(state) {
  const progress = progressOf(state);
  if (!progress?.next) return unfinished(outcomeOf(state, searchesOf(state).solve), "Searching…");
  const { next, detour, made, steps } = progress;
  const lead = detour ? "You have left the solution. To go back:" : `Move ${made + 1} of ${steps.length}`;
  return naming(state, lead, next);
}

/** @type {(state: State, analysis: Analysis) => Message} */
function bestMoves(state, analysis) {
  const [puzzle, { best_moves, count, distance = 0 }] = [puzzleOf(state), analysis];
  if (best_moves === undefined) return { text: unproven(analysis), tone: "bad" };
  const marks = singles(readMoves(best_moves)).flatMap((move) => stepsOf(puzzle, puzzle.played, move));
  const ways = `${puzzle.metric === "single" ? "slide" : "begin by sliding"} ${marks.map(way).join(" or ")}`;
  const solutions = count === 1 ? "One solution has" : `${count?.toLocaleString("en")} solutions have`;
  return { text: `Best: ${ways}.${count ? ` ${solutions} the least length, ${many(distance)}.` : ""}`, marks };
}

/** @type {(state: State) => Message | undefined} The answer to Hint, Moves left or Best moves. */
function advice(state) {
  const [{ coach, best }, progress, kind] = [searchesOf(state), progressOf(state), state.wish?.kind];
  const analysis = outcomeOf(state, best)?.reply;
  if (analysis) return bestMoves(state, analysis);
  if (coach ?? best) return unfinished(outcomeOf(state, coach ?? best), "Searching…");
  if (!progress?.next) return undefined;
  if (kind === "hint") return naming(state, "Hint", progress.next);
  if (kind !== "left") return undefined;
  return { text: progress.isExact ? `Exactly ${many(progress.left)} left, with best play.` : `At most ${many(progress.left)} left.` };
}

/** The mistakes that the review on the screen has found, or null if there is none to show. */
export const mistakesOf = derived((state) => {
  const [puzzle, analysis] = [puzzleOf(state), outcomeOf(state, searchesOf(state).review)?.reply];
  const { mistakes, losses = [], better_moves = [] } = analysis ?? {};
  const played = singles(state.work.reviewed?.played ?? "");
  if (!mistakes) return null;
  return mistakes.map((number, index) => {
    const before = played.slice(0, number - 1).join("");
    const [[made], better] = [played[number - 1], readMoves(better_moves[index])].map((moves) => stepsOf(puzzle, before, moves));
    return { before, made, better: better.at(0), loss: losses[index] };
  });
});

/** @type {(state: State) => Message | undefined} */
function reviewing(state) {
  const [{ review }, mistakes] = [searchesOf(state), mistakesOf(state)];
  const outcome = outcomeOf(state, review);
  if (review && !mistakes) return outcome?.reply ? { text: unproven(outcome.reply), tone: "bad" } : unfinished(outcome, "Reviewing…");
  const better = mistakes?.find(({ before }) => before === puzzleOf(state).played)?.better;
  return better && { text: `Here it was better to slide ${nounAndWay(better)}. Undo returns to where you were.`, marks: [better] };
}

/** @type {(state: State) => Message} */
export const messageOf = derived((state) => {
  const [{ isSolved, isRigid, count }, screen] = [puzzleOf(state), screenOf(state)];
  if (screen === "crop") return cropping(state);
  if (screen === "check" && state.work.photo?.reading) return checking(state, state.work.photo.reading);
  const { scramble, astar } = searchesOf(state);
  const urgent = scramble ? unfinished(outcomeOf(state, scramble), "Scrambling…") : obstacle(state);
  const answer = urgent ?? (screen === "follow" ? undefined : (advice(state) ?? reviewing(state)));
  if (answer) return answer;
  if (isRigid && screen === "solve" && !isSolved) return drawingMessage(state);
  if (isSolved) return { text: count ? `Solved in ${many(count)}.` : "This board is already at its goal.", tone: "good" };
  if (screen === "follow") return following(state);
  if (isRigid) return playingMessage(state);
  if (screen === "solve" && state.work.picture?.isCopied) return { text: "It can be solved. If a tile is wrong, tap it to go back to the picture." };
  if (screen === "solve") return { text: state.picked === null ? "It can be solved. If a tile is wrong, tap two to swap them." : "Now tap the tile to swap it with." };
  if (screen === "learn") return { text: astar ? "The table below shows how the two methods compare." : "Watch a method at work, or let two of them race." };
  return { text: "Slide the tiles until they match the goal." };
});
