import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Outcome } from "../../tables/design/schema.ts";
import { pageOf } from "../pages.ts";
import { onActions } from "../old-panel.ts";
import { say } from "../words.ts";
import { withOutcomeAt } from "./places.ts";
import type { Editor, Section } from "./section.ts";
import { render } from "../templates.ts";

/** Each outcome's longer description, and the document that it links to. */
export function detailsSection(editor: Editor, id: string): Section {
  let page = 0;

  const edited = (control: HTMLElement, change: Partial<Outcome>) =>
    withOutcomeAt(editor.design, control, () => change);

  const section: Section = {
    id: "details",
    title: "Builder.DetailsTitle",
    controls() {
      const { items, pager } = pageOf(outcomesOf(editor.design), {
        page,
        size: 25,
        list: "details",
        id: `${id}-details`,
      });
      return render("builder/details", {
        id,
        pager,
        takesDrops: "dropped" in editor.store,
        outcomes: items.map(([index, outcome]) => ({
          ...outcome,
          index,
          link: outcome.link && say("Builder.LinksTo", { uuid: outcome.link.uuid }),
        })),
      });
    },
    attach(body) {
      body.addEventListener("input", (event) => {
        const field = event.target as HTMLTextAreaElement;
        editor.change(
          edited(field, { [field.dataset.field ?? ""]: field.value.trim() || undefined }),
        );
      });
      onActions(body, {
        unlink: (button) => {
          editor.replace(
            edited(button, { link: undefined, img: undefined }),
            say("Builder.Step.Unlink"),
          );
        },
        page: (button) => {
          page = Number(button.dataset.to);
          editor.redraw(section);
        },
      });
    },
  };
  return section;
}
