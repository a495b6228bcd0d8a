import { rulesOf } from "../../year-zero/games.ts";
import { POOL_LIMITS } from "../../year-zero/rules.ts";
import { opponentExample } from "../calculator/pool/text.ts";
import { optionsView, range } from "../fields.ts";
import { say } from "../words.ts";
import { chartsOf } from "./charts.ts";
import { chanceOrWord } from "./likelihood.ts";
import { fewestPrayerDice, type Line } from "./line.ts";
import { stressAfter } from "./next-push.ts";
import type { Choices, LinePart, ReadoutRoll } from "./roll.ts";

/** A chapel gives two, and a few talents and items one more each. */
const PRAYER_DICE_LISTED = 8;
const RESOLVE_LISTED = 10;

export function openedRoll(roll: ReadoutRoll, choices: Choices, line: Line, words: boolean) {
  return {
    controls: controlsOf(roll, choices, line),
    against: choices.against,
    example: opponentExample(roll.game),
    // The line says it all in words; in numbers these add the decimals and the fractions.
    exact: words ? [] : figureRows(line.parts, false),
    charts: chartsOf(roll, line, choices, words),
    notes: notesOf(roll, choices, line),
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

function controlsOf(roll: ReadoutRoll, choices: Choices, { push }: Line) {
  const { prayer, panic } = rulesOf(roll.game);
  const control = (
    field: "need" | "extraDice" | "resolve",
    label: string,
    least: number,
    most: number,
  ) => {
    const chosen = choices[field];
    return {
      field,
      label,
      options: optionsView(range(least, Math.max(most, chosen ?? 0)), chosen),
    };
  };

  const controls = [control("need", say("Readout.Need"), 1, POOL_LIMITS.need)];
  if (prayer && push) {
    const fewest = fewestPrayerDice(roll);
    controls.push(control("extraDice", say("Readout.Prayer"), fewest, PRAYER_DICE_LISTED));
  }
  const resolveWanted = roll.resolve === undefined && roll.stress !== null && !roll.panicCancels;
  if (panic?.resolveHelps && push && resolveWanted) {
    controls.push(control("resolve", say("Readout.Resolve"), 0, RESOLVE_LISTED));
  }
  return controls;
}

function notesOf(roll: ReadoutRoll, choices: Choices, { push }: Line): string[] {
  const twice = roll.addedDieRerolled && (push ?? roll.pushes > 0);
  const notes = twice ? [say("Readout.Notes.AddedDieRerolled")] : [];
  if (!push) return notes;
  const { banes, odds } = push;
  if (banes.some(({ paid }) => paid > 0)) {
    notes.push(say(roll.pushes > 0 ? "Readout.Notes.Paid" : "Readout.Notes.FirstOnesFree"));
  }
  if (banes.some(({ kind }) => rulesOf(roll.game).dice[kind]?.costsUnpushed)) {
    notes.push(say("Readout.Notes.CostsUnpushed"));
  }
  const again = banes.some(({ kind, certain }) => kind === "base" && certain > 0);
  if (again && roll.pushes > 0) notes.push(say("Readout.Notes.ChargedAgain"));
  if (odds.jam) notes.push(say("Readout.Notes.Wear"));
  if (odds.successAfterPanic) notes.push(stressNote(roll, choices));
  return notes;
}

function stressNote(roll: ReadoutRoll, choices: Choices): string {
  if (roll.panicCancels) return say("Readout.Notes.PanicCancels");
  const stress = stressAfter(roll);
  if (stress === null) return say("Readout.Notes.PanicUnknown");
  if (!rulesOf(roll.game).panic?.resolveHelps) return say("Readout.Notes.Stress", { stress });
  const resolve = roll.resolve ?? choices.resolve;
  if (resolve === undefined) return say("Readout.Notes.ResolveWanted");
  return say("Readout.Notes.StressAndResolve", { stress, resolve });
}
