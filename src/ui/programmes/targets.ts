import { Refusal } from "../../refusal.ts";
import { addTo } from "../../tables/add-to.ts";
import { curveOf } from "../../tables/design/curve.ts";
import { randomId } from "../../tables/design/ids.ts";
import type { Design, Zone } from "../../tables/design/schema.ts";
import { hasTags, nameKey } from "../../tables/design/tags.ts";
import { addPercents } from "../../tables/fit/percents.ts";
import { decimal, say } from "../words.ts";

/** One line of the frequency form: zones of the table, or an outcome that is not in it yet. */
export interface Target {
  /** Their places in the design. Zones that hold the same are asked for together. */
  readonly zones: readonly number[];
  readonly text: string;
  /** As typed. */
  readonly percent: string;
}

export function newTarget(text = ""): Target {
  return { zones: [], text, percent: "" };
}

/** What the table was last fitted to, or else what it gives now. */
export function targetsOf({ formula, zones }: Design): Target[] {
  const alike = new Map<string, number[]>();
  for (const [index, { outcomes, sharing }] of zones.entries()) {
    if (outcomes.length === 0) continue;
    // Tags count within a zone, so two zones with the same tags are still two.
    const contents = outcomes.map((outcome) =>
      hasTags(outcome) ? outcome : { ...outcome, id: "" },
    );
    addTo(alike, JSON.stringify([contents, sharing]), index);
  }
  const groups = [...alike.values()];
  const asked = groups.map((group) =>
    addPercents(group.map((index) => zones[index]?.asked ?? NaN)),
  );
  const curve = curveOf(formula);
  const scale = groups.length > 100 ? 10_000 : 100;
  const exact = groups.map(
    (group) =>
      100 * scale * curve.chanceIn(group.flatMap((index) => zones[index]?.ranges ?? [])).value,
  );
  const given = roundedTogether(exact).map((share) => share / scale);
  const percents = addPercents(asked) === 100 ? asked : given;
  return groups.map((group, i) => ({ zones: group, text: "", percent: decimal(percents[i] ?? 0) }));
}

/** Each to its nearest whole number above 0, but for the few that must give way to keep the sum. */
function roundedTogether(exact: readonly number[]): number[] {
  const shares = exact.map((value) => ({ value, whole: Math.max(1, Math.round(value)) }));
  const spare = Math.round(shares.reduce((sum, { value, whole }) => sum + value - whole, 0));
  const step = Math.sign(spare);
  const furthestOff = shares
    .filter(({ whole }) => whole + step > 0)
    .sort((a, b) => step * (b.value - b.whole - (a.value - a.whole)));
  for (let i = 0; i < Math.abs(spare); i++) {
    const share = furthestOff[i % furthestOff.length];
    if (share) share.whole += step;
  }
  return shares.map(({ whole }) => whole);
}

/** The lines that are filled in, their percentages, and what these leave of 100. */
export function readTargets(design: Design, targets: readonly Target[]) {
  const listed = targets.filter(
    ({ zones, text, percent }) => zones.length > 0 || (text + percent).trim(),
  );
  const percents = listed.map((target) => {
    const text = labelOf(target, design);
    if (!text) throw new Refusal("targetWithoutText", { target: targets.indexOf(target) + 1 });
    return readPercent(text, target.percent);
  });
  return { listed, percents, rest: addPercents([100, -addPercents(percents)]) };
}

const NAMED_OUTCOMES = 3;

export function labelOf({ zones: [first = -1], text }: Target, { zones }: Design): string {
  const outcomes = zones[first]?.outcomes;
  if (!outcomes) return text.trim();
  const texts = outcomes.slice(0, NAMED_OUTCOMES).map((outcome) => outcome.text);
  return texts.join(", ") + (outcomes.length > NAMED_OUTCOMES ? ", …" : "");
}

/** "17", "17 %" or "16,5". Zero is refused, since it would drop an outcome without a word. */
function readPercent(text: string, typed: string): number {
  const [, digits] = /^(\d+[.,]?\d*|[.,]\d+)\s*%?$/.exec(typed.normalize("NFKC").trim()) ?? [];
  const percent = Number(digits?.replace(",", "."));
  if (percent > 0 && percent <= 100) return percent;
  throw new Refusal("targetWithoutPercent", { text });
}

/** A zone keeps its outcomes with all that they carry, and only its totals change. */
export function fittedZone(target: Target, design: Design, asked: number): Omit<Zone, "ranges"> {
  const zone = design.zones[target.zones[0] ?? -1];
  if (zone) return { ...zone, name: target.zones.length === 1 ? zone.name : "", asked };
  const text = target.text.trim();
  const quiet = design.tension && nameKey(text) === nameKey(say("Table.Nothing"));
  return { name: "", outcomes: [{ id: randomId(), text, ...(quiet && { quiet }) }], asked };
}
