import { Refusal } from "../../refusal.ts";
import { explain, say } from "../../ui/words.ts";

/** It ends at two brackets with no third, so that a formula may end in `[flavour]`. */
const PATTERN = /\[\[\/odds\s(.{1,400}?)\]\](?!\])(?:\{([^}]{1,200})\})?/gi;

export function registerEnricher(): void {
  CONFIG.TextEditor.enrichers.push({ pattern: PATTERN, enricher });
}

async function enricher([, typed = "", label]: RegExpMatchArray): Promise<HTMLElement> {
  const { typedInLine } = await import("./answer.ts");
  const text = typed.trim();
  const element = document.createElement("span");
  element.className = "zo zo-odds-in-line zo-tips-after";
  try {
    element.innerHTML = (await typedInLine(text, label)).trim();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    element.classList.add("zo-unanswered");
    element.textContent = say("Odds.Unanswered", { text, reason: explain(error) });
  }
  return element;
}
