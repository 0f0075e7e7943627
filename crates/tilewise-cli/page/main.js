// Holds the game, and connects the parts of the page to it.

import { addressOf, keepAddress, readAddress, updateAddress } from "./address.js";
import { Advice } from "./advice.js";
import { ask, Refusal, Task } from "./api.js";
import { Arranger } from "./arrange.js";
import { LINK_OPENS } from "./backend.js";
import { BoardView } from "./board.js";
import { Comparison } from "./compare.js";
import { button, conceal, enable, find, isShortcut } from "./elements.js";
import { Game } from "./game.js";
import { Picture } from "./picture.js";
import { Player } from "./player.js";
import { pushes, reversed } from "./plan.js";
import { Review } from "./review.js";
import { Setup } from "./setup.js";
import { moves, sentence, unsolvable, way } from "./words.js";

/** @import { Answer, Position, Puzzle } from "./api.js" */
/** @import { Move, Plan, Step } from "./plan.js" */

/** @type {Position} What stands in for a board until the solver gives the first. */
const NOTHING = { status: "solvable", width: 1, height: 1, tiles: [0], goal: "", goal_tiles: [0] };

const ARRANGE = "Pick two tiles to swap them, until the board matches yours.";
const PLAY = "Slide the tiles until they match the goal.";
const FOR_WORDS = "Put spaces between letters. If yours spell words, choose the goal “Your own”, write the solved puzzle there, and press Load.";
const FOR_ANOTHER_BOARD = "If this goal is for another board, type that board too and press Load.";

let game = new Game(NOTHING);
let arranging = false;

const loading = new Task(find("#loading", HTMLElement), () => (resetForm(), say("The scramble is stopped.")));
const checking = new Task();
const message = find("#message", HTMLElement);
const board = new BoardView(find("#board", HTMLElement), play);
const arranger = new Arranger(find("#board", HTMLElement), draw);
const player = new Player(seek);
const setup = new Setup({ scramble, load, aim, count: recount });
const advice = new Advice(tell);
const review = new Review(revisit);
const comparison = new Comparison(follow);
new Picture({ game: () => game, scramble: scrambleForPicture, load: loadPuzzle });

const buttons = {
  scramble: button("#scramble", scramble),
  arrange: button("#arrange", arrange),
  done: button("#done", finishArranging),
  cancel: button("#cancel", () => history.back()),
  undo: button("#undo", () => change(() => game.undo())),
  restart: button("#restart", () => change(() => game.goTo([]))),
  solve: button("#solve", () => advice.withPlan(game, showPlan, false)),
  hint: button("#hint", () => advice.hint(game)),
  left: button("#left", () => advice.movesLeft(game)),
  best: button("#best", () => advice.bestMoves(game)),
  review: button("#review", () => review.run(game)),
  compare: button("#compare", () => comparison.run(game.after(game.played))),
  share: button("#share", share),
};

/**
 * @param {string} text
 * @param {"" | "good" | "bad"} tone
 */
function say(text, tone = "") {
  // A screen reader could not keep up with a solution that is playing.
  message.setAttribute("aria-live", player.playing ? "off" : "polite");
  message.className = `message ${tone}`;
  message.textContent = text;
}

/**
 * Answers a button, which on a phone may be far from the message.
 * @param {string} text
 * @param {Step[]} [marked] Moves to point out.
 * @param {"bad"} [tone]
 */
function tell(text, marked, tone) {
  // A check that is under way would answer over this.
  checking.cancel();
  player.pause();
  if (marked?.length) board.draw(game, marked);
  say(text, tone);
  message.scrollIntoView({ block: "nearest" });
}

/** @param {string} reason */
function complain(reason) {
  tell(sentence(reason), [], "bad");
}

