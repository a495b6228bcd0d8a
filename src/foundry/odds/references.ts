import { withoutFlavour, splitComment } from "../../dice/scanner.ts";
import { Refusal } from "../../refusal.ts";

const REFERENCE = /@\{([-\w.]+)\}|@([-\w.]*\w)/g;
/** A sheet's formula may refer to another, but not for ever. */
const DEEPEST = 3;
const LONGEST_TEXT = 2000;

/** The data that `/r` would use: of the selected token's actor, or else of the user's character. */
function selectedRollData(): object | undefined {
  const { implementation } = ChatMessage;
  return implementation.getSpeakerActor(implementation.getSpeaker())?.getRollData();
}

/** Fills in each `@abilities.str.mod`. Foundry would take a missing one for 0; we refuse it. */
export function withReferences(
  text: string,
  rollData: () => object | undefined = selectedRollData,
): string {
  let data: object | undefined;
  for (let depth = 0; depth < DEEPEST && text.length <= LONGEST_TEXT; depth++) {
    const found = [...withoutFlavour(splitComment(text)[0]).matchAll(REFERENCE)];
    for (const { 0: typed, 1: braced, 2: bare, index } of found.reverse()) {
      data ??= rollData();
      if (!data) throw new Refusal("referenceWithoutActor", { text: typed });
      const filled = fill(data, braced ?? bare ?? "", braced === undefined);
      if (filled === undefined) throw new Refusal("referenceUnknown", { text: typed });
      text = text.slice(0, index) + filled + text.slice(index + typed.length);
    }
  }
  return text;
}

/** A name may hold a hyphen, so `@mod-1` is a subtraction only if there is no such name. */
function fill(data: object, path: string, maySubtract: boolean): string | undefined {
  const written = writtenOut(foundry.utils.getProperty(data, path));
  const minus = path.lastIndexOf("-");
  if (written !== undefined || !maySubtract || minus < 1) return written;
  const first = fill(data, path.slice(0, minus), true);
  return first && first + path.slice(minus);
}

/** dnd5e keeps some values, such as a proficiency bonus, in objects that can write themselves out. */
function writtenOut(value: unknown): string | undefined {
  if (typeof value === "number" || typeof value === "boolean") return String(Number(value));
  if (typeof value === "string") return value.trim() || "0";
  if (typeof value !== "object" || !value || Array.isArray(value)) return undefined;
  const { toString } = value as { toString?: () => unknown };
  return toString && toString !== Object.prototype.toString
    ? String(toString.call(value))
    : undefined;
}
