// The package in a browser.

import { pool } from "./browser-pool.js";
import { functionsOn } from "./functions.js";

export const { solve, scramble, isSolvable, verify, analyse, shorten, compare, grade, Coach, TilewiseError } = functionsOn(pool);
