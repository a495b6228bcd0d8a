import { onLanguageChange } from "../old-panel.ts";
import { fill } from "../old-patch.ts";
import { render } from "../templates.ts";
import type { Section } from "./section.ts";

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio])";

/** Draws the folded sections, each only while it is open. */
export class Folds<Sections extends Record<string, Section>> {
  readonly #bodies = new Map<Section, HTMLElement>();
  #root?: HTMLElement;

  constructor(readonly sections: Sections) {}

  attach(root: HTMLElement): void {
    this.#root = root;
    const opened = (event: Event) => {
      const section = Object.values(this.sections).find(
        (each) => this.#foldOf(each) === event.target,
      );
      if (section) this.draw(section, true);
    };
    // `toggle` does not bubble.
    root.addEventListener("toggle", opened, { capture: true });
    onLanguageChange(root, () => {
      for (const section of Object.values(this.sections)) {
        const title = this.#foldOf(section)?.querySelector("summary");
        if (title) fill(title, render("builder/fold-title", section));
      }
    });
  }

  unfold(name: keyof Sections): HTMLElement | undefined {
    const section = this.sections[name] as Section;
    this.#foldOf(section)?.toggleAttribute("open", true);
    this.draw(section);
    return this.#bodies.get(section);
  }

  drawAll(spareTyping = false): void {
    for (const section of Object.values(this.sections)) this.draw(section, spareTyping);
  }

  /** With `spareTyping`, a section that is being typed in keeps its fields. */
  draw(section: Section, spareTyping = false): void {
    const fold = this.#foldOf(section);
    const hidden = section.isShown?.() === false;
    fold?.toggleAttribute("hidden", hidden);
    if (!fold?.open || hidden) return;
    let body = this.#bodies.get(section);
    if (!body) {
      body = fold.appendChild(fold.ownerDocument.createElement("div"));
      body.className = "zo-fold-body zo-stack";
      this.#bodies.set(section, body);
      section.attach(body);
    }
    const field = fold.ownerDocument.activeElement?.closest(TEXT_FIELD) ?? null;
    const spared = spareTyping && body.contains(field);
    if (section.controls && !spared) fill(body, section.controls());
    const live = section.live?.();
    for (const element of body.querySelectorAll<HTMLElement>("[data-live]")) {
      const html = live?.[element.dataset.live ?? ""];
      if (html !== undefined) fill(element, html);
    }
  }

  #foldOf({ id }: Section): HTMLDetailsElement | null {
    return this.#root?.querySelector(`details[data-section="${id}"]`) ?? null;
  }
}
