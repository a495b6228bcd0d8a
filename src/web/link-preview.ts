import { importSection, type ImportTarget } from "../ui/import/section.ts";
import { onActions } from "../ui/old-panel.ts";
import { renderElement } from "../ui/templates.ts";

const ID = "zo-link";

/** The import's preview, apart from the builder's own, whose box may hold text that is not saved. */
export async function previewLink(
  place: HTMLElement,
  link: string,
  { close, ...target }: Omit<ImportTarget, "redraw"> & { close: () => void },
): Promise<void> {
  const redraw = () => {
    const card = renderElement("web/link-preview", section.live?.());
    place.replaceChildren(card);
    section.attach(card);
    onActions(card, { "link-close": close });
  };
  const section = importSection({ ...target, redraw }, ID);
  await section.receive(link);
  place.querySelector("h2")?.focus();
  scrollTo(0, 0);
}
