import type { Board as ImmutableBoard } from "./board.js";

/**
 * A tile's number or letter; 0, `null` or `"_"` for the blank; `"="` for a wall; in a goal `"?"`.
 * Beside another sign for the blank, a single 0 is a tile. Answers then count from 0 too, with -1 for the blank.
 */
export type Cell = number | string | null;

/** Text in any form that `tilewise solve` reads, such as `"1 2 3/0 4 6/7 5 8"`, or rows, or all the cells. */
export type Board = string | ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>;

/** What every function takes: one of those, an instance of the class `Board` from `tilewise/board`, or a scan that is not unsure. */
export type BoardLike = Board | ImmutableBoard | Scan;

/** `"4x3"` or `[4, 3]`, with the columns first, or the side of a square. */
export type Size = string | number | readonly number[];

/** A goal's name, or the goal written out. */
export type Goal = "standard" | "blank-first" | "snail" | "rows" | "columns" | "fringe" | (string & {}) | Exclude<Board, string>;

/** Such as `"rdr"`, or the tiles to push: `[4, 5, 8]`. */
export type Moves = string | number | ArrayLike<string | number>;

/** Later releases may add methods. `ucs` is another name for `dijkstra`. */
export type Method =
  | "auto" | "beam" | "genetic" | "constructive"
  | "astar" | "dijkstra" | "ucs" | "bfs" | "dfs" | "greedy" | "ida" | "ids" | "bidirectional" | "hill-climbing" | "annealing";

export interface Progress {
  /** Whether tables are being built, or a search is under way. */
  phase: "building" | "searching" | (string & {});
  /** The share of this table or this iteration that is done, from 0 to 1. */
  done?: number;
  /** No solution is shorter. */
  lower_bound?: number;
  generated?: number;
  /** Of the best solution so far. */
  length?: number;
  /** Of the same, with a metric. */
  cost?: number;
}

