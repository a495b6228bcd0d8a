import { range } from "../../tables/range.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { POOL_LIMITS } from "../../year-zero/rules.ts";
import { opponentExample } from "../calculator/pool/text.ts";
import { optionsView } from "../fields.ts";
import { say } from "../words.ts";
import { chartsOf } from "./charts.ts";
import { chanceOrWord } from "./likelihood.ts";
import type { Line } from "./line.ts";
import type { LinePart, ViewedRoll } from "./roll.ts";

/** A chapel gives two, and a few talents and items one more each. */
const PRAYER_DICE_LISTED = 8;
const RESOLVE_LISTED = 10;

export function openedRoll(roll: ViewedRoll, line: Line, words: boolean) {
  return {
    controls: controlsOf(roll, line),
    against: roll.against,
    example: opponentExample(roll.game),
    // The line says it all in words; in numbers these add the decimals and the fractions.
    exact: words ? [] : figureRows(line.parts, false),
    charts: chartsOf(roll, line, words),
    notes: notesOf(roll, line),
  };
}

/** Each figure of the line again, with its decimals and its fraction. */
export function figureRows(parts: readonly LinePart[], words: boolean) {
  return parts
    .filter((part) => typeof part !== "string" && "chance" in part)
    .map(({ name, chance, data }) => ({
      label: say(`Readout.Figure.${name}.Label`, data),
      ...chanceOrWord(chance, words),
    }));
}

function controlsOf(roll: ViewedRoll, { push }: Line) {
  const control = (
    field: "need" | "extraDice" | "resolve",
    label: string,
    least: number,
    most: number,
  ) => ({
    field,
    label: say(label),
    options: optionsView(range(least, Math.max(most, roll[field] ?? 0)), roll[field]),
  });
  const controls = [control("need", "Readout.Need", 1, POOL_LIMITS.need)];
  if (!push) return controls;
  const { prayer, panic } = rulesOf(roll.game);
  if (prayer) {
    controls.push(
      control("extraDice", "Readout.Prayer", roll.fewestPrayerDice, PRAYER_DICE_LISTED),
    );
  }
  if (panic?.resolveHelps && roll.lacksResolve && roll.stress !== null && !roll.panicCancels) {
    controls.push(control("resolve", "Readout.Resolve", 0, RESOLVE_LISTED));
  }
  return controls;
}

function notesOf({ game, pushes, addedDieRerolled }: ViewedRoll, { push }: Line): string[] {
  const notes: string[] = [];
  const note = (applies: unknown, key: string) =>
    applies && notes.push(say(`Readout.Notes.${key}`));
  note(addedDieRerolled && (push ?? pushes > 0), "AddedDieRerolled");
  if (!push) return notes;
  const { banes, odds, panic } = push;
  const anyPaid = banes.some(({ paid }) => paid > 0);
  const anyUnpushed = banes.some(({ kind }) => rulesOf(game).dice[kind]?.costsUnpushed);
  const baseDue = banes.some(({ kind, certain }) => kind === "base" && certain > 0);
  note(anyPaid, pushes > 0 ? "Paid" : "FirstOnesFree");
  note(anyUnpushed, "CostsUnpushed");
  note(baseDue && pushes > 0, "ChargedAgain");
  note(odds.jam, "Wear");
  if (panic.note) notes.push(panic.note);
  return notes;
}
