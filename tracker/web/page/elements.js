// Making elements, and changing the page no more than is needed. Text is only ever text.

/** An element such as h("li.row", {id: "a"}, "text"). What is false or null is left out. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (key === "style") element.style.cssText = value;
    else element.setAttribute(key, value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

function present(children) {
  return [children].flat(Infinity).filter((child) => child || child === 0);
}

/** Give `parent` these children. Those that stay keep their focus, and what was typed in them. */
export function fill(parent, children) {
  const wanted = present(children).map((child) => (child.nodeType ? child : new Text(child)));
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (!keys.has(keyOf(old))) old.remove();
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (old && keyOf(old) === keyOf(node)) update(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function keyOf(node) {
  return `${node.nodeName} ${node.dataset?.key ?? ""}`;
}

function update(old, node) {
  if (old.isEqualNode(node)) return;
  if (node.nodeType === Node.TEXT_NODE) {
    old.data = node.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (name === "style") old.style.cssText = node.style.cssText;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  fill(old, [...node.childNodes]);
}
