import { outcomesOf } from "../../tables/design/outcomes.ts";
import { linkView } from "../links.ts";
import { Pages } from "../pages.ts";
import type { Panel } from "../screen.ts";
import type { Editor } from "./editor.ts";
import { changeOutcome } from "./places.ts";

declare module "../templates.ts" {
  interface Views {
    "builder/details": ReturnType<typeof detailsView>;
  }
}

/** Each outcome's longer description, and the document that it links to. */
export function detailsPanel(editor: Editor): Panel {
  const pages = new Pages(25);
  return {
    template: "builder/details",
    view: () => detailsView(editor, pages),
    fields: {
      description(field) {
        changeOutcome(editor, field, { description: field.value.trim() || undefined });
      },
    },
    actions: {
      page: pages.turn,
      unlink(button) {
        changeOutcome(editor, button, { link: undefined, img: undefined }, "Builder.Step.Unlink");
      },
    },
  };
}

function detailsView({ id, design, store }: Editor, pages: Pages) {
  const { items, pager } = pages.of(outcomesOf(design));
  const outcomes = items.map(([index, outcome]) => ({
    ...outcome,
    index,
    link: outcome.link && linkView(outcome.link.uuid),
  }));
  return { id, pager, outcomes, takesDrops: "dropped" in store };
}
