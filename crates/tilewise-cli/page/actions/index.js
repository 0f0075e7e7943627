// The only ways in which the state changes. An action is a pure function from a state and its arguments to the next state.

import * as entering from "./entering.js";
import * as learning from "./learning.js";
import * as mending from "./mending.js";
import * as navigating from "./navigating.js";
import * as picturing from "./picturing.js";
import * as playing from "./playing.js";
import * as posing from "./posing.js";
import * as searching from "./searching.js";
import { settled } from "./settling.js";
import * as shifting from "./shifting.js";
import * as sketching from "./sketching.js";

/** @import { State } from "../state/state.js" */

export const ACTIONS = { ...entering, ...learning, ...mending, ...navigating, ...picturing, ...playing, ...posing, ...searching, ...shifting, ...sketching };

/** @typedef {typeof ACTIONS} Actions */

/**
 * The actions as a view calls them, without the state.
 * @typedef {{[Name in keyof Actions]: Actions[Name] extends (state: State, ...rest: infer Rest) => State ? (...rest: Rest) => void : never}} Act
 */

/** @type {(state: State, name: keyof Actions, ...rest: unknown[]) => State} */
export const next = (state, name, ...rest) => settled(Reflect.apply(ACTIONS[name], undefined, [state, ...rest]));
