import { refusalIn } from "../../refusal.ts";
import { inLineView, labelIn, readQuestion } from "../../ui/calculator/question.ts";
import { renderElement } from "../../ui/templates.ts";
import { explain, say } from "../../ui/words.ts";
import { withReferences } from "./references.ts";
import { defaultGame } from "./settings.ts";

/** It ends at two brackets with no third, so that a formula may end in `[flavour]`. */
const PATTERN = /\[\[\/odds\s(.{1,400}?)\]\](?!\])(?:\{([^}]{1,200})\})?/gi;

export function registerEnricher(): void {
  CONFIG.TextEditor.enrichers.push({
    pattern: PATTERN,
    async enricher([, typed = "", label], options) {
      // On a sheet, `@` means that sheet's actor, as it does in an inline roll.
      const own =
        typeof options?.rollData === "function"
          ? (options.rollData as () => object)()
          : options?.rollData;
      const rollData = own && Object.keys(own).length > 0 ? () => own : undefined;
      return renderElement("calculator/in-line", await answer(typed.trim(), label, rollData));
    },
  });
}

async function answer(text: string, label = labelIn(text), rollData?: () => object) {
  try {
    const view = await inLineView(readQuestion(withReferences(text, rollData), defaultGame()));
    return { ...view, label: label ?? view.label };
  } catch (error) {
    return { problem: say("Odds.Unanswered", { text, reason: explain(refusalIn(error)) }) };
  }
}
