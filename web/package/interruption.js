// What a call is rejected with after its signal.

/** @type {WeakSet<object>} Reasons that some call has been rejected with. */
const used = new WeakSet();
/** @type {WeakSet<object>} Those of them that hold that call's report. */
const marked = new WeakSet();

/**
 * The signal's reason, with the best answer so far as its `report`. A reason can hold only one
 * call's report, and only if it is an object that can change. Any other call gets a copy.
 * @param {any} reason
 * @param {object} [report]
 */
export function interruption(reason, report) {
  const isObject = Object(reason) === reason;
  const isFree = isObject && Object.isExtensible(reason) && !used.has(reason) && !("report" in reason);
  if (isObject) used.add(reason);
  if (!report && !marked.has(reason)) return reason;
  if (isFree) marked.add(reason);
  return define(isFree ? reason : define(copyOf(reason), "cause", reason), "report", report);
}

/** @param {any} reason */
function copyOf(reason) {
  if (reason instanceof DOMException) return new DOMException(reason.message, reason.name);
  return Object(reason) === reason ? Object.create(reason) : new DOMException(String(reason), "AbortError");
}

/**
 * Unlike an assignment, it also works on a copy of a frozen object.
 * @type {(error: object, name: string, value: unknown) => object}
 */
const define = (error, name, value) => Object.defineProperty(error, name, { value, writable: true, configurable: true });
