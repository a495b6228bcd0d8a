import * as v from "valibot";
import type { Condition } from "../dice/formula.ts";
import { at, integer, oneRoll, parse, textAt } from "./message.ts";

/** A roll whose total is what its formula says, and no more. */
interface PlainRoll {
  readonly formula: string;
  readonly total: number;
  readonly target: Condition | null;
}

/** Core's classes, and those that sum as core's do. Another system's own may count anything. */
const DND5E_ROLLS = ["BasicRoll", "D20Roll"];
const CLASSES = new Set<unknown>([
  ...["Roll", "DoDRoll", ...DND5E_ROLLS],
  ...["Die", "FateDie", "Coin", "BasicDie", "D20Die"],
  ...["OperatorTerm", "NumericTerm", "ParentheticalTerm", "PoolTerm", "FunctionTerm"],
]);

const message = v.object({
  rolls: oneRoll(
    v.looseObject({
      class: v.string(),
      formula: v.string(),
      total: integer,
      terms: v.array(v.unknown()),
      options: v.optional(v.object({ target: v.nullish(integer) }), {}),
    }),
  ),
  // Core stores the bare total. Anything more is somebody's own card, with rules of its own.
  content: v.optional(v.pipe(v.string(), v.regex(/^-?\d*$/))),
  flavor: v.nullish(v.string(), ""),
  flags: v.optional(v.object({ core: v.optional(v.object({ RollTable: v.optional(v.never()) })) })),
});

/** An attack or a death save is also decided by its natural 1 or 20. The rest are no checks. */
const NOT_PLAIN = ["attack", "death", "damage", "healing", "hitDie", "hitPoints", "generic"];

/** A message's type, as dnd5e tells it: in a flag until 6.0, where a death save is a `save`. */
export function kindOfRoll(message: unknown): string {
  const isDeathSave = ["type", "ability"].some((key) => at(message, "system", key) === "death");
  if (isDeathSave) return "death";
  return textAt(message, "flags", "dnd5e", "roll", "type") ?? textAt(message, "type") ?? "";
}

/**
 * Takes a message's source data. When in doubt, the answer is `null`. A target in the flavour is
 * there for all to read, but one that is stored in the roll may be secret, so only a GM gets it.
 */
export function readPlainRoll(messageData: unknown, isGM: boolean): PlainRoll | null {
  const found = parse(message, messageData);
  if (!found || !isPlain(found.rolls[0]) || NOT_PLAIN.includes(kindOfRoll(messageData))) {
    return null;
  }
  const [roll] = found.rolls;
  const formula = asFoundryRolls(roll.formula, DND5E_ROLLS.includes(roll.class));
  if (formula === null) return null;
  const stored = isGM ? roll.options.target : null;
  const target: Condition | null =
    typeof stored === "number"
      ? { comparison: ">=", target: stored }
      : targetInFlavour(found.flavor);
  return { formula, total: roll.total, target };
}

/** A roll or a term, with every roll and term inside it. */
function isPlain(part: unknown): boolean {
  const inner = ["terms", "rolls", "roll", "number", "faces"].flatMap((key) => at(part, key));
  const nested = inner.filter((each) => typeof each === "object" && each !== null);
  return CLASSES.has(at(part, "class")) && nested.every(isPlain);
}

/**
 * A formula that Foundry has rolled, written so that we count it as Foundry threw it, or `null`
 * where that is in doubt. Only dnd5e's dice know `adv` and `dis`.
 */
export function asFoundryRolls(formula: string, advantage: boolean): string | null {
  let text = formula.replace(/\[[^\]]*\]/g, "");
  if (advantage) {
    text = text.replace(
      /(?<![\w)])1?d(\d+)([r\d=]*)(adv|dis)(\d?)/g,
      (_, faces: string, luck: string, mode: string, more: string) =>
        `${Number(more || 1) + 1}d${faces}${mode === "adv" ? "kh1" : "kl1"}${luck}`,
    );
  }
  // Foundry's sources disagree on a `cs` without a number, and it ignores the limit in `khmin10`.
  return /adv|dis|[\dF%)}][a-z]*c[sf](?![<>=]*\d)|[kd][hl]?m(?:in|ax)/i.test(text) ? null : text;
}

/** `/r 3d6 # Climb >= 11` or `/r 1d20+5 # DC 15`. v14 stores the flavour with HTML entities. */
function targetInFlavour(flavour: string): Condition | null {
  const text = flavour.replaceAll("&gt;", ">").replaceAll("&lt;", "<");
  const [, sign, target] = /(>=|<=|(?<![-=])>|<|\bDC)\s?(-?\d{1,9})$/.exec(text.trim()) ?? [];
  if (target === undefined) return null;
  const comparison = (["<=", "<", ">"] as const).find((known) => known === sign) ?? ">=";
  return { comparison, target: Number(target) };
}
