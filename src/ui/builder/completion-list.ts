import { closest } from "../events.ts";
import { renderElement } from "../templates.ts";
import type { Completion } from "./completions.ts";

const FIELD = "[data-types=zone], [data-types=always]";

/** Shows what `offer` gives under the field being typed in, to be taken by Enter, Tab or a click. */
export function offerCompletions(
  root: HTMLElement,
  id: string,
  offer: (field: HTMLTextAreaElement) => Completion[],
): void {
  let open:
    | { field: HTMLTextAreaElement; list: HTMLElement; offers: Completion[]; active: number }
    | undefined;

  const close = () => {
    open?.list.remove();
    for (const name of ["aria-controls", "aria-activedescendant"])
      open?.field.removeAttribute(name);
    open = undefined;
  };
  const show = (field: HTMLTextAreaElement, offers: Completion[], active = 0) => {
    close();
    const frame = field.closest(".zo-builder-frame");
    if (!frame || offers.length === 0) return;
    const list = frame.appendChild(renderElement("builder/completions", { id, offers, active }));
    const from = frame.getBoundingClientRect();
    const to = field.getBoundingClientRect();
    Object.assign(list.style, {
      top: `${to.bottom - from.top}px`,
      left: `${to.left - from.left}px`,
    });
    field.setAttribute("aria-controls", id);
    field.setAttribute("aria-activedescendant", `${id}-${active}`);
    list.children[active]?.scrollIntoView({ block: "nearest" });
    open = { field, list, offers, active };
  };
  const take = (index: number) => {
    const field = open?.field;
    const chosen = open?.offers[index];
    if (!field || !chosen) return;
    field.setRangeText(chosen.text, chosen.from, chosen.to, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    close();
  };

  root.addEventListener("input", (event) => {
    const field = closest(event, FIELD) as HTMLTextAreaElement | null;
    if (field?.matches(":focus")) show(field, offer(field));
  });
  root.addEventListener("focusout", close);
  root.addEventListener("mousedown", (event) => {
    const option = closest(event, ".zo-completions > *");
    // The field keeps the focus.
    if (option) event.preventDefault();
    if (option) take(Number(option.dataset.index));
    else close();
  });
  const onKey = (event: KeyboardEvent) => {
    if (!open || event.isComposing) return;
    const { field, offers, active } = open;
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[key];
    if (step !== undefined) show(field, offers, (active + step) % offers.length);
    else if ((key === "Enter" || key === "Tab") && !shiftKey && !ctrlKey && !metaKey) take(active);
    else if (key === "Escape") close();
    else {
      if (/^(?:Arrow|Home|End|Page)/.test(key)) close();
      return;
    }
    // Escape would also close Foundry's window.
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("keydown", onKey, { capture: true });
}
