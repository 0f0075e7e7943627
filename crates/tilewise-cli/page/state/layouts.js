// Boards of blocks and cars to start from. The first two of the blocks are traditional. The others are from
// `tilewise scramble --distance`. A test solves each, and expects the number of moves in its name.

import { boardFields } from "./text.js";

/** @import { Kind } from "./state.js" */

/** @type {(kind: Kind, name: string, board: string, goal?: string) => {kind: Kind, name: string, fields: ReturnType<typeof boardFields>}} */
function layout(kind, name, board, goal) {
  const spaced = goal?.replace(/[^/](?=[^/])/g, "$& ");
  return { kind, name, fields: boardFields([...board.replaceAll("/", "")], board.indexOf("/"), spaced) };
}

/** Play begins with the first of a kind. */
export const LAYOUTS = [
  layout("blocks", "Classic, 81 moves", "ABBC/ABBC/DEEF/DGHF/I..J"),
  layout("blocks", "Pennant, 59 moves", "AABB/AACC/DE../FGHH/FGII", "????/????/????/AA??/AA??"),
  layout("blocks", "Easy, 12 moves", "ACEE/AC.G/BBDH/BBDF/I.JF"),
  layout("blocks", "Medium, 40 moves", "AECD/A.CD/FBBG/IBBG/.JHH"),
  layout("blocks", "Corners, 15 moves", "..CAA/.DCAA/DDFEB/.GFEE/HGG.=", "?????/?????/?????/??AA?/??AA?"),
  layout("cars", "Easy, 6 moves", "BBGCDD/E.GC.F/EAACJF/EHH.JF/...II./.KKK.."),
  layout("cars", "Medium, 18 moves", "EBBCDD/E..C../EAACJ./HHG.JF/..GIIF/..KKKF"),
  layout("cars", "Hard, 24 moves", "MIIL../MBHLCC/.BHAAJ/.DDDGJ/.EE.GK/...FFK"),
];
