/** A new element. Its children may be text, which stays text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
