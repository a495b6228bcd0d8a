import * as v from "valibot";
import { asPool } from "../year-zero/games.ts";
import { modified } from "../year-zero/modifier.ts";
import type { GameId, Pool } from "../year-zero/rules.ts";
import type { DialogForm } from "./dialog.ts";
import { count, integer, parse } from "./message.ts";

/** A field's whole number, 0 while it has no digits, and NaN if it is missing or holds more. */
export function numberIn(form: DialogForm, name: string): number {
  const [text] = form.values(`[name=${name}]`);
  return text !== undefined && /^\s*[+-]?\d*\s*$/.test(text) ? Number(text) || 0 : NaN;
}

/** Skill dice below zero are negative dice. */
export function skillPool(base: number, skill: number, gear: number): Pool | null {
  if (!v.is(v.tuple([count, integer, count]), [base, skill, gear])) return null;
  return { base, gear, skill: Math.max(0, skill), negative: Math.max(0, -skill) };
}

const stepDice = v.pipe(v.array(v.picklist([6, 8, 10, 12])), v.nonEmpty());

/** Base dice of these sizes, after a modifier. */
export function stepPool(game: GameId, sizes: unknown, modifier: number): Pool | null {
  const dice = parse(stepDice, sizes)?.map((faces) => ({ kind: "base", faces }) as const);
  return dice ? asPool(modified(game, dice, modifier).dice) : null;
}
