import morphdom from "morphdom";

/** Makes an element's content that of `html`'s one root, and spares the field being typed in. */
export function patch(element: HTMLElement, html: string): void {
  const template = element.ownerDocument.createElement("template");
  template.innerHTML = html;
  const fresh = template.content.firstElementChild;
  if (!fresh) return;
  morphdom(element, fresh, {
    childrenOnly: true,
    onBeforeElUpdated: (old, next) => !old.matches("textarea:focus") && !old.isEqualNode(next),
  });
}
