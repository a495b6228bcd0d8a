import { MODULE_ID } from "../../tables/native/flags.ts";
import { signed } from "../../tables/play/modifier.ts";
import { closest, isSecondClick } from "../../ui/events.ts";
import { reporting } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import type { Table } from "../tables/family.ts";
import { findRequest } from "./find.ts";
import { mayRoll } from "./privacy.ts";
import { rollTyped } from "./typed.ts";

/** `[[/zone Tomb encounters +2]]{A label}` is a button that does what the chat command does. */
export function registerLinks(): void {
  // The v13 types lack `id`, without which Foundry never calls `onRender`.
  const config: (typeof CONFIG.TextEditor.enrichers)[number] & { id: string } = {
    id: `${MODULE_ID}-table`,
    pattern: /\[\[\/zone\s+(.+?)\]\](?!\])(?:\{([^}]+)\})?/gi,
    async enricher([, typed = "", label]) {
      const button = document.createElement("button");
      button.type = "button";
      button.className = "zo-table-link";
      button.dataset.typed = typed;
      button.textContent = label ?? (await labelFor(typed));
      return button;
    },
    onRender(element) {
      // This runs each time the element joins a page, and the same listener is added only once.
      element.addEventListener("click", rollLinked);
    },
  };
  CONFIG.TextEditor.enrichers.push(config);
}

function rollLinked(event: MouseEvent): void {
  const typed = closest(event, "button")?.dataset.typed;
  event.preventDefault();
  if (typed && !isSecondClick(event, typed)) reporting(() => rollTyped(typed));
}

/** For a link that has no label of its own. */
async function labelFor(typed: string): Promise<string> {
  const found = await findRequest(typed).catch(() => undefined);
  if (!found) return /RollTable\.\w/.test(typed) ? say("Play.UnknownTable") : typed;
  const { table, words, options } = found;
  const { modifier, tensionDie, times } = options;
  const name = mayRoll(table) ? table.name : say("Play.UnknownTable");
  return [name, words, signed(modifier), tensionDie && `d${tensionDie}`, times && `×${times}`]
    .filter(Boolean)
    .join(" ");
}

/** Text that becomes a roll button in a journal. It survives a new name for the table. */
export function journalLink({ uuid, name }: Table): string {
  // Such a name would end the label, or be read as markup. Without one, the button finds it itself.
  return /[{}[\]<>&]/.test(name) ? `[[/zone ${uuid}]]` : `[[/zone ${uuid}]]{${name}}`;
}
