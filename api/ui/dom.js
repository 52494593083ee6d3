// Describes elements, and brings the document in line with a description. Text only ever becomes text nodes.
// Elements are kept where they can be, so a live update disturbs neither focus nor scrolling.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, VNode>} */
const drawn = new WeakMap();

/** @param {Child} child @returns {(VNode | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  // What is absent keeps its place, so that its siblings keep theirs when it appears.
  if (child === null || child === undefined || child === false) return [""];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * @param {string} selector a tag and its classes, as in `div.card.wide`
 * @param {Props | null} [props] attributes; `onclick` and the like; `style`, as an object; and `key`, which tells it from its siblings
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || undefined }, children: flatten(children) };
}

/** @param {HTMLElement | SVGElement} element @param {string} name @param {unknown} value */
function assign(element, name, value) {
  if (name === "style") {
    // The content security policy allows styles set this way, and not as an attribute.
    element.style.cssText = "";
    for (const [property, text] of Object.entries(value ?? {}))
      element.style.setProperty(property, String(text));
  } else if (name.startsWith("on") || name === "checked") {
    Reflect.set(element, name, value ?? null);
  } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else if (name !== "key") {
    element.setAttribute(name, String(value));
  }
}

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

/** @param {HTMLElement | SVGElement} element @param {VNode} wanted */
function update(element, wanted) {
  const before = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...wanted.props }))
    if (!same(before[name], wanted.props[name])) assign(element, name, wanted.props[name]);
  drawn.set(element, wanted);
  patch(element, wanted.children);
  // After the children, since a select can only take the value of an option that it has.
  const { value } = wanted.props;
  const isControl = element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
  if (isControl && typeof value === "string" && element.value !== value) element.value = value;
}

/** @param {ChildNode} node @param {VNode | string} wanted */
function fits(node, wanted) {
  if (typeof wanted === "string") return node instanceof Text;
  const was = drawn.get(node);
  return was?.tag === wanted.tag && was.props.key === wanted.props.key;
}

/** @param {Element} parent @param {VNode | string} wanted */
function create(parent, wanted) {
  if (typeof wanted === "string") return document.createTextNode(wanted);
  const isDrawing = wanted.tag === "svg" || parent instanceof SVGElement;
  return isDrawing ? document.createElementNS(SVG, wanted.tag) : document.createElement(wanted.tag);
}

/** @param {VNode | string | undefined} child */
const keyOf = (child) => (typeof child === "object" ? child.props.key : undefined);

/** Children are matched by key if they have one, and else by place. @param {Element} parent @param {Child} content */
export function patch(parent, content) {
  const children = flatten(content);
  const keys = new Set(children.map(keyOf));
  /** @type {Map<unknown, ChildNode>} */
  const keyed = new Map();
  for (const node of [...parent.childNodes]) {
    const key = keyOf(drawn.get(node));
    if (key === undefined) continue;
    if (keys.has(key)) keyed.set(key, node);
    else node.remove();
  }

  let next = parent.firstChild;
  for (const wanted of children) {
    const old = keyOf(wanted) === undefined ? next : keyed.get(keyOf(wanted));
    const node = old && fits(old, wanted) ? old : create(parent, wanted);
    if (typeof wanted !== "string") update(/** @type {HTMLElement} */ (node), wanted);
    else if (node.nodeValue !== wanted) node.nodeValue = wanted;
    if (node !== next) {
      if (next && next === old) next.replaceWith(node);
      else parent.insertBefore(node, next);
    }
    next = node.nextSibling;
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** Scrolls to what has just been drawn, since on a narrow screen it may be far below. @param {string} selector */
export const reveal = (selector) =>
  document.querySelector(selector)?.firstElementChild?.scrollIntoView({ block: "nearest" });
