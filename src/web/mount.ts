import { host } from "../ui/host.ts";
import type { Panel } from "../ui/panel.ts";

/** Shows a panel in `root` the way Foundry's ApplicationV2 shows it in a window. */
export async function mountPanel(root: HTMLElement, panel: Panel): Promise<void> {
  const elements = new Map<string, Element>();

  const draw = async (parts: readonly string[]) => {
    const drawn = await Promise.all(parts.map((part) => host().render(part, panel.context(part))));
    const focused = document.activeElement;
    parts.forEach((part, i) => {
      const template = document.createElement("template");
      template.innerHTML = drawn[i] ?? "";
      const element = template.content.firstElementChild;
      if (!element) throw new Error(`The template ${part} rendered no element.`);
      const old = elements.get(part);
      if (old) old.replaceWith(element);
      else root.append(element);
      elements.set(part, element);
    });
    if (focused?.id && !focused.isConnected) {
      document.getElementById(focused.id)?.focus({ preventScroll: true });
    }
  };

  root.classList.add("zo", panel.className);
  await draw(panel.parts);
  panel.attach(root, (parts = panel.parts) => draw(parts));
}
