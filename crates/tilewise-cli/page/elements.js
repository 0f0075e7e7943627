// Typed access to the page's elements.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children Strings stay text.
 */
export function create(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} selector
 * @param {() => void} action What the button does while it is enabled.
 */
export function button(selector, action) {
  const element = find(selector, HTMLButtonElement);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") action();
  });
  return element;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {HTMLButtonElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", String(!enabled));
}

/**
 * Hides an element, or shows it again.
 * @param {HTMLElement} element
 * @param {Element | null} heir Gets the keyboard's focus, if that would be lost.
 */
export function conceal(element, heir, hidden = true) {
  const hadFocus = element.contains(document.activeElement);
  element.hidden = hidden;
  if (hidden && hadFocus && heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Whether a key is free for the page: no field, no dialog and not the browser has a use for it.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, altKey, ctrlKey, metaKey, defaultPrevented }) {
  const inField = target instanceof Element && target.closest("select, textarea, dialog");
  return !inField && !altKey && !ctrlKey && !metaKey && !defaultPrevented;
}
