// The solver's requests and answers, as docs/serve.md describes them under "Routes".

/** @import { Kind, State } from "./state.js" */

/**
 * An ordinary board has `tiles` and `goal_tiles`. Any other, or one with other names for its tiles, has
 * the four lists after them. Blocks or cars without a goal have only `labels`, and a `reason`.
 * @typedef {object} Position
 * @property {"solvable" | "unsolvable" | "unknown"} status
 * @property {Kind} [pieces] It is left out for tiles.
 * @property {number} width
 * @property {number} height
 * @property {string} goal A goal's name, or the goal written out.
 * @property {number[]} [tiles]
 * @property {number[]} [goal_tiles]
 * @property {string[]} [labels]
 * @property {string[]} [goal_labels]
 * @property {number[]} [groups] Pieces of one group are alike to the goal.
 * @property {number[]} [goal_groups] The group that each cell asks for, or 0 if any will do.
 * @property {string} [reason]
 */

/** @typedef {{generation: number, best_fitness: number, mean_fitness: number}} Point */

/**
 * @typedef {object} Answer
 * @property {"solved" | "unsolvable" | "stopped"} status
 * @property {string} [moves]
 * @property {number} [length]
 * @property {number} [cost]
 * @property {boolean} [optimal]
 * @property {number} [lower_bound]
 * @property {number} generated
 * @property {number} expanded
 * @property {number} [most_held]
 * @property {number} [generations]
 * @property {number} [seed]
 * @property {number} seconds
 * @property {string} [reason]
 * @property {string} [code]
 * @property {Point[]} [curve]
 */

/**
 * @typedef {object} Analysis
 * @property {"solved" | "unsolvable" | "stopped"} status
 * @property {number} [distance]
 * @property {string} [best_moves]
 * @property {number | string} [count]
 * @property {number[]} [mistakes]
 * @property {number[]} [losses]
 * @property {string[]} [better_moves]
 * @property {string} [code]
 * @property {string} [reason]
 */

/** @typedef {{parent: number | null, move: string | null, board: string, g: number, h: number, f: number, fate: string, known: number | null, outcome: string}} SearchNode */
/** @typedef {{node: number, why: string, tied: number, bound: number | null, generated: [number, number], open: number[], waiting: number}} Expansion */
/** @typedef {Answer & {nodes: SearchNode[], steps: Expansion[], omitted: number, goal: number | null, ending: string}} Steps */

/** @typedef {{genome: string, moves: string, skipped: number[], fitness: number, best_after: number, solves: boolean}} Individual */

/**
 * @typedef {object} Pair
 * @property {{index: number, share_left: number | null, entrants: number[] | null}[]} parents
 * @property {[number, number] | null} swapped
 * @property {{runs: number, flipped: number[], index: number | null}[]} children
 */

/** @typedef {{individuals: Individual[], elite: number[], pairs: Pair[]}} Generation */

/**
 * A scan's cells are counted from 1. In the state, its corners are shares of the image's sides.
 * @typedef {{kind: "numbers" | "picture", board: string, corners: number[][], doubts?: number[], homes: number[]}} Scan
 */

/**
 * @typedef {object} Replies
 * @property {Scan} scan
 * @property {Position} board
 * @property {Position} scramble
 * @property {Answer} solve
 * @property {Analysis} analyse
 * @property {{plan: string, optimal?: boolean}} coach
 * @property {Steps} steps
 * @property {Answer} evolve
 * @property {Generation} generation
 */

/**
 * A request holds the whole question, so its answer can never be taken for that of another position.
 * @template {keyof Replies} [Route=keyof Replies]
 * @typedef {{route: Route, body: Record<string, string | number | undefined>, serial?: number}} Search
 */

/**
 * A search ends with a `reply`, or with the `reason` why it has none. `isFinal` is true if the request was at fault,
 * so that trying again would not help.
 * @template [Reply=any]
 * @typedef {{reply?: Reply, reason?: string, code?: string, isFinal?: boolean, isStopped?: boolean}} Outcome
 */

/** @param {Search} search */
export const keyOf = (search) => JSON.stringify(search);

/** @type {(key: string) => boolean} Whether it names a search for a lesson, whose answer can have hundreds of kilobytes. */
export const isBulky = (key) => /^\{"route":"(steps|evolve|generation)"/.test(key);

/**
 * @template {keyof Replies} Route
 * @param {State} state
 * @param {Search<Route> | undefined} search
 * @returns {Outcome<Replies[Route]> | undefined}
 */
export const outcomeOf = (state, search) => search && state.outcomes[keyOf(search)];

/** @param {Position} position */
export const labelsOf = ({ labels, tiles = [] }) => labels ?? tiles.map(String);
