// A view describes its elements as plain objects, and `patch` makes the document match the description.
// Elements that stay are kept, so that they hold their focus and the tiles glide. Text is never read as markup.

/** @typedef {{tag: string, props: Record<string, any>, children: (Description | string)[]}} Description */
/** @typedef {Description | string | number | false | null | undefined | Content[]} Content */

/**
 * @param {string} selector A tag with any id and classes, as in `p#message.bad`.
 * @param {Record<string, any>} [props] Attributes; handlers such as `onclick`; `value`; `style` as an object; and a `key`,
 *   which tells the element from its siblings where the selector does not.
 * @param {...Content} content
 * @returns {Description}
 */
export function h(selector, props = {}, ...content) {
  const [name, ...classes] = selector.split(".");
  const [tag, id] = name.split("#");
  const all = { id, ...props, key: `${selector} ${props.key ?? ""}`, class: [...classes, props.class].filter(Boolean).join(" ") || undefined };
  return { tag, props: all, children: flattened(content) };
}

/** @type {(content: Content) => Description["children"]} */
function flattened(content) {
  if (Array.isArray(content)) return content.flatMap(flattened);
  return typeof content === "number" ? [String(content)] : content ? [content] : [];
}

/** @type {WeakMap<Node, Description["props"]>} */
const drawn = new WeakMap();

/** @type {(element: HTMLElement | SVGElement, description: Description) => void} */
function update(element, { props, children }) {
  const old = drawn.get(element) ?? {};
  drawn.set(element, props);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key" || name === "value" || value === old[name]) continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (name === "style") for (const part of Object.keys({ ...old.style, ...value })) element.style.setProperty(part, value?.[part] ?? "");
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  patch(element, children);
  // A list needs its options first, and setting a field to the text that it has would move the caret.
  if ("value" in props && Reflect.get(element, "value") !== String(props.value)) Object.assign(element, { value: props.value });
}

/** @type {(parent: Element, content: Content) => void} */
export function patch(parent, content) {
  const children = flattened(content);
  /** @type {Map<string | undefined, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = node instanceof Text ? "" : drawn.get(node)?.key;
    spare.set(key, [...(spare.get(key) ?? []), node]);
  }
  const nodes = children.map((child) => {
    if (typeof child === "string") return spare.get("")?.shift() ?? new Text();
    const namespace = child.tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
    return spare.get(child.props.key)?.shift() ?? document.createElementNS(namespace, child.tag);
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    const child = children[index];
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.textContent !== child) node.textContent = child;
  });
}
