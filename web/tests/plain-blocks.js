// The page's routes for tiny boards of blocks and cars, by exhaustive search. It shares no code with the page or the real solver.

import { Refusal, written } from "./plain-solver.js";

const WAYS = { d: [1, 0], l: [0, -1], r: [0, 1], u: [-1, 0] };

const isPiece = (label) => /^\w/.test(label);

/** The steps of one cell in a text such as `A:dl B:r` or `A:dA:lB:r`, each as a label and a way. Labels are capitals or digits. */
export const steps = (moves) => [...moves.matchAll(/(\w):([dlru]+)/g)].flatMap(([, label, ways]) => [...ways].map((way) => [label, way]));

const spelled = (list) => list.map(([label, way]) => `${label}:${way}`).join(" ");

/** The cells after the moves, or null if one of them is not possible. */
export function replay({ width, pieces }, cells, moves) {
  for (const [label, way] of steps(moves)) {
    const own = [...cells.keys()].filter((cell) => cells[cell] === label);
    const to = own.map((cell) => ((cell % width) + WAYS[way][1] in cells.slice(0, width) ? cell + WAYS[way][0] * width + WAYS[way][1] : -1));
    const isAcross = pieces === "cars" && !to.some((cell) => own.includes(cell));
    if (own.length === 0 || isAcross || to.some((cell) => cells[cell] !== "." && cells[cell] !== label)) return null;
    cells = cells.map((other, cell) => (to.includes(cell) ? label : own.includes(cell) ? "." : other));
  }
  return cells;
}

export const matches = (cells, goal) => goal.every((label, cell) => !isPiece(label) || label === cells[cell]);

const isNewMove = ([label, way], last, metric) => metric === "single" || label !== last?.[0] || (metric === "multi" && way !== last[1]);

export const cost = (moves, metric) => steps(moves).filter((step, index, all) => isNewMove(step, all[index - 1], metric)).length;

const solutions = new Map();

/** A cheapest solution, or null if there is none. */
export function shortest(puzzle, start, metric) {
  const key = String([puzzle.width, puzzle.pieces, puzzle.wanted, start, metric]);
  if (!solutions.has(key)) solutions.set(key, search(puzzle, start, metric));
  return solutions.get(key);
}

/** Dijkstra's search by single steps. What one costs depends on the step before it. */
function search(puzzle, start, metric) {
  const [queues, seen] = [[[[start, []]]], new Set()];
  for (const [spent, queue] of queues.entries()) {
    for (const [cells, way] of queue) {
      const key = `${cells} ${way.at(-1)}`;
      if (seen.has(key)) continue;
      seen.add(key);
      if (matches(cells, puzzle.wanted)) return spelled(way);
      for (const step of [...new Set(cells.filter(isPiece))].flatMap((label) => Object.keys(WAYS).map((it) => [label, it]))) {
        const after = replay(puzzle, cells, spelled([step]));
        if (after) (queues[spent + Number(isNewMove(step, way.at(-1), metric))] ??= []).push([after, [...way, step]]);
      }
    }
  }
  return null;
}

function grid(text) {
  const rows = text.trim().split(/[/\n]/).map((row) => row.match(/\S/g) ?? []);
  const [cells, width] = [rows.flat(), rows[0].length];
  if (rows.length < 2 || width < 2 || cells.length > 8 || rows.some((row) => row.length !== width) || cells.some((it) => !/[A-Z\d.=?]/.test(it))) throw new Refusal("no grid");
  return { cells: cells.map((label) => (label === "0" ? "." : label)), width, height: rows.length };
}

/** The rows and columns of a piece's cells, counted from its first. */
function shapeOf({ cells, width }, label) {
  const own = [...cells.keys()].filter((cell) => cells[cell] === label);
  return own.map((cell) => [Math.floor(cell / width) - Math.floor(own[0] / width), (cell % width) - (own[0] % width)]);
}

/** Reads a board and its goal. Here the usual goal takes A to the last cells, and a board whose A does not fit there has none. */
export function read({ board, goal: chosen = "standard", pieces }) {
  const [text, goal = chosen] = board.split(/\s*->\s*/);
  const start = grid(text);
  const { cells, width } = start;
  const isCar = (shape) => shape.length > 1 && [0, 1].some((axis) => shape.every((it, index) => it[axis] === index && it[1 - axis] === 0));
  if (cells.includes("?") || (pieces === "cars" && !cells.filter(isPiece).every((label) => isCar(shapeOf(start, label))))) throw new Refusal("bad pieces");
  const by = cells.length - 1 - cells.lastIndexOf("A");
  const end = goal === "standard" ? { width, cells: cells.map((_, cell) => (cells[cell - by] === "A" ? "A" : "?")) } : grid(goal);
  const fits = (label, cell) => !isPiece(label) || (cells[cell] !== "=" && String(shapeOf(end, label)) === String(shapeOf(start, label)));
  const isGoal = end.width === width && end.cells.length === cells.length && end.cells.some(isPiece) && end.cells.every(fits);
  if (!isGoal && goal !== "standard") throw new Refusal("the goal does not fit");
  return { ...start, pieces, wanted: isGoal ? end.cells : undefined, goal: goal === "standard" ? goal : written(end.cells, width) };
}

const position = ({ cells, wanted, ...rest }) => ({ ...rest, status: "unknown", labels: cells, goal_labels: wanted, ...(!wanted && { reason: "it has no goal" }) });

/** The reply to a request. `choose` draws one of a list. Some solutions begin with any step, and are not proven. */
export function reply({ route, body }, choose) {
  const puzzle = read(body);
  const anyStep = (cells) => choose(["", ...cells.filter(isPiece).flatMap((label) => Object.keys(WAYS).map((way) => `${label}:${way}`)).filter((step) => replay(puzzle, cells, step))]);
  if (route === "board") return position(puzzle);
  if (!puzzle.wanted) throw new Refusal("it has no goal");
  if (route === "scramble") return position({ ...puzzle, cells: [1, 2, 3, 4].reduce((cells) => replay(puzzle, cells, anyStep(cells)), puzzle.cells) });
  const best = (moves) => shortest(puzzle, replay(puzzle, puzzle.cells, moves), body.metric);
  if (best("") === null && route === "coach") throw new Refusal("no way", { cause: "exhausted" });
  if (best("") === null) return { status: "unsolvable", code: "exhausted", reason: "no way" };
  const played = body.moves ?? "";
  if (route === "analyse") {
    const rests = Array.from({ length: steps(played).length + 1 }, (_, made) => best(spelled(steps(played).slice(0, made))));
    const mistakes = [...rests.keys()].filter((number) => number > 0 && cost(rests[number], body.metric) > cost(rests[number - 1], body.metric));
    const better_moves = mistakes.map((number) => rests[number - 1].slice(0, 3));
    return { status: "solved", distance: cost(rests[0], body.metric), best_moves: rests[0].slice(0, 3), mistakes, losses: mistakes.map(() => 1), better_moves };
  }
  const aside = choose(["", "", anyStep(replay(puzzle, puzzle.cells, played))]);
  const moves = `${aside} ${best(`${played} ${aside}`)}`.trim();
  return route === "coach" ? { plan: moves, optimal: !aside } : { status: "solved", moves, optimal: !aside, lower_bound: cost(best(""), body.metric) };
}
