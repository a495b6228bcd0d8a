import type { Design } from "../../tables/design/schema.ts";
import { problemsOf } from "../../tables/draw/problems.ts";
import { withLabels } from "../../tables/html.ts";
import type { Editor } from "../builder/editor.ts";
import { render } from "../templates.ts";
import { handoutView } from "./handout.ts";

/** Puts the handout on the page until it has been printed. On paper, it hides all the rest. */
export function layOutForPrint(page: Document, design: Design, called: readonly Design[]): void {
  const sheet = page.createElement("div");
  sheet.className = "zo-printout";
  const view = { ...handoutView(design, called), onPaper: true };
  sheet.innerHTML = withLabels(render("export/handout", view));
  page.querySelector(".zo-printout")?.remove();
  page.body.append(sheet);
  const remove = () => {
    sheet.remove();
  };
  page.defaultView?.addEventListener("afterprint", remove, { once: true });
}

/** For a page that is nothing but the builder: the browser's own Print gives the handout too. */
export function printOnRequest(page: Document, shown: () => Editor | undefined): void {
  page.defaultView?.addEventListener("beforeprint", () => {
    const { design, called } = shown() ?? {};
    if (!design || !called || problemsOf(design).length > 0) return;
    layOutForPrint(page, design, called.designs(design));
  });
}
