// The record of the package's surface: a program that must keep compiling. Add to it; alter nothing.
// Options are written out or checked with `satisfies`, since a spread would let an unknown one pass.

import { analyse, Coach, isSolvable, scramble, solve, TilewiseError, verify } from "tilewise";
import type { AnalyseOptions, Analysis, Board, Cell, CoachOptions, CostOptions, Goal, LimitOptions } from "tilewise";
import type { Method, Moves, Options, Progress, ReadingOptions, Report, ScrambleOptions, Size } from "tilewise";
import type { Interruption, Verdict, Watching } from "tilewise";
import { compare, shorten } from "tilewise";
import type { BoardLike, CompareOptions, Generation, Row, ShortenOptions, TextbookOptions } from "tilewise";
import { grade } from "tilewise";
import type { Answers, Grade, RangeOptions } from "tilewise";
import { scan } from "tilewise";
import type { ImageFile, Scan, ScanOptions } from "tilewise";
import { Board as Position, TilewiseError as BoardError } from "tilewise/board";

const cells: Cell[] = [1, "A", null, -1];
const boards: Board[] = ["1 2/0 3", cells, [[1, 2], [null, 3]], new Uint8Array(4), [["A", "="], ["_", "B"]]];
const sides: number[] = [4, 3];
const sizes: Size[] = ["4x3", 4, sides];
const goals: Goal[] = ["snail", "1 2/3 0", [[1, "?"], ["?", 0]]];
const moves: Moves[] = ["rd", [4, 5], 4];
const methods: Method[] = ["auto", "astar", "dijkstra", "bfs", "dfs", "greedy", "ida", "beam", "genetic", "constructive"];
methods.push("ucs", "ids", "bidirectional", "hill-climbing", "annealing");

const onProgress = ({ phase, done, lower_bound, generated, length, cost }: Progress) => [phase.length, done, lower_bound, generated, length, cost];
const watching = { signal: AbortSignal.timeout(1), onProgress } satisfies Watching;
const reading = { ...watching, goal: goals[0], size: sizes[0], read: "pairs", notation: "tile" } satisfies ReadingOptions;
const costs = { metric: "heavy", tileCosts: [1, 2, 3] } satisfies CostOptions;
const limits = { timeLimit: 1, memoryLimit: "1GiB", nodeLimit: 1, threads: 1, noVectors: true } satisfies LimitOptions;
const coaching: CoachOptions = { ...reading, ...costs, ...limits, effort: 2, optimal: true };
const analysing: AnalyseOptions = { ...reading, ...costs, ...limits, moves: moves[0], solutions: "all" };
const scrambling: ScrambleOptions = { ...watching, ...costs, ...limits, size: 3, goal: "snail", seed: 1, distance: 5 };
const solving: Options[] = [
  { ...coaching, method: methods[0], heuristic: "pattern", weight: 2, beamWidth: 10, seed: 1 },
  { method: "ids", moveOrder: "udlr", goalTest: "removed", ties: "oldest", tree: true },
  { preset: "classic", population: 9, generations: 9, genomeLength: 9, fitness: "", crossoverRate: 1, mutationRate: 1 },
  { without: [""], islands: 1, selection: "", crossover: "", segmentBits: 1, mutationBits: 1, mutationGrowth: 1, elite: 1 },
  { notation: "blank", metric: "single", heuristic: "misplaced", goalTest: "generated", ties: "newest", preset: "tuned" },
  { notation: "numbers", metric: "multi", heuristic: "manhattan", timeLimit: "1s", memoryLimit: 1, without: "" },
  { notation: "cells", heuristic: "linear-conflict", read: ["pairs", "columns", "moves", "strict"] },
  { heuristic: "walking-distance", signal: undefined, onProgress: undefined },
];

// Each kind of options keeps those that it inherits.
export const inherited = [
  [] as (keyof ReadingOptions | keyof CostOptions | keyof LimitOptions)[] satisfies (keyof CoachOptions & keyof AnalyseOptions)[],
  [] as (keyof Watching | keyof CostOptions | keyof LimitOptions)[] satisfies (keyof ScrambleOptions)[],
  [] as (keyof Watching)[] satisfies (keyof ReadingOptions)[],
  [] as (keyof CoachOptions)[] satisfies (keyof Options)[],
];

const report: Report = await solve(boards[0], solving[0]);
const analysis: Analysis = await analyse(boards[0], analysing);
const verdict: Verdict = await verify(boards[0], moves[0], { goal: goals[0], metric: "multi" });
const coach: Coach = new Coach(boards[0], coaching);
const error: TilewiseError = new TilewiseError("", "");
await coach.play(moves[0]);
await analyse(boards[0], { solutions: 2 });