export interface Watching {
  /** Ends the work at once. The promise is rejected with the signal's reason, as an {@link Interruption}. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

/**
 * What a promise is rejected with after its signal: the signal's reason. Where that cannot hold the
 * `report`, since it is no object or holds another call's, it is a copy with the reason as its `cause`.
 */
export interface Interruption<Best = Report> extends Error {
  /** The best answer so far of `solve` or `shorten`, what `analyse` has proven, or the rows of `compare`. */
  report?: Best;
}

export interface ReadingOptions extends Watching {
  goal?: Goal | ImmutableBoard;
  /** Needed only where the board does not show its shape. */
  size?: Size;
  /** How to read a board that is text. */
  read?: string | readonly ("pairs" | "columns" | "moves" | "strict" | "list")[];
  /** `blank`, the default, is the way the blank goes; `tile` the way the tile goes. Blocks and cars have `pieces`: `G:dl A:rr`. */
  notation?: "blank" | "tile" | "numbers" | "cells" | "pieces";
}

export interface CostOptions {
  /**
   * With `blocks` the cells with one label are one rigid piece, and `cars` move only along their length. Klotski's board and
   * Fogleman's lines of Rush Hour need no option; `tiles` is needed only where equal labels could be a rigid block.
   */
  pieces?: "tiles" | "blocks" | "cars";
  /** `piece`, the default for blocks and cars, counts any path of one of them as 1. */
  metric?: "single" | "multi" | "heavy" | "piece";
  tileCosts?: ArrayLike<number>;
}

export interface LimitOptions {
  /** Text with a unit, such as `"500ms"`, or a number of **seconds**. The best answer by then is given. */
  timeLimit?: string | number;
  /** Text with a unit, or a number of bytes from 1 MiB up. The default is `"1GiB"`. */
  memoryLimit?: string | number;
  nodeLimit?: number;
  /** A search has one thread. Calls that overlap run side by side. */
  threads?: 1;
  noVectors?: boolean;
}

export interface ShortenOptions extends ReadingOptions, CostOptions, LimitOptions {
  /** This many times the default work of `solve` above 16 cells. A coach's default is 0.25, on any board. */
  effort?: number;
}

export interface CoachOptions extends ShortenOptions {
  /** Prove the answer shortest, however long that takes. */
  optimal?: boolean;
}

/** The choices on which textbooks differ. */
export interface TextbookOptions {
  /** The order in which children are visited, such as `"udlr"`. */
  moveOrder?: string;
  goalTest?: "generated" | "removed";
  ties?: "newest" | "oldest";
  /** Also generate the move that undoes the last. */
  undoMoves?: boolean;
}

/** Each option is for the methods that take it. `timeLimit` is for each method on each board. */
export interface CompareOptions extends ShortenOptions, TextbookOptions {
  /** For `genetic` and `annealing`. The default is 0. */
  seed?: number;
  /** A row for each method and shortest length. */
  by?: "distance";
  /** A row for each value of one option of `solve`: `{ mutationRate: [0, 0.05] }`, or `"mutationRate=0,0.05"`. */
  vary?: string | { readonly [Name in keyof Options]?: readonly (string | number | boolean | null)[] };
  /** The seeds for `genetic` and `annealing` on each board. With it the rows have 95% intervals. */
  runs?: number;
}

/** The options of `tilewise solve`. One that does not apply to the method is an error. */
export interface Options extends CoachOptions, TextbookOptions {
  method?: Method;
  heuristic?: "misplaced" | "manhattan" | "linear-conflict" | "walking-distance" | "pattern";
  weight?: number;
  /** Draw the search tree, as the report's `tree`. */
  tree?: boolean;
  /** Give the report its `steps`: each expansion with the open and closed lists. `true` is `"md"`. */
  steps?: boolean | "md" | "csv" | "html";
  /** For `genetic`: give the report a `history`. */
  history?: boolean;
  beamWidth?: number;
  seed?: number;
  preset?: "tuned" | "classic";
  population?: number;
  generations?: number;
  genomeLength?: number;
  fitness?: string;
  crossoverRate?: number;
  mutationRate?: number;
  without?: string | readonly string[];
  islands?: number;
  selection?: string;
  crossover?: string;
  segmentBits?: number;
  mutationBits?: number;
  mutationGrowth?: number;
  elite?: number;
}

export interface AnalyseOptions extends ReadingOptions, CostOptions, LimitOptions {
  /** Moves from the board, in which to find the mistakes. */
  moves?: Moves;
  /** How many shortest solutions to list. */
  solutions?: number | "all";
}

export interface ScrambleOptions extends Watching, CostOptions, LimitOptions {
  /** The default is the size of a written goal, or else 4×4. */
  size?: Size;
  goal?: Goal | ImmutableBoard;
  /** The blocks or cars to arrange, which need a `distance`. Without it they are those of the goal. */
  board?: BoardLike;
  /** A seed gives the same board everywhere, and the same as the command line. */
  seed?: number;
  /** The board is proven exactly so many moves from the goal. Costs and limits need this. */
  distance?: number;
}

interface Answer {
  status: "solved" | "unsolvable" | "stopped";
  lower_bound?: number;
  generated: number;
  expanded: number;
  seconds: number;
  /** Why it is unsolvable or stopped, for people. */
  reason?: string;
  /** The same as a stable word, such as `parity` or `time-limit`. */
  code?: string;
  /** The goal that the board's text gave. */
  goal?: string;
}

/** The object of `tilewise solve --json`. A field that does not apply is left out. */
export type Report = ReportFields &
  (
    | { status: "solved"; moves: string; length: number; optimal: boolean; lower_bound: number }
    | { status: "unsolvable" | "stopped"; reason: string; code: string }
  );

interface ReportFields extends Answer {
  moves?: string;
  length?: number;
  cost?: number;
  /** Whether the moves are proven shortest. */
  optimal?: boolean;
  /** The code of the limit or the signal that cut a solved board's search short, such as `interrupted`. */
  stopped_by?: string;
  method: string;
  most_held?: number;
  depth?: number;
  generations?: number;
  seed?: number;
  /** The search tree as SVG. */
  tree?: string;
  /** The table of expansions, in the format that was asked for. */
  steps?: string;
  /** The generations of `genetic`, thinned out evenly above 2,000. */
  history?: Generation[];
}

/** A row of `tilewise solve --history`. */
export interface Generation {
  /** Counted from 0. */
  generation: number;
  best_fitness: number;
  mean_fitness: number;
  /** From 0, when all individuals are alike, to 1. */
  diversity: number;
  /** Of the shortest solution so far. */
  best_length: number | null;
}

/** The object of `tilewise analyse --json`. */
export interface Analysis extends Answer {
  distance?: number;
  best_moves?: string;
  /** The number of shortest solutions: text if it is above 2⁵³. */
  count?: number | string;
  solutions?: string[];
  /** With `moves`: whether they end at the goal. */
  reaches_goal?: boolean;
  /** The numbers of the moves, from 1, that made the best possible total worse. */
  mistakes?: number[];
  better_moves?: string[];
  losses?: number[];
}

/** With `runs`: the ends of each mean's 95% confidence interval, such as `length_low` and `length_high`. */
type Intervals = {
  [End in `${"solved_share" | "length" | "cost" | "length_ratio" | "generated" | "expanded" | "branching_factor" | "most_held" | "depth" | "seconds"}_${"low" | "high"}`]?: number | null;
};

/** One method's figures: an object of `tilewise compare --json`. Work is a mean over all the boards. */
export interface Row extends Intervals {
  method: string;
  boards: number;
  solved: number;
  /** How many answers the method itself proved shortest. */
  proven: number;
  /** The mean over the boards that any method solved, or `null` if this one missed some. */
  length: number | null;
  /** The same with a metric, of which `proven` and the ratio then speak. */
  cost: number | null;
  /** The total length over the total of the shortest lengths, or of their lower bounds. */
  length_ratio: number | null;
  /** False if a lower bound stands in for a shortest length, so that the ratio may be less. */
  length_ratio_exact: boolean | null;
  generated: number | null;
  expanded: number | null;
  branching_factor: number | null;
  most_held: number | null;
  depth: number | null;
  seconds: number | null;
  /** Why some boards were not solved. */
  reason: string | null;
  code: string | null;
  /** With `vary`: such as `"mutation-rate=0.05"`, or `null` if the method does not take the option. */
  setting?: string | null;
  /** With `by`: the shortest length of its boards, or `null` for those without a proof. */
  distance?: number | null;
  /** With `runs`: those on all the boards, of which `solved`, `proven` and `reason` then speak. */
  attempts?: number;
  solved_share?: number | null;
}

/** One file's grade for one board: an object of `tilewise grade --json`. */
export interface Grade {
  file: string;
  /** Counted from 1. */
  board: number;
  verdict: "shortest" | "longer" | "solves" | "unsolvable" | "unfinished" | "illegal" | "wrong" | "unreadable" | "missing";
  length?: number;
  /** For `longer`: by how many moves, or with a metric by how much cost. */
  excess?: number;
  /** For the last five verdicts: what is wrong, and where. It may quote the student's text. */
  reason?: string;
  cost?: number;
  /** Where the answer starts in its file. */
  line?: number;
}

/** The content of a file of answers. */
export type Answers = string | Uint8Array;

/** With a range of distances, such as `"4-12"`, there are `count` boards at each. */
export type RangeOptions = Omit<ScrambleOptions, "distance"> & { distance: `${number}-${number}`; count?: number };

/** A PNG, JPEG or WebP file. A `File` is a `Blob`, and Node.js's `Buffer` is a view. */
export type ImageFile = ArrayBuffer | ArrayBufferView | Blob;

export interface ScanOptions extends Pick<Watching, "signal"> {
  /** The whole picture, or the solved puzzle. */
  original?: ImageFile;
  /** That of numbered tiles, as a single board or its name. A reading that cannot reach it is unsure. */
  goal?: Goal;
  size?: Size;
  /** As in a {@link Scan}, or each x and y in turn. With a `size` too, there is always a best guess. */
  corners?: readonly (readonly number[])[] | ArrayLike<number>;
}

/** The object of `tilewise scan --json`. */
export interface Scan {
  /** With `unsure` the board is the best guess. */
  status: "read" | "unsure";
  /** The pieces of a picture are numbered by their homes. Those that look alike share a number. */
  board: string;
  /** Unless it is the standard one. */
  goal?: string;
  kind: "numbers" | "picture";
  /** Those of the grid, in pixels of the upright image, clockwise from the top left. */
  corners: [x: number, y: number][];
  /** For `unsure`: the cells to check, counted row by row from 1. */
  doubts?: number[];
}

export interface Verdict {
  /** Whether every move is legal and the last one ends at the goal. */
  solved: boolean;
  length: number;
  cost?: number;
  /** The board after the legal moves. */
  end: string;
  /** Which move is the first illegal one, and why. */
  illegal?: string;
  /** The opposite notation, if the moves fail as they were read but succeed in that one. */
  solves_as?: "blank" | "tile" | (string & {});
}

/** What a promise is rejected with for a bad board, move or option. */
export class TilewiseError extends Error {
  constructor(message: string, code: string);
  name: "TilewiseError";
  /** A stable word, such as `repeated-tile` or `bad-option`. */
  code: string;
}

/** Up to 16 cells a shortest solution, and above that a very short one. */
export function solve(board: BoardLike, options?: Options): Promise<Report>;

/** A uniformly random solvable board, as rows with `/` between them, or with `count` an array of them. */
export function scramble(options: ScrambleOptions & { count: number }): Promise<string[]>;
export function scramble(size: Size, options: Omit<ScrambleOptions, "size"> & { count: number }): Promise<string[]>;
export function scramble(options: RangeOptions): Promise<string[]>;
export function scramble(size: Size, options: Omit<RangeOptions, "size">): Promise<string[]>;
export function scramble(options?: ScrambleOptions): Promise<string>;
export function scramble(size: Size, options?: Omit<ScrambleOptions, "size">): Promise<string>;

export function isSolvable(board: BoardLike, options?: ReadingOptions & LimitOptions & Pick<CostOptions, "pieces">): Promise<boolean>;

/** Replays the moves. */
export function verify(board: BoardLike, moves: Moves, options?: ReadingOptions & CostOptions): Promise<Verdict>;

/** The distance, every best move and the number of shortest solutions, all proven. */
export function analyse(board: BoardLike, options?: AnalyseOptions): Promise<Analysis>;

/** Moves that end on the same board as these, be that the goal or not, and are never longer. */
export function shorten(board: BoardLike, moves: Moves, options?: ShortenOptions): Promise<Report>;

/**
 * Runs several methods on the same boards, and gives a row for each. `boards` is an array of boards, or a text that holds any number.
 * A method may have settings after colons: `"astar:linear-conflict:1.5"`, `"beam:1000"`, `"genetic:classic"`.
 */
export function compare(boards: string | readonly BoardLike[], methods?: string | readonly string[] | null, options?: CompareOptions): Promise<Row[]>;

/** Grades files of answers to the same boards, and gives a grade for each file and board. Give one file, an array of them, or their names with them. */
export function grade(
  boards: string | readonly BoardLike[],
  answers: Answers | readonly Answers[] | Readonly<Record<string, Answers>> | ReadonlyMap<string, Answers>,
  options?: ShortenOptions,
): Promise<Grade[]>;

/** Reads the board in a screenshot or a photo. If there is none, it is rejected with the code `no-board`. */
export function scan(image: ImageFile, options?: ScanOptions): Promise<Scan>;

/**
 * Hints that always lead to the goal. It keeps a whole solution, and mends it after any other move.
 * Calls take effect in the order in which they are made. If the board has no solution, all fail.
 * The first plan and each `play` take about a second at most, unless `optimal`, `effort` or `timeLimit`
 * asks for more. A `signal` is for the first plan only, and a `timeLimit` for that and for each `play`.
 */
export class Coach {
  constructor(board: BoardLike, options?: CoachOptions);
  /** The board after the moves so far. */
  readonly board: Promise<string>;
  readonly movesLeft: Promise<number>;
  /** Whether it is proven that no solution has fewer moves left. */
  readonly optimal: Promise<boolean>;
  /** The next move, or `null` at the goal. */
  hint(): Promise<string | null>;
  /** Makes one move or several. It makes none unless all are legal, or if the `signal` comes first. */
  play(moves: Moves, options?: Watching): Promise<void>;
  /** Takes back the last move and gives it, or `null` at the start. */
  undo(): Promise<string | null>;
}

// Only what is marked is exported.
export {};
