import { problemsOf } from "../../tables/draw/problems.ts";
import { withLabels } from "../../tables/html.ts";
import { gatherSet } from "../../tables/save/gather.ts";
import type { Editor } from "../builder/editor.ts";
import { render } from "../templates.ts";
import { handoutView } from "./handout.ts";

/** Of the form's table and all that it draws from, whoever made that. */
export function handoutOf({ design, called }: Editor) {
  const { table, find } = called.around(design);
  return handoutView(design, gatherSet([table], find).tables.slice(1));
}

/** Puts the handout on the page until it has been printed. On paper, it hides all the rest. */
export function layOutForPrint(page: Document, editor: Editor): void {
  const sheet = page.createElement("div");
  sheet.className = "zo-printout";
  const view = { ...handoutOf(editor), onPaper: true };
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
    const editor = shown();
    if (editor && problemsOf(editor.design).length === 0) layOutForPrint(page, editor);
  });
}
