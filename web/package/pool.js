// Workers that do one job at a time.
//
// A search never returns to its worker's event loop, and a static host gives no shared memory to
// signal it through. So a job is cancelled by ending its worker.

/** @import { Progress, Watching } from "./index.js" */

/** @typedef {{isPage: boolean, name: string, request: string}} Job */

/**
 * @typedef {{progress: Progress} | {note: string} | {crash: string} | {ok: boolean, text: string, bytes: number}} Message
 */

/**
 * @typedef {object} Thread
 * @property {(job: Job, hear: (message: Message) => void) => void} begin
 * @property {() => void} [rest] From then on it does not keep the process alive.
 * @property {() => void} end
 */

const MOST_THREADS = 4;

/** WebAssembly gives no memory back, so a worker with more than this is ended after so long a rest. */
const MANY_BYTES = 256 << 20;
const LONG_REST = 60_000;

export class Pool {
  /** @type {{thread: Thread, timer?: ReturnType<typeof setTimeout>}[]} The last has the freshest tables. */
  #resting = [];
  /** @type {Set<() => void>} */
  #waiting = new Set();
  #places;
  #start;

  /**
   * @param {() => Thread} start
   * @param {number} cores
   */
  constructor(start, cores) {
    this.#start = start;
    // With one, a quick question would wait for a long search.
    this.#places = Math.max(2, Math.min(cores, MOST_THREADS));
  }

  /**
   * @param {Job} job
   * @param {Watching} watching
   * @returns {Promise<{ok: boolean, reply: any}>}
   */
  async ask(job, watching) {
    watching.signal?.throwIfAborted();
    if (this.#places > 0) this.#places -= 1;
    else await this.#wait(watching.signal);
    try {
      watching.signal?.throwIfAborted();
      return await this.#run(job, watching);
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#places += 1;
    }
  }

  /** @param {AbortSignal} [signal] */
  async #wait(signal) {
    let go = () => {};
    await abortable(signal, (resolve) => {
      go = () => this.#waiting.delete(go) && resolve(undefined);
      this.#waiting.add(go);
      return () => this.#waiting.delete(go);
    });
  }

  /**
   * @param {Job} job
   * @param {Watching} watching
   */
  async #run(job, { signal, onProgress }) {
    const { thread, timer } = this.#resting.pop() ?? { thread: this.#start() };
    clearTimeout(timer);
    let isOver = false;
    try {
      /** @type {{ok: boolean, text: string, bytes: number}} */
      const { ok, text, bytes } = await abortable(signal, (resolve, reject) => {
        thread.begin(job, (message) => {
          if (isOver) return;
          try {
            if ("progress" in message) onProgress?.(message.progress);
            else if ("note" in message) console.warn(`tilewise: ${message.note}`);
            else if ("crash" in message) throw new Error(`the worker of tilewise failed: ${message.crash}`);
            else resolve(message);
          } catch (error) {
            reject(error);
          }
        });
        return () => (isOver = true);
      });
      this.#rest(thread, bytes);
      return { ok, reply: JSON.parse(text) };
    } catch (error) {
      thread.end();
      throw error;
    } finally {
      isOver = true;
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

/**
 * A promise that `signal` rejects.
 * @template T
 * @param {AbortSignal | undefined} signal
 * @param {(resolve: (value: T) => void, reject: (error: unknown) => void) => () => void} start
 *   Gives what to do on an abort.
 * @returns {Promise<T>}
 */
function abortable(signal, start) {
  let abort = () => {};
  return new Promise((resolve, reject) => {
    const undo = start(resolve, reject);
    abort = () => (undo(), reject(signal?.reason));
    signal?.addEventListener("abort", abort);
  }).finally(() => signal?.removeEventListener("abort", abort));
}
