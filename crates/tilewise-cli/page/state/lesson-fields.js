// What the address holds of an open lesson. Each value is text, and only a value that is allowed gets into the state.

/** @typedef {typeof NO_LESSON} Lesson */

/**
 * `lesson` is the topic, and is empty while none is open. `example` puts a short example in the place of the visitor's board.
 * The genetic settings are the defaults of the preset `classic`, and a test holds them to it.
 * The names that end in 2 belong to a second search, beside the first. An empty `node`, `individual` or `pair` lets the lesson choose.
 */
export const NO_LESSON = {
  lesson: "", example: "", step: "0",
  method: "astar", heuristic: "manhattan", node: "", method2: "", heuristic2: "manhattan", node2: "",
  seed: "1", population: "150", elite: "10", crossover: "0.75", mutation: "0.09", selection: "depleting", individual: "", pair: "",
};

/** What a person has pointed at within one step. */
export const NOTHING_CHOSEN = { node: "", node2: "", individual: "", pair: "" };

/** @type {Record<string, (keyof Lesson)[]>} The fields that each topic has of its own. */
const TOPICS = {
  astar: ["method", "heuristic", "method2", "heuristic2", "node", "node2"],
  genetic: ["seed", "population", "elite", "crossover", "mutation", "selection", "individual", "pair"],
  parity: [],
};

const [HEURISTIC, RATE, INDEX] = [/^(misplaced|manhattan|linear-conflict)$/, /^(0|1(\.0{1,4})?|0?\.\d{1,4})$/, /^\d{0,4}$/];

/** @type {Record<keyof Lesson, RegExp>} */
const ALLOWED = {
  lesson: /^(astar|genetic|parity)$/, example: /^(yes)?$/, step: /^\d{1,9}$/,
  method: /^(astar|dijkstra|bfs|greedy|ida)$/, heuristic: HEURISTIC, node: INDEX,
  method2: /^(astar|dijkstra|bfs|greedy|ida)?$/, heuristic2: HEURISTIC, node2: INDEX,
  seed: /^\d{0,15}$/, population: /^([2-9]|[1-9]\d\d?|1000)$/, elite: /^\d{1,3}$/, crossover: RATE, mutation: RATE,
  selection: /^(depleting|roulette|tournament)$/, individual: INDEX, pair: INDEX,
};

/** @type {(name: keyof Lesson, value: string) => boolean} */
export const isAllowed = (name, value) => ALLOWED[name].test(value);

/** @type {(topic: string) => (keyof Lesson)[]} */
const namesOf = (topic) => (Object.hasOwn(TOPICS, topic) ? ["lesson", "example", ...TOPICS[topic], "step"] : []);

/** @type {(lesson: Lesson) => string[][]} Settings are written even where they are the default, so that a link outlasts a change of that. */
export const writeLesson = (lesson) =>
  namesOf(lesson.lesson).filter((name) => lesson[name] && (name !== "heuristic2" || lesson.method2)).map((name) => [name, lesson[name]]);

/** @type {(fields: URLSearchParams) => {lesson: Lesson, refused: string[]}} A value that is not allowed gives way to the default, and its field is named. */
export function readLesson(fields) {
  const given = namesOf(fields.get("lesson") ?? "").filter((name) => fields.get(name));
  const refused = given.filter((name) => !isAllowed(name, fields.get(name) ?? ""));
  const taken = given.filter((name) => !refused.includes(name)).map((name) => [name, fields.get(name)]);
  return { lesson: { ...NO_LESSON, ...Object.fromEntries(taken) }, refused };
}