/** Brings everything on the page into line with the game. */
function draw() {
  const { shown: plan, count, solved, start } = game;
  const playable = start.status === "solvable" && !arranging;
  const next = plan?.astray ? game.stepsOf(reversed(plan.detour).join(""))[0] : plan?.steps[plan.made];
  arranger.draw(arranging ? game : null);
  if (arranging) board.rest();
  else board.draw(game, next && !solved ? [next] : []);
  player.draw(plan);
  comparison.keepFor(game);
  find("#played", HTMLElement).textContent = count ? moves(count) : "";
  const [forPlay, forArranging] = [find("#playing", HTMLElement), find("#arranging", HTMLElement)];
  (arranging ? forArranging : forPlay).hidden = false;
  conceal(arranging ? forPlay : forArranging, arranging ? buttons.done : buttons.arrange);
  enable(buttons.arrange, start !== NOTHING);
  enable(buttons.undo, game.turns.length > 0);
  enable(buttons.restart, count > 0);
  enable(buttons.review, playable && count > 0);
  for (const name of /** @type {const} */ (["solve", "hint", "left", "best", "compare"])) enable(buttons[name], playable && !solved);
  if (start !== NOTHING) updateAddress(game, arranging);

  checking.cancel();
  if (arranging) checkArrangement();
  else if (start === NOTHING) say("Getting a board…");
  else if (start.status === "unsolvable") say(unsolvable(start.reason ?? ""), "bad");
  else if (solved) say(count ? `Solved in ${moves(count)}.` : "This is the goal.", "good");
  else if (next && plan?.astray) say(`You have left the solution. Slide ${way(next)} to go back, or press Solve for a new one.`);
  else if (next && plan) say(`Move ${plan.made + 1} of ${plan.steps.length}: slide ${way(next)}.`);
  else say(game.scrambled && !count ? `${PLAY} To copy a real puzzle, press Arrange.` : PLAY);
}

function checkArrangement() {
  say(ARRANGE);
  checking.run(async (signal) => {
    const { status } = await ask("board", game.puzzle, signal);
    say(`${ARRANGE} As it stands, it ${status === "solvable" ? "can" : "cannot"} be solved.`);
  }, complain);
}

function resetForm() {
  if (game.start !== NOTHING) setup.show(game);
}

/** @param {Game} next */
function begin(next) {
  advice.cancel();
  review.clear();
  comparison.clear();
  game = next;
  resetForm();
  draw();
}

/**
 * Arranging has one place in the history, and goes on there unless the board is `ready` to play.
 * @param {Position} position
 */
function beginNew(position, { scrambled = false, ready = false }) {
  if (!arranging) keepAddress();
  if (ready) arranging = false;
  begin(Object.assign(new Game(position, setup.metric), { scrambled }));
  if (position.status === "unsolvable" && !arranging) message.scrollIntoView({ block: "nearest" });
}

/**
 * A random board as the form describes it. For a named goal the solver gives numbers, so a game of
 * the same size lends them its letters.
 * @param {AbortSignal} signal
 */
async function randomBoard(signal) {
  const { size, goal, distance, isGoalWritten } = setup;
  const position = await ask("scramble", { size, goal, distance }, signal);
  if (isGoalWritten || size !== game.puzzle.size) return position;
  const numbered = new Game(position);
  const named = numbered.write(numbered.labels.map((label) => game.nameOf(Number(label))));
  return named === numbered.board ? position : ask("board", { board: named, size, goal }, signal);
}

function scramble() {
  return loading.run(async (signal) => beginNew(await randomBoard(signal), { scrambled: true }), refuseScramble);
}

/** @param {string} size */
function scrambleForPicture(size) {
  loading.run(async (signal) => {
    beginNew(await ask("scramble", { size, goal: "standard" }, signal), { scrambled: true, ready: true });
    board.reveal();
  }, refuseScramble);
}

/**
 * The form goes back to the board that stays, unless it holds a goal that the player is writing.
 * @param {string} reason
 */
function refuseScramble(reason) {
  if (setup.size !== game.puzzle.size) resetForm();
  complain(reason);
}

/** The same game, counted in the form's metric. */
function recount() {
  const [{ turns, scrambled }, next] = [game, new Game(game.start, setup.metric)];
  begin(Object.assign(next, { turns, scrambled, played: game.played, pieces: game.pieces }));
}

/** @param {string} text */
function load(text) {
  // An x may be the blank among numbers.
  const mayBeWords = !setup.isGoalWritten && /[a-wyz]/i.test(text) && !/[1-9]/.test(text);
  loadPuzzle({ board: text, size: setup.size, goal: setup.goal }, mayBeWords ? FOR_WORDS : undefined);
}

