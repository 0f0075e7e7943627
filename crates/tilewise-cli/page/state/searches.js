// The searches that a state calls for. Nothing starts or cancels one but a change in this list.

import { isNamed } from "./goals.js";
import { lessonOf } from "./lesson.js";
import { reduced, writeMoves } from "./moves.js";
import { cornersOf, puzzleIn } from "./photo.js";
import { progressOf } from "./progress.js";
import { puzzleOf, questionAt } from "./puzzle.js";
import { keyOf, outcomeOf } from "./routes.js";
import { derived } from "./state.js";
import { WALL, write } from "./text.js";

/** @import { LessonSearches } from "./lesson.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Search } from "./routes.js" */
/** @import { Photo, State } from "./state.js" */

/**
 * @typedef {object} Searches
 * @property {Search<"board">} [reading]
 * @property {Search<"board">} [recognising] What the text is, if the solver is not told.
 * @property {Search<"scan">} [scan]
 * @property {Search<"board">} [check] Whether the reading of an image can be solved.
 * @property {Search<"scramble">} [scramble]
 * @property {Search<"solve">} [solve]
 * @property {Search<"coach">} [coach]
 * @property {Search<"analyse">} [best]
 * @property {Search<"analyse">} [review]
 * @property {Search<"solve">} [genetic]
 * @property {Search<"solve">} [astar]
 */

/** @type {(puzzle: Puzzle) => boolean} Whether its pattern tables are built in a moment. */
export const hasTables = ({ position, metric, labels }) => position?.tiles !== undefined && metric === "single" && labels.length <= 16;

/** @type {(state: State) => string} How far a scramble is from the goal. Blocks and cars need a distance, and tiles may have none. */
export const distanceOf = ({ settings, work }) => settings.distance || (work.kind === "tiles" ? "" : "10");

/** @type {(state: State, serial: number) => Search<"scramble">} */
function scrambleOf(state, serial) {
  const { isRigid, size, width, labels, goal, goalCells } = puzzleOf(state);
  if (isRigid) return { route: "scramble", body: { ...questionAt(puzzleOf(state), ""), distance: Number(distanceOf(state)) }, serial };
  // A goal's name does not tell the solver of the board's walls.
  const hasWalls = isNamed(goal) && labels.includes(WALL) && goalCells;
  const body = { size, goal: hasWalls ? write(goalCells, width) : goal.trim() || "standard", distance: Number(distanceOf(state)) || undefined };
  return { route: "scramble", body, serial };
}

/**
 * The coach mends the plan that the player left, since fresh plans that are not shortest could lead in a circle.
 * @type {(state: State) => Search<"coach">}
 */
function coachOf(state) {
  const [puzzle, progress] = [puzzleOf(state), progressOf(state)];
  if (!progress || progress.shared === progress.plan.moves.length) return { route: "coach", body: questionAt(puzzle, puzzle.played) };
  const { plan, shared, detour } = progress;
  const question = questionAt(puzzle, reduced(plan.played + plan.moves.slice(0, shared)));
  return { route: "coach", body: { ...question, plan: writeMoves(plan.moves.slice(shared)), moves: writeMoves(detour) } };
}

/** @type {(photo: Photo) => Searches} */
function photoSearches(photo) {
  const { image, original, width, height, isMarked, reading } = photo;
  if (reading) {
    const { board, size, goal } = puzzleIn(reading, width);
    return { check: { route: "board", body: { board, size: size || undefined, goal } } };
  }
  const grid = isMarked && { size: `${width}x${height}`, corners: JSON.stringify(cornersOf(photo)) };
  return { scan: { route: "scan", body: { image, original, ...grid } } };
}

/** The searches whose answers the page would show, whether or not they have ended. */
export const searchesOf = derived((state) => {
  const { work, wish, door, settings } = state;
  const [puzzle, progress] = [puzzleOf(state), progressOf(state)];
  const lesson = lessonOf(state);
  /** @type {Searches & LessonSearches} */
  const searches = { ...(puzzle.reading && { reading: puzzle.reading }), ...(puzzle.recognising && { recognising: puzzle.recognising }), ...lesson?.searches };
  if (work.photo && work.photoStep === "check") Object.assign(searches, photoSearches(work.photo));
  if (wish?.kind === "scramble" && puzzle.status !== "reading") searches.scramble = scrambleOf(state, wish.serial);
  if (lesson || puzzle.status !== "solvable") return searches;

  if (!puzzle.isSolved) {
    const needsPlan = wish?.kind === "hint" || wish?.kind === "left";
    if (work.isFollowing && !progress) searches.solve = { route: "solve", body: questionAt(puzzle, puzzle.played) };
    if (needsPlan && (!progress || progress.detour)) searches.coach = coachOf(state);
    if (wish?.kind === "best") searches.best = { route: "analyse", body: questionAt(puzzle, puzzle.played) };
  }
  if (door === "play" && work.reviewed?.key === puzzle.key) {
    searches.review = { route: "analyse", body: { ...questionAt(puzzle, ""), moves: writeMoves(work.reviewed.played) } };
  }
  if (door === "learn" && work.compared?.key === puzzle.key) {
    const question = questionAt(puzzle, work.compared.played);
    const heuristic = settings.heuristic || (hasTables(puzzle) ? "pattern" : undefined);
    searches.genetic = { route: "solve", body: { ...question, method: "genetic", preset: settings.preset } };
    searches.astar = { route: "solve", body: { ...question, method: "astar", heuristic } };
  }
  return searches;
});

/** @type {(state: State) => Search[]} The searches that have not ended. */
export const unanswered = (state) => Object.values(searchesOf(state)).filter((search) => !outcomeOf(state, search));

/**
 * The searches that should be running, by their keys. A* waits for the genetic method, so that neither slows the other.
 * @param {State} state
 */
export function running(state) {
  const { genetic, astar } = searchesOf(state);
  const searches = unanswered(state).filter((search) => search !== astar || outcomeOf(state, genetic));
  return new Map(searches.map((search) => [keyOf(search), search]));
}
