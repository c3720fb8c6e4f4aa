// The server renders everything. These bring its HTML into the page, touching only what differs,
// so that focus, selection and scroll stay where they are.

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

const isSliding = (field) => document.activeElement.type === "range" && document.activeElement.form === field.form;

export function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeName !== fresh.nodeName) return shown.replaceWith(fresh);
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    const isUnfolded = name === "open" && shown.matches(".fold"); // by its reader
    if (!fresh.hasAttribute(name) && !isUnfolded) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) === value) continue;
    shown.setAttribute(name, value);
    // A box that was typed in no longer follows its attribute. A slider in use is ahead of the server.
    if (name === "value" && !isSliding(shown)) shown.value = value;
  }
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]];
  after.forEach((child, index) => (before[index] ? patch(before[index], child) : shown.append(child)));
  before.slice(after.length).forEach((child) => child.remove());
}

// The element of this page that has the same id.
export function patchRegion(fresh) {
  const shown = document.getElementById(fresh.id);
  if (shown) patch(shown, fresh);
}
