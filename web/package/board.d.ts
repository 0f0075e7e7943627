import type { Cell, Goal, Moves } from "./index.js";

export { TilewiseError } from "./index.js";

/**
 * An immutable board, which answers at once and loads no WebAssembly. Every function of the package takes one, also as a goal.
 * A bad board, move or goal throws a `TilewiseError`.
 */
export class Board<Name = Cell> {
  /**
   * From rows, which it copies; from text as the package writes it, such as `"1 2/0 3"`; or from a board's structured clone.
   * It needs a blank. Tiles and blanks may repeat, and `"="` is a wall.
   */
  constructor(rows: readonly ArrayLike<Name>[] | string | { readonly rows: readonly ArrayLike<Name>[] });
  /** The cells as they were given, frozen. A move shares the rows that it does not change. */
  readonly rows: readonly (readonly Name[])[];
  readonly width: number;
  readonly height: number;
  /** The ways that the blank can go, in the order `d`, `l`, `r`, `u`. With several blanks they are cells, as in `"5-4"`. */
  legalMoves(): string[];
  /** The board after one move or several: ways of the blank, numbers of tiles beside it, or cells as in `"5-4"`. */
  slide(moves: Moves): Board<Name>;
  /** The board after `rows[row][column]` is pushed towards the nearest blank in its row or column, with the tiles between. */
  push(row: number, column: number): Board<Name>;
  /** The moves that `push` would make, or none if it would throw. */
  movesOf(row: number, column: number): string[];
  /** Whether it is at the goal, by default the standard one. Identical tiles and several blanks need a written goal. */
  isSolved(goal?: Goal | Board): boolean;
  /** The rows, so that `new Board(JSON.parse(JSON.stringify(board)))` is the same board. */
  toJSON(): readonly (readonly Name[])[];
  /** Text that the solver and `new Board` read. */
  toString(): string;
}