export const statuses: ("solved" | "unsolvable" | "stopped")[] = [report.status, analysis.status];
export const always: (string | number | boolean)[] = [
  report.method, report.generated, report.expanded, report.seconds, analysis.generated, analysis.expanded, analysis.seconds,
  verdict.solved, verdict.length, verdict.end, error.code, error.message, error.name satisfies "TilewiseError",
  ...(report.status === "solved" ? [report.moves, report.length, report.optimal, report.lower_bound] : [report.reason, report.code]),
];
export const texts: (string | null | undefined)[] = [
  report.moves, report.method, report.reason, report.code, report.goal, report.tree,
  analysis.best_moves, analysis.solutions?.[0], analysis.better_moves?.[0], analysis.reason, analysis.code, analysis.goal,
  verdict.end, verdict.illegal, verdict.solves_as,
  await scramble(), await scramble(scrambling), await scramble(4, { seed: 1 }),
  await coach.board, await coach.hint(), await coach.undo(),
];
export const numbers: (number | undefined)[] = [
  report.length, report.cost, report.lower_bound, report.generated, report.expanded, report.seconds,
  report.most_held, report.depth, report.generations, report.seed, verdict.length, verdict.cost,
  analysis.distance, analysis.lower_bound, analysis.mistakes?.[0], analysis.losses?.[0], await coach.movesLeft,
];
export const count: number | string | undefined = analysis.count;
export const truths: (boolean | undefined)[] = [
  report.optimal, verdict.solved, await coach.optimal, await isSolvable("", { goal: goals[0], timeLimit: 1 }),
];

await coach.play(moves[0], watching);
await solve("", { pieces: "tiles", read: ["list"] });
await isSolvable("", { pieces: "tiles" });
await solve("", { pieces: "blocks", metric: "piece", notation: "pieces" });
await scramble({ board: "", pieces: "cars", distance: 5 });
export const stoppedBy = (error: Interruption): string | undefined => error.report?.stopped_by;
export const reachesGoal = (error: Interruption<Analysis>): boolean | undefined => error.report?.reaches_goal;

// The type `Board` is still text or an array, so that a program may read one.
export const lengths: number[] = boards.map((board) => board.length);

let position = new Position([[1, 2], [0, 3]]);
position = new Position(structuredClone(position)).slide("r").slide([3]).push(0, 0);
position = new Position([[1, 2, 3], [4, 5, 0]]);
export const names: number[] = [position.rows[0][0], position.toJSON()[0][0]];
export const extent: number[] = [position.width, position.height];
export const ways: string[] = [...position.legalMoves(), ...position.movesOf(0, 0), position.toString()];
export const ends: boolean[] = [position.isSolved(), position.isSolved(goals[0]), position.isSolved(position), error instanceof BoardError];
const likes: BoardLike[] = [position, boards[0], new Position("1 2/0 3"), new Position([["A", null]])];
await Promise.all([solve(position, { goal: position }), verify(position, ""), analyse(position), isSolvable(position), new Coach(position).hint()]);
// @ts-expect-error A board never changes.
position.rows[0][0] = 1;
// @ts-expect-error Text gives numbers as well as letters.
export const letter: string = new Position("1 2/0 3").rows[0][0];

const shortening = { ...reading, ...costs, ...limits, effort: 2 } satisfies ShortenOptions;
const textbook = { moveOrder: "udlr", goalTest: "removed", ties: "oldest" } satisfies TextbookOptions;
export const shortened: Report = await shorten(likes[0], moves[0], shortening);
export const lists: string[][] = [await scramble({ count: 2 }), await scramble(4, { count: 2, seed: 1 })];
const [row]: Row[] = await compare(likes, ["bfs"], { ...shortening, ...textbook, seed: 1 } satisfies CompareOptions);
await Promise.all([compare(""), compare([""], "bfs,ida"), compare("", null, { timeLimit: 1 })]);
const [studied] = await compare("", "genetic", { by: "distance", vary: { mutationRate: [0, 0.2] }, runs: 3 } satisfies CompareOptions);
export const study: (string | number | null | undefined)[] = [studied.setting, studied.distance, studied.attempts, studied.solved_share, studied.length_low, studied.seconds_high];
export const figures: (string | number | boolean | null)[] = [
  row.method, row.boards, row.solved, row.proven, row.length, row.cost, row.length_ratio, row.length_ratio_exact,
  row.generated, row.expanded, row.branching_factor, row.most_held, row.depth, row.seconds, row.reason, row.code,
];

const generations: Generation[] | undefined = (await solve("", { method: "genetic", history: true })).history;
export const history = generations?.map((it): (number | null)[] => [it.generation, it.best_fitness, it.mean_fitness, it.diversity, it.best_length]);

export const steps: string | undefined = (await solve("", { method: "astar", steps: "html", undoMoves: true })).steps;
export const levels: string[][] = [await scramble({ distance: "4-6", count: 2 } satisfies RangeOptions), await scramble(3, { distance: "4-6" })];
const handed: Answers[] = ["rdr", new Uint8Array(0)];
const [mark]: Grade[] = await grade(likes, handed, shortening);
await Promise.all([grade("", ""), grade("", { first: "" }), grade("", new Map([["first", ""]]))]);
export const marks: (string | number | undefined)[] = [mark.file, mark.board, mark.verdict, mark.length, mark.excess, mark.reason, mark.cost, mark.line];

const images: ImageFile[] = [new Uint8Array(0), new ArrayBuffer(0), new Blob()];
const scanned: Scan = await scan(images[0], { original: images[1], goal: "snail", size: sizes[0], corners: [0, 0], signal: watching.signal } satisfies ScanOptions);
await solve(await scan(images[2], { corners: scanned.corners }));
export const seen: (string | number | undefined)[] = [scanned.status, scanned.board, scanned.goal, scanned.kind, scanned.corners[0][1], scanned.doubts?.[0]];

// @ts-expect-error Options are in camel case.
await solve("", { time_limit: 1 });
