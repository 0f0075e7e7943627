// The package in a browser.

import { pool, scanners } from "./browser-pool.js";
import { functionsOn } from "./functions.js";

export const { solve, scramble, isSolvable, verify, analyse, shorten, compare, grade, scan, Coach, TilewiseError } = functionsOn(pool, scanners);
