import morphdom from "morphdom";

/** Stands before and after each element with `data-piece`. */
const PIECE_EDGE = "<!--piece-->";
const lastHtml = new WeakMap<Element, readonly string[]>();

type Field = HTMLInputElement | HTMLTextAreaElement;

/** Fields that hold newer input than the state does, and so keep it. */
export const beingEdited = new WeakSet<Element>();

/**
 * Makes the content of `root` what `html` says, and keeps the focus. An element without an `id` may
 * be made afresh when another appears before it. Parsing is the slow part, so while all else stays
 * the same, only the pieces that have changed are parsed.
 */
export function patch(root: HTMLElement, html: string): void {
  const focused = focusedIn(root);
  const identity = focused && identityOf(focused);
  const focusedValue = (focused as Field | undefined)?.defaultValue;
  const before = lastHtml.get(root);
  const now = html.split(PIECE_EDGE);
  lastHtml.set(root, now);

  const changed = [...now.keys()].filter((i) => now[i] !== before?.[i]);
  if (before?.length !== now.length || changed.some((i) => i % 2 === 0)) {
    morph(root, html, true);
  } else if (changed.length > 0) {
    const pieces = ownElements(root, "[data-piece]");
    for (const i of changed) morph(pieces[(i - 1) / 2] as Element, now[i] ?? "", false);
  }

  for (const field of ownElements<Field>(root, "input, textarea, select")) {
    // "Lich " must not lose its space, unless the state has come to say something else.
    const isEdited = beingEdited.has(field);
    const keepsTyping = field === focused && (isEdited || field.defaultValue === focusedValue);
    if (isText(field) ? !keepsTyping : !isEdited) showState(field);
  }
  if (identity) restoreFocus(root, identity);
}

/** Without those in a slot, which belong to another panel. */
export function ownElements<Found extends Element = HTMLElement>(
  root: HTMLElement,
  selector: string,
): Found[] {
  return [...root.querySelectorAll<Found>(selector)].filter(
    (element) => element.parentElement?.closest("[data-slot]") === root,
  );
}

export function focusedIn(root: HTMLElement): HTMLElement | undefined {
  const { activeElement } = root.ownerDocument;
  return root.contains(activeElement) ? (activeElement as HTMLElement) : undefined;
}

export function isText(field: Element): boolean {
  return field.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
}

function morph(element: Element, html: string, childrenOnly: boolean): void {
  const template = element.ownerDocument.createElement("template");
  template.innerHTML = html;
  const holder = template.content.ownerDocument.createElement("div");
  holder.append(template.content);
  morphdom(element, childrenOnly ? holder : (holder.firstElementChild as Element), {
    childrenOnly,
    getNodeKey: (node) => (node === element || node === holder ? undefined : keyOf(node)),
    onBeforeElUpdated(old, next) {
      // The classes of a slot are partly those of the panel in it.
      if (old.matches("[data-slot]")) next.className = old.className;
      // A fold that no action opens is the reader's own.
      if (old.matches("details:not(:has(> [data-do]))")) {
        next.toggleAttribute("open", old.hasAttribute("open"));
      }
      return !old.isEqualNode(next);
    },
    onBeforeElChildrenUpdated(old, next) {
      // morphdom would write over what is being typed.
      if (old.matches("textarea")) old.textContent = next.textContent;
      return !old.matches("input, textarea, [data-slot]");
    },
  });
}

function keyOf(node: Node): string | undefined {
  const { id, dataset } = node as Partial<HTMLElement>;
  return dataset?.slot ? `slot ${dataset.slot}` : id;
}

/** What the user has changed no longer follows a field's markup by itself. */
function showState(field: Field | HTMLSelectElement): void {
  if ("options" in field) {
    const chosen = [...field.options].findIndex((option) => option.defaultSelected);
    field.selectedIndex = Math.max(0, chosen);
  } else if ("checked" in field && field.matches("[type=checkbox], [type=radio]")) {
    field.checked = field.defaultChecked;
  } else if (field.value !== field.defaultValue) {
    field.value = field.defaultValue;
  }
}

/** A patch may move an element, replace it, or turn it into its neighbour. */
export function identityOf({ id, dataset }: HTMLElement): string | undefined {
  // In Foundry a key press marks the element, and a patch takes the mark off again.
  const data = Object.entries(dataset).filter(([name]) => name !== "keyboardFocus");
  return id || ((dataset.do ?? dataset.field) && JSON.stringify(data));
}

function restoreFocus(root: HTMLElement, identity: string): void {
  const focused = focusedIn(root);
  if (focused && identityOf(focused) === identity) return;
  [...root.querySelectorAll<HTMLElement>("[id], [data-do], [data-field]")]
    .find((element) => identityOf(element) === identity)
    ?.focus({ preventScroll: true });
}
