// The record of the package's surface: a program that must keep compiling. Add to it; alter nothing.

import { analyse, Coach, isSolvable, scramble, solve, verify } from "tilewise";
import type { AnalyseOptions, Analysis, Board, CoachOptions, Goal, Method, Moves, Options } from "tilewise";
import type { Progress, Report, ScrambleOptions, Size, TilewiseError, Verdict } from "tilewise";

const boards: Board[] = ["1 2/0 3", [1, 2, 0, 3], [[1, 2], [null, 3]], new Uint8Array(4), [["A", "="], ["_", "B"]]];
const sizes: Size[] = ["4x3", 4, [4, 3]];
const goals: Goal[] = ["snail", "1 2/3 0", [[1, "?"], ["?", 0]]];
const moves: Moves[] = ["rd", [4, 5], 4];
const methods: Method[] = ["auto", "astar", "dijkstra", "bfs", "dfs", "greedy", "ida", "beam", "genetic", "constructive"];
methods.push("ucs", "ids", "bidirectional", "hill-climbing", "annealing");

const onProgress = ({ phase, done, lower_bound, generated, length }: Progress) => [phase.length, done, lower_bound, generated, length];
const watching = { signal: AbortSignal.timeout(1), onProgress };
const reading = { ...watching, goal: goals[0], size: sizes[0], read: ["pairs"], notation: "tile" } as const;
const costs = { metric: "heavy", tileCosts: [1, 2, 3] } as const;
const limits = { timeLimit: 1, memoryLimit: "1GiB", nodeLimit: 1, threads: 1, noVectors: true } as const;
const coaching: CoachOptions = { ...reading, ...costs, ...limits, effort: 2, optimal: true };
const analysing: AnalyseOptions = { ...reading, ...costs, ...limits, moves: moves[0], solutions: "all" };
const scrambling: ScrambleOptions = { ...watching, ...costs, ...limits, size: 3, goal: "snail", seed: 1, distance: 5 };
const solving: Options[] = [
  { ...coaching, method: methods[0], heuristic: "pattern", weight: 2, beamWidth: 10, seed: 1 },
  { method: "ids", moveOrder: "udlr", goalTest: "removed", ties: "oldest", tree: true },
  { preset: "classic", population: 9, generations: 9, genomeLength: 9, fitness: "", crossoverRate: 1, mutationRate: 1 },
  { without: [""], islands: 1, selection: "", crossover: "", segmentBits: 1, mutationBits: 1, mutationGrowth: 1, elite: 1 },
];

const report: Report = await solve(boards[0], solving[0]);
const analysis: Analysis = await analyse(boards[0], analysing);
const verdict: Verdict = await verify(boards[0], moves[0], { ...reading, ...costs });
const coach: Coach = new Coach(boards[0], coaching);
const error = new Error() as TilewiseError;
await coach.play(moves[0]);

export const texts: (string | null | undefined)[] = [
  report.status, report.moves, report.method, report.reason, report.code, report.goal, report.tree, error.code,
  analysis.status, analysis.best_moves, analysis.solutions?.[0], analysis.better_moves?.[0],
  verdict.end, verdict.illegal, verdict.solves_as,
  await scramble(), await scramble(scrambling), await scramble(4, { seed: 1 }),
  await coach.board, await coach.hint(), await coach.undo(),
];
export const numbers: (number | undefined)[] = [
  report.length, report.cost, report.lower_bound, report.generated, report.expanded, report.seconds,
  report.most_held, report.depth, report.generations, report.seed, verdict.length, verdict.cost,
  analysis.distance, Number(analysis.count), analysis.mistakes?.[0], analysis.losses?.[0], await coach.movesLeft,
];
export const truths: (boolean | undefined)[] = [report.optimal, verdict.solved, await coach.optimal, await isSolvable("", reading)];

// @ts-expect-error Options are in camel case.
await solve("", { time_limit: 1 });
