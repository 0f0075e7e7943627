// Workers that do one job at a time.
//
// A search never returns to its worker's event loop, so no message can stop it. A job that may be
// cancelled therefore carries a flag, which the search reads as it goes. It then answers with the
// best that it has.

/** @import { Progress, Watching } from "./index.js" */

/**
 * @typedef {object} Job
 * @property {boolean} isPage
 * @property {string} name
 * @property {string} request
 */

/** @typedef {{isPage: boolean, request: string, image: Uint8Array, original?: Uint8Array}} ScanJob */

/** @typedef {{flag?: unknown}} Flagged What the worker needs to read the flag. */

/** @typedef {{ok: boolean, text: string, bytes: number}} Answer */
/** @typedef {{progress: Progress} | {note: string} | {stopping: true} | {crash: string} | Answer} Message */

/**
 * @typedef {object} Thread
 * @property {(job: (Job | ScanJob) & Flagged, hear: (message: Message) => void) => void} begin
 * @property {() => void} [rest] From then on it does not keep the process alive.
 * @property {() => Promise<unknown>} end Fulfilled once it no longer computes.
 */

/**
 * @typedef {object} Platform
 * @property {() => Thread} start
 * @property {() => {handle: unknown, raise: () => void}} [flag] Makes a flag for one job. Without one, a signal ends the worker.
 * @property {number} cores
 */

const MOST_THREADS = 4;

/** WebAssembly gives no memory back, so a worker with more than this is ended after so long a rest. */
const MANY_BYTES = 256 << 20;
const LONG_REST = 60_000;

/** A worker that has not seen its flag after so many milliseconds is ended. */
const PATIENCE = 1000;

export class Pool {
  /** @type {{thread: Thread, timer?: ReturnType<typeof setTimeout>}[]} The last has the freshest tables. */
  #resting = [];
  /** @type {Set<() => void>} */
  #waiting = new Set();
  #places;
  #platform;

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
    // With one, a quick question would wait for a long search.
    this.#places = Math.max(2, Math.min(platform.cores, MOST_THREADS));
  }

  /**
   * The worker's reply. After the signal it is that of a search that was cut short, or there is none.
   * @param {Job | ScanJob} job
   * @param {Watching} watching
   * @returns {Promise<{ok: boolean, reply: any}>}
   */
  async ask(job, watching) {
    const none = { ok: false, reply: undefined };
    if (watching.signal?.aborted || !(await this.#takePlace(watching.signal))) return none;
    /** @type {Thread | undefined} */
    let busy;
    try {
      if (watching.signal?.aborted) return none;
      const { thread, timer } = this.#resting.pop() ?? { thread: this.#platform.start() };
      clearTimeout(timer);
      busy = thread;
      const answer = await this.#run(thread, job, watching);
      if (!answer) return none;
      busy = undefined;
      this.#rest(thread, answer.bytes);
      return { ok: answer.ok, reply: JSON.parse(answer.text) };
    } finally {
      // The place stays taken for as long as its worker computes.
      if (busy) busy.end().finally(() => this.#freePlace());
      else this.#freePlace();
    }
  }

  /**
   * False if the signal comes first.
   * @param {AbortSignal} [signal]
   * @returns {Promise<boolean>}
   */
  async #takePlace(signal) {
    if (this.#places > 0) return (this.#places -= 1), true;
    return new Promise((resolve) => {
      const leave = (/** @type {boolean} */ hasPlace) => {
        this.#waiting.delete(go);
        signal?.removeEventListener("abort", abort);
        resolve(hasPlace);
      };
      const [go, abort] = [() => leave(true), () => leave(false)];
      this.#waiting.add(go);
      signal?.addEventListener("abort", abort);
    });
  }

  #freePlace() {
    const [next] = this.#waiting;
    if (next) next();
    else this.#places += 1;
  }

  /**
   * There is no answer if the worker does not heed the signal.
   * @param {Thread} thread
   * @param {Job | ScanJob} job
   * @param {Watching} watching
   * @returns {Promise<Answer | undefined>}
   */
  async #run(thread, job, { signal, onProgress }) {
    // An exception from `onProgress` also has to stop the search.
    const flag = signal || onProgress ? this.#platform.flag?.() : undefined;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    let [isOver, abort] = [false, () => {}];
    try {
      return await new Promise((resolve, reject) => {
        abort = () => {
          flag?.raise();
          timer = setTimeout(() => resolve(undefined), flag ? PATIENCE : 0);
        };
        signal?.addEventListener("abort", abort);
        thread.begin({ ...job, flag: flag?.handle }, (message) => {
          if (isOver || (signal?.aborted && "progress" in message)) return;
          try {
            if ("progress" in message) onProgress?.(message.progress);
            else if ("note" in message) console.warn(`tilewise: ${message.note}`);
            else if ("stopping" in message) clearTimeout(timer);
            else if ("crash" in message) throw new Error(`the worker of tilewise failed: ${message.crash}`);
            else resolve(message);
          } catch (error) {
            reject(error);
          }
        });
      });
    } finally {
      isOver = true;
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      flag?.raise();
    }
  }

  /**
   * @param {Thread} thread
   * @param {number} bytes
   */
  #rest(thread, bytes) {
    const retire = () => {
      this.#resting = this.#resting.filter((other) => other.thread !== thread);
      thread.end();
    };
    const timer = bytes > MANY_BYTES ? setTimeout(retire, LONG_REST) : undefined;
    Object(timer).unref?.();
    thread.rest?.();
    this.#resting.push({ thread, timer });
  }
}
