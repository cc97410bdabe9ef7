// Changes the page to what the server now draws, touching only what the server changed. So what
// was typed, opened or focused stays, and so does whatever a script has added.

const drawnAs = new WeakMap();

export function remember(node, source = node.cloneNode(true)) {
  drawnAs.set(node, source);
  node.childNodes.forEach((child, index) => remember(child, source.childNodes[index]));
  return node;
}

const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("id")} ${node.dataset?.api}`;

export function redraw(node, now) {
  const was = drawnAs.get(node);
  if (was.isEqualNode(now)) return;
  drawnAs.set(node, now);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = now.nodeValue;
    return;
  }
  for (const { name } of was.attributes) if (!now.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of now.attributes) {
    if (was.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  redrawChildren(node, now);
}

function redrawChildren(node, now) {
  const spare = new Map();
  for (const child of node.childNodes) {
    if (!drawnAs.has(child)) continue;
    const key = keyOf(drawnAs.get(child));
    spare.has(key) ? spare.get(key).push(child) : spare.set(key, [child]);
  }
  const children = Array.from(now.childNodes, (source) => {
    const child = spare.get(keyOf(source))?.shift();
    if (child) redraw(child, source);
    return child ?? remember(document.importNode(source, true), source);
  });
  for (const left of spare.values()) left.forEach((child) => child.remove());
  // Moving an element takes its focus away, so elements stay put and the text moves round them.
  let next = null;
  for (const child of children.reverse()) {
    const before = next === null || child.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (child.parentNode !== node || !before || (next && child.nodeType !== Node.ELEMENT_NODE)) {
      node.insertBefore(child, next);
    }
    next = child;
  }
}
