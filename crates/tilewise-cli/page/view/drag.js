// Follows a finger or the mouse over the cells of a board.

/** The pixels that a pointer goes before it drags. */
const SLACK = 8;

/**
 * The pointer that is down. `offset` is added to its place, in cells, and `path` has the cells that it has met.
 * @type {{down: PointerEvent, offset: number[], path: number[]} | null}
 */
let held = null;
/** A drag that comes back to its first cell also ends in a click. */
let hasDragged = false;

/** @type {(event: MouseEvent) => boolean} No pointer comes before the click of a screen reader. */
export const isTap = (event) => !hasDragged || event.detail === 0;

/**
 * The handlers for the element that holds the cells.
 * @param {{width: number, height: number}} grid
 * @param {(cell: number) => boolean} isCarried Whether a drag from this cell takes a piece along. That goes on after half a cell, wherever it is held.
 * @param {(path: number[], drag: number) => void} drag Hears the path whenever it grows, with a number that is this drag's own.
 */
export function dragHandlers({ width, height }, isCarried, drag) {
  /** @typedef {PointerEvent & {currentTarget: HTMLElement}} Pointing */
  const placeOf = (/** @type {Pointing} */ { clientX, clientY, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    return [((clientX - box.x) / box.width) * width, ((clientY - box.y) / box.height) * height];
  };
  const within = (/** @type {number} */ place, /** @type {number} */ side) => Math.min(Math.max(Math.floor(place), 0), side - 1);
  const cellAt = (/** @type {number[]} */ [x, y]) => within(y, height) * width + within(x, width);
  const release = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId === held?.down.pointerId) held = null;
  };
  return {
    onpointerdown(/** @type {Pointing} */ event) {
      const [place, cell] = [placeOf(event), cellAt(placeOf(event))];
      const offset = place.map((part) => (isCarried(cell) ? 0.5 - (part % 1) : 0));
      [held, hasDragged] = [event.isPrimary && event.button === 0 ? { down: event, offset, path: [cell] } : null, false];
    },
    onpointermove(/** @type {Pointing} */ event) {
      if (event.pointerId !== held?.down.pointerId || !event.buttons) return;
      const { down, offset, path } = held;
      const cell = cellAt(placeOf(event).map((part, axis) => part + offset[axis]));
      if (cell === path.at(-1) || (!hasDragged && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLACK)) return;
      hasDragged = true;
      event.currentTarget.setPointerCapture(event.pointerId);
      path.push(cell);
      drag([...path], down.timeStamp);
    },
    onpointerup: release,
    onpointercancel: release,
    // The browser would take a quick drag for a fling, and then ignore the next tap.
    ontouchmove(/** @type {TouchEvent} */ event) {
      if (held && hasDragged && event.cancelable) event.preventDefault();
    },
  };
}
