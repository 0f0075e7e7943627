// The page's routes for tiny boards, by exhaustive search. It shares no code with the page or the real solver.

const WAYS = { d: [1, 0], l: [0, -1], r: [0, 1], u: [-1, 0] };

export const written = (cells, width) => cells.map((label, cell) => (cell ? (cell % width ? " " : "/") : "") + label).join("");

/** The cells after the moves, or null if one of them is not possible. */
export function replay(cells, width, moves) {
  const after = [...cells];
  for (const move of moves) {
    const blank = after.indexOf("0");
    const [row, column] = [Math.floor(blank / width) + WAYS[move][0], (blank % width) + WAYS[move][1]];
    const from = row * width + column;
    if (column < 0 || column >= width || (after[from] ?? "=") === "=") return null;
    [after[blank], after[from]] = [after[from], "0"];
  }
  return after;
}

export const matches = (cells, goal) => goal.every((label, cell) => label === "?" || label === cells[cell]);

export const cost = (moves, metric) => [...moves].filter((move, index) => metric !== "multi" || move !== moves[index - 1]).length;

/** A cheapest solution by breadth-first search, or null if there is none. */
export function shortest(cells, width, goal, metric) {
  const pushes = [..."dlru"].flatMap((move) => (metric === "multi" ? [move, move + move] : [move]));
  const ways = new Map([[String(cells), ""]]);
  for (const [text, way] of ways) {
    const board = text.split(",");
    if (matches(board, goal)) return way;
    for (const push of pushes) {
      const after = replay(board, width, push);
      if (after && !ways.has(String(after))) ways.set(String(after), way + push);
    }
  }
  return null;
}

export class Refusal extends Error {}

function grid(text) {
  const rows = text.trim().split(/[/\n]/).map((row) => row.trim().split(/[ ,]+/));
  if (rows.length < 2 || rows.length > 3 || rows.some((row) => row.length !== rows[0].length || row.length < 2) || rows.flat().length > 6) throw new Refusal("no grid");
  return { cells: rows.flat(), width: rows[0].length, height: rows.length };
}

function goalCells(goal, cells) {
  if (goal !== "standard" && goal !== "blank-first") return grid(goal).cells;
  const tiles = cells.filter((label) => label !== "=" && label !== "0").sort();
  const order = goal === "standard" ? [...tiles, "0"] : ["0", ...tiles];
  return cells.map((label) => (label === "=" ? label : order.shift()));
}

/** Reads a board and the goal in force, which is the one in its text if there is one. */
export function read({ board, goal: chosen = "standard" }) {
  const [text, goal = chosen] = board.split(/\s*->\s*/);
  const { cells, width, height } = grid(text);
  const tiles = cells.filter((label) => label !== "=");
  if (!tiles.includes("0") || new Set(tiles).size < tiles.length || tiles.some((label) => !/^[0-5]$/.test(label))) throw new Refusal("bad tiles");
  if (tiles.length === cells.length && tiles.some((label) => label >= cells.length)) throw new Refusal("bad tiles");
  const wanted = goalCells(goal, cells);
  const fits = wanted.length === cells.length && wanted.every((label, cell) => (label === "=") === (cells[cell] === "=") && (label === "?" || cells.includes(label)));
  if (!fits || (goal.includes("/") && grid(goal).width !== width)) throw new Refusal("the goal does not fit");
  return { cells, width, height, wanted, goal: /^[a-z]/.test(goal) ? goal : written(wanted, width) };
}

function position(request) {
  const { cells, width, height, wanted, goal } = read(request);
  const groupOf = (label) => cells.indexOf(label) + 1;
  const status = shortest(cells, width, wanted) === null ? "unsolvable" : "solvable";
  return { status, width, height, goal, labels: cells, goal_labels: wanted, groups: cells.map(groupOf), goal_groups: wanted.map(groupOf), reason: "parity" };
}

/** Any arrangement at all, as a scanner may misread one. */
function scanned({ size = "3x2" }, choose) {
  const [width, height] = size.split("x").map(Number);
  if (width * height > 6 || choose([true, false, false, false])) throw new Refusal("no puzzle", { cause: "no-board" });
  const homes = [];
  while (homes.length < width * height) homes.push(choose([1, 2, 3, 4, 5, 6].filter((home) => home <= width * height && !homes.includes(home))));
  const board = written(homes.map((home) => String(home % homes.length)), width);
  return { kind: choose(["numbers", "picture"]), board, homes, corners: [[0, 0], [1, 0], [1, 1], [0, 1]], doubts: choose([undefined, [1, 3]]) };
}

/** The reply to a request. `choose` draws one of a list. Some solutions go the long way round, and are not proven. */
export function reply({ route, body }, choose) {
  if (route === "scan") return scanned(body, choose);
  if (route === "board") return position(body);
  if (route === "scramble") {
    const [width, height] = body.size.split("x").map(Number);
    const numbers = Array.from({ length: width * height }, (_, cell) => String((cell + 1) % (width * height)));
    const wanted = goalCells(body.goal, numbers);
    const spare = numbers.filter((label) => !wanted.includes(label));
    let cells = wanted.map((label) => (label === "?" ? spare.pop() : label));
    const across = body.goal.includes("/") ? grid(body.goal).width : width;
    for (let count = 0; count < 25 && cells.includes("0"); count++) cells = replay(cells, across, choose([..."dlru"])) ?? cells;
    return position({ board: written(cells, across), goal: body.goal });
  }
  const { cells: start, width, wanted } = read(body);
  // A lesson's state needs only the number of its steps.
  if (route === "steps") return { steps: [...shortest(start, width, wanted)] };
  if (route === "evolve") return { curve: [{ generation: body.seed }] };
  if (route === "generation") return {};
  const cells = route === "coach" ? replay(start, width, body.moves ?? "") : start;
  const best = (from) => shortest(from, width, wanted, body.metric);
  const least = cost(best(cells), body.metric);
  const first = [..."dlru"].filter((move) => replay(cells, width, move));
  if (route === "analyse") {
    const distances = Array.from({ length: (body.moves ?? "").length + 1 }, (_, made) => best(replay(cells, width, (body.moves ?? "").slice(0, made))));
    const mistakes = [...distances.keys()].filter((number) => number > 0 && distances[number].length > distances[number - 1].length);
    const better_moves = mistakes.map((number) => distances[number - 1].slice(0, 1));
    return { status: "solved", distance: least, best_moves: best(cells).slice(0, 1), mistakes, losses: mistakes.map(() => 2), better_moves };
  }
  const aside = least > 0 && first.length > 0 ? choose(["", "", choose(first)]) : "";
  const moves = aside + best(replay(cells, width, aside));
  return route === "coach" ? { plan: moves, optimal: !aside } : { status: "solved", moves, length: moves.length, optimal: !aside, lower_bound: least };
}
