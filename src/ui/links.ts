import { withLabels } from "../tables/html.ts";
import { documentAt } from "./host.ts";
import { say } from "./words.ts";

/** A linked document as a reader knows it. The web page knows none. */
export function linkView(uuid: string) {
  const { name = say("Builder.UnknownDocument"), img } = documentAt(uuid) ?? {};
  return { name, img, label: say("Builder.LinksTo", { name }) };
}

/** Each link in a text as its label, or else its document's name. */
export function withNames(text: string): string {
  return withLabels(text).replace(/@UUID\[([^\]]+)\]/g, (_, uuid: string) => linkView(uuid).name);
}