/**
 * @param {Puzzle} puzzle
 * @param {string} [remedy] What to try if it is refused.
 */
function loadPuzzle(puzzle, remedy) {
  loading.run(
    async (signal) => {
      beginNew(await ask("board", puzzle, signal), { ready: true });
      board.reveal();
    },
    (reason) => setup.refuse(reason, remedy),
  );
}

/** The board stays, unless it is a random one that does not suit the new goal. */
function aim() {
  if (game.start === NOTHING) return scramble();
  const { goal, isGoalWritten } = setup;
  const isRandom = game.scrambled && !arranging;
  return loading.run(
    async (signal) => {
      const kept = await ask("board", { ...game.puzzle, goal }, signal).catch((error) => {
        if (!isRandom || !(error instanceof Refusal)) throw error;
      });
      if (kept && (kept.status === "solvable" || !isRandom)) return beginNew(kept, { scrambled: isRandom });
      beginNew(await randomBoard(signal), { scrambled: true });
      say("The last scramble could not reach this goal, so here is one that can.");
    },
    (reason) => setup.refuse(reason, isGoalWritten && !isRandom ? FOR_ANOTHER_BOARD : undefined),
  );
}

function openAddress() {
  const address = readAddress();
  if (!address) return game.start === NOTHING ? scramble() : draw();
  return loading.run(
    async (signal) => {
      const opened = new Game(await ask("board", address.puzzle, signal), address.metric);
      pushes(address.played).every((push) => opened.play(push));
      if (address.kept) opened.memory = address.kept;
      arranging = address.kept?.arranging ?? false;
      begin(opened);
    },
    async (reason) => {
      // The address gives way to the board that is shown, so that Back does not stick at it.
      history.replaceState(null, "", "#");
      if (game.start === NOTHING) await scramble();
      else draw();
      complain(`the board in the address cannot be opened: ${reason}`);
    },
  );
}

/** The game keeps its place in the history, which is where Cancel goes back to. */
function arrange() {
  keepAddress();
  arranging = true;
  begin(Object.assign(game.after(game.played), { played: [] }));
  arranger.focus();
}

function finishArranging() {
  loading.run(async (signal) => {
    const position = await ask("board", game.puzzle, signal);
    arranging = false;
    begin(new Game(position, game.metric));
    if (position.status === "solvable" && !game.solved) say("This board can be solved. Play it, or press Solve.", "good");
  }, complain);
}

/** @param {() => void} move What the player does to the board. */
function change(move) {
  move();
  advice.cancel();
  player.pause();
  draw();
}

/** @param {Move[]} turn */
function play(turn) {
  if (game.play(turn)) change(() => {});
}

/** @param {number} made */
function seek(made) {
  if (game.play(game.shown?.wayTo(made) ?? [])) advice.cancel();
  draw();
}

/** @param {Plan} plan */
function showPlan(plan) {
  change(() => (game.shown = plan));
}

/**
 * @param {Move[]} played
 * @param {Step[]} better
 */
function revisit(played, better) {
  change(() => game.goTo(played));
  if (better[0]) tell(`Here ${way(better[0])} was better. Undo returns to where you were.`, better);
  board.reveal();
}

/**
 * @param {Game} compared
 * @param {Answer} answer
 */
function follow(compared, answer) {
  game.goTo(compared.played);
  showPlan(game.planOf(answer.moves ?? "", { ...answer, compared: true }));
  find("#play", HTMLElement).focus({ preventScroll: true });
  board.reveal();
}

async function share() {
  const address = addressOf(game);
  try {
    await navigator.clipboard.writeText(address);
    tell(`The link is copied. ${LINK_OPENS}`);
  } catch {
    tell(`Copy this link: ${address}`);
  }
}

document.addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  const keys = arranging ? { escape: buttons.cancel } : { h: buttons.hint, u: buttons.undo };
  Object(keys)[event.key.toLowerCase()]?.click();
});
addEventListener("popstate", openAddress);
draw();
openAddress();
