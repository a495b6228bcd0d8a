import type { Design } from "../../tables/design.ts";
import { host } from "../host.ts";
import { handoutView } from "./handout.ts";

/** Puts the handout on the page until it has been printed. On paper, it hides all the rest. */
export async function layOutForPrint(page: Document, design: Design): Promise<void> {
  const sheet = page.createElement("div");
  sheet.className = "zo-printout";
  sheet.innerHTML = await host().render("export/handout", {
    ...handoutView(design),
    onPaper: true,
  });
  page.querySelector(".zo-printout")?.remove();
  page.body.append(sheet);
  const remove = () => {
    sheet.remove();
  };
  page.defaultView?.addEventListener("afterprint", remove, { once: true });
}
