import type { Dice } from "../../dice/throw.ts";
import { Refusal } from "../../refusal.ts";

/** A whole number, or terms such as "+1d4-1" and "+@abilities.cha.mod" that each roll works out. */
export type Modifier = number | string;

export const MODIFIER_TERM = String.raw`(?:\d*[dwt]\d+(?:[kd][hl]\d*)?|\d+|@\w+(?:\.\w+)*)`;
const MODIFIER = new RegExp(`^(?:[+-]${MODIFIER_TERM}){1,10}$`, "i");

/** As people type it: with any dash for the minus, and with or without the first plus. */
export function readModifier(typed: string): Modifier {
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace(/[−–—‐]/g, "-")
    .replace(/\s*([+-])\s*/g, "$1")
    .replace(/^(?=[^+-])/, "+");
  if (text && !MODIFIER.test(text)) {
    throw new Refusal("unreadableModifier", { typed: typed.trim() });
  }
  // The German "W4" and the Swedish "T4" are a d4.
  if (/[dwt@]/i.test(text)) return text.replace(/(?<=[+-]\d*)[wt]/gi, "d");
  return termsOf(text).reduce((sum, term) => sum + Number(term), 0);
}

export function signed(modifier: Modifier = 0): string {
  if (modifier === 0) return "";
  return String(modifier)
    .replace(/^(?=[^+-])/, "+")
    .replaceAll("-", "−");
}

/** `lookUp` gives the selected actor's value for a reference such as `@cha.mod`. */
export async function modifierNow(
  modifier: Modifier,
  dice: Dice,
  lookUp?: (reference: string) => string,
): Promise<number> {
  const read = typeof modifier === "string" ? readModifier(modifier) : modifier;
  if (typeof read !== "string") return read;
  const valueOf = async (term: string) => {
    if (/^\d+$/.test(term)) return Number(term);
    if (!term.startsWith("@")) {
      const formula = term.toLowerCase().replace(/^d/, "1d").replace(/[hl]$/, "$&1");
      return (await dice(formula, { modifier: 0, again: false })).total;
    }
    if (!lookUp) throw new Refusal("modifierNeedsActor", { reference: term });
    const value = Number(lookUp(term));
    if (Number.isInteger(value)) return value;
    throw new Refusal("actorLacksModifier", { reference: term });
  };
  let sum = 0;
  for (const term of termsOf(read)) {
    sum += (term.startsWith("-") ? -1 : 1) * (await valueOf(term.slice(1)));
  }
  return sum;
}

function termsOf(text: string): string[] {
  return text.match(/[+-][^+-]+/g) ?? [];
}
