// Holds the game, and connects the parts of the page to it.

import { addressOf, pushAddress, readAddress, updateAddress } from "./address.js";
import { ask, Task } from "./api.js";
import { BoardView, isForBoard } from "./board.js";
import { Comparison } from "./compare.js";
import { button, enable, find } from "./elements.js";
import { Game, OPPOSITE } from "./game.js";
import { Player } from "./player.js";
import { Setup } from "./setup.js";
import { moves, movesLeft, sentence, unsolvable, way } from "./words.js";

/** @import { Answer, Position } from "./api.js" */
/** @import { Move, Plan } from "./game.js" */

/** @type {Position} What stands in for a board until the server gives the first. */
const NOTHING = { status: "solvable", width: 1, height: 1, tiles: [0], goal: "", goal_tiles: [0] };

let game = new Game(NOTHING);
let arranging = false;

const loading = new Task();
const solving = new Task(find("#solving", HTMLElement));
const message = find("#message", HTMLElement);
const board = new BoardView(play);
const player = new Player(seek);
const setup = new Setup({ scramble, load });
const comparison = new Comparison(follow);

const buttons = {
  scramble: button("#scramble", scramble),
  arrange: button("#arrange", arrange),
  undo: button("#undo", () => takeBack(1)),
  restart: button("#restart", () => takeBack(game.played.length)),
  solve: button("#solve", () => withPlan(showPlan)),
  hint: button("#hint", () => withPlan(hint)),
  left: button("#left", () => withPlan((plan) => say(movesLeft(plan)))),
  compare: button("#compare", () => comparison.run(game.copy())),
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

/** @param {string} reason */
function complain(reason) {
  say(sentence(reason), "bad");
}

/** Brings everything on the page into line with the game. */
function draw() {
  const plan = game.plan?.shown ? game.plan : null;
  const next = plan?.steps[plan.made];
  const { status, reason } = game.start;
  const played = game.played.length;
  board.draw(game, arranging, next);
  player.draw(plan);
  find("#played", HTMLElement).textContent = played ? moves(played) : "";
  buttons.arrange.textContent = arranging ? "Done" : "Arrange";
  buttons.arrange.classList.toggle("primary", arranging);
  for (const control of [buttons.undo, buttons.restart]) enable(control, played > 0);
  for (const control of [buttons.solve, buttons.hint, buttons.left, buttons.compare]) {
    enable(control, status === "solvable" && !arranging && !game.solved);
  }
  if (arranging) return say("Pick two tiles to swap them, until the board matches yours.");
  if (game.start !== NOTHING) updateAddress(game);
  if (status === "unsolvable") say(unsolvable(reason ?? ""), "bad");
  else if (game.solved) say(played ? `Solved in ${moves(played)}.` : "This is the goal.", "good");
  else if (plan && next) say(`Move ${plan.made + 1} of ${plan.steps.length}: slide ${way(next)}.`);
  else say("Slide the tiles until they match the goal.");
}

/** @param {Game} next */
function begin(next) {
  solving.cancel();
  [game, arranging] = [next, false];
  setup.show(game);
  draw();
}

/** @param {Position} position */
function beginNew(position) {
  comparison.clear();
  begin(new Game(position));
  pushAddress(game);
}

function scramble() {
  const { size, goal, distance } = setup;
  return loading.run(
    async (signal) => beginNew(await ask("scramble", { size, goal, distance }, signal)),
    complain,
  );
}

/** @param {string} [text] Without it, the board stays and only the goal changes. */
function load(text) {
  const puzzle = text === undefined ? game.puzzle : { board: text, size: setup.size };
  loading.run(
    async (signal) => {
      beginNew(await ask("board", { ...puzzle, goal: setup.goal }, signal));
      if (text !== undefined) board.reveal();
    },
    (reason) => setup.refuse(reason),
  );
}

function openAddress() {
  const address = readAddress();
  if (!address) return scramble();
  return loading.run(
    async (signal) => {
      const opened = new Game(await ask("board", address.puzzle, signal));
      address.played.every((move) => opened.play(move));
      comparison.clear();
      begin(opened);
    },
    async (reason) => {
      if (game.start === NOTHING) await scramble();
      complain(`the board in the address cannot be opened: ${reason}`);
    },
  );
}

function arrange() {
  if (arranging) {
    loading.run(async (signal) => beginNew(await ask("board", game.puzzle, signal)), complain);
    return;
  }
  solving.cancel();
  [game, arranging] = [game.copy(), true];
  draw();
  board.focus();
}

/** @param {Move[]} steps */
function play(steps) {
  if (steps.filter((move) => game.play(move)).length === 0) return;
  solving.cancel();
  player.pause();
  draw();
}

/** @param {number} count */
function takeBack(count) {
  play(game.played.slice(-count).reverse().map((move) => OPPOSITE[move]));
}

/** @param {number} made */
function seek(made) {
  game.seek(made);
  draw();
}

/**
 * Hints follow one solution while the player does. Fresh ones that are not shortest could circle.
 * @param {(plan: Plan) => void} use
 */
function withPlan(use) {
  player.pause();
  if (game.plan) return use(game.plan);
  solving.run(async (signal) => {
    const answer = await ask("solve", game.puzzle, signal);
    if (answer.status === "solved") use(game.adopt(answer));
    else complain(`no solution was found: ${answer.reason}`);
  }, complain);
}

/** @param {Plan} plan */
function showPlan(plan) {
  plan.shown = true;
  draw();
}

/** @param {Plan} plan */
function hint({ steps, made }) {
  board.draw(game, false, steps[made]);
  say(`Hint: slide ${way(steps[made])}.`);
}

/**
 * @param {Game} compared
 * @param {Answer} answer
 */
function follow(compared, answer) {
  compared.adopt(answer).shown = true;
  begin(compared);
  pushAddress(game);
  board.reveal();
  find("#play", HTMLElement).focus();
}

async function share() {
  const address = addressOf(game);
  try {
    await navigator.clipboard.writeText(address);
    say("The link is copied. It opens this board wherever tilewise serve is running.");
  } catch {
    say(`Copy this link: ${address}`);
  }
}

document.addEventListener("keydown", (event) => {
  if (isForBoard(event)) ({ h: buttons.hint, u: buttons.undo })[event.key.toLowerCase()]?.click();
});
window.addEventListener("hashchange", openAddress);
openAddress();
