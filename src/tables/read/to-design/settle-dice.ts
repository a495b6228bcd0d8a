import { attempt, because, Refusal } from "../../../refusal.ts";
import { curveOf, diceName } from "../../design/curve.ts";
import { USUAL_FACES } from "../notation/named-dice.ts";
import { lowOf } from "../notation/totals.ts";
import type { Notes } from "../notes.ts";
import type { NamedDice, RawRow, RawTable } from "../raw-table.ts";

type Span = ReturnType<typeof spanOf>;

/** The lowest and highest totals that are written, and whether the rows go on past them. */
function spanOf(rows: readonly RawRow[]) {
  const all = rows.flatMap(({ totals }) => totals.ranges.flat());
  const ends = all.filter(Number.isFinite).sort((a, b) => a - b);
  const openLow = all.includes(-Infinity);
  const openHigh = all.includes(Infinity);
  const isOpen = openLow || openHigh;
  return { low: ends[0] ?? 0, high: ends.at(-1) ?? 0, openLow, openHigh, isOpen, ends };
}

/** The formula for these rows: the one named, read as its author meant it, or else the likeliest. */
export function settleDice({ dice, rows }: RawTable, notes: Notes): string {
  const span = spanOf(rows);
  const { low, high } = span;
  if (!dice) {
    const formula = infer(span);
    if (!formula) throw new Refusal("diceUnknown", { line: rows[0]?.line, low, high });
    notes.add(span.isOpen ? "diceGuessed" : "diceInferred", { dice: diceName(formula), low, high });
    return formula;
  }
  const formula = asDigits(dice, span) ?? fromZero(dice, span) ?? dice.formula;
  const data = { line: dice.line, written: dice.written, low, high };
  const curve = attempt(() => curveOf(formula));
  if (curve instanceof Refusal) {
    throw new Refusal("diceUnreadable", { ...data, ...because(curve) });
  }
  // "d66" needs a note only where it turns out not to be the two dice.
  const surprising =
    formula === dice.formula ? /^d66$/i.test(dice.written) : !/^1?\D666?$/.test(dice.written);
  if (surprising) notes.add("diceReadAs", { ...data, dice: diceName(formula) });
  const { lowest: least, highest: most } = curve;
  // Rows beyond the dice are meant if there is a modifier, and an open end shows that there is one.
  const fitsLow = span.openLow || (dice.modified ? low <= least : low === least);
  const fitsHigh = span.openHigh || (dice.modified ? high >= most : high === most);
  if (!fitsLow || !fitsHigh) {
    const code = dice.line > 0 ? "diceContradictRows" : "chosenDiceDoNotFit";
    throw new Refusal(code, { ...data, least, most });
  }
  return formula;
}

/** "d66" is two dice read as tens and units, unless its rows start at 1. So are d88 and d666. */
function asDigits({ formula, modified }: NamedDice, { low, high }: Span): string | undefined {
  const [, count = "", faces = ""] = /^([123])d(\d{1,3})$/.exec(formula) ?? [];
  if (formula === "2d10" && low <= 1 && high >= 99) {
    return low === 0 ? "1d100-1" : "1d100";
  }
  const sizes = faces.repeat(Number(count));
  if (!/^[2-9]{2,3}$/.test(sizes) || (count !== "1" && faces.length > 1)) return undefined;
  const first = Number("1".repeat(sizes.length));
  const digits = low >= first && (count === "1" || high >= 2 * first - 1);
  return digits || (modified && /^66+$/.test(faces) && low !== 1) ? digitDice(sizes) : undefined;
}

function digitDice(sizes: string): string {
  return Array.from(sizes, (faces, i) => `1d${faces}*${10 ** (sizes.length - 1 - i)}`)
    .join("+")
    .replace(/\*1$/, "");
}

/** Some games number a d10 from 0 to 9, and a d100 from 00 to 99. */
function fromZero({ formula }: NamedDice, { low, high, openHigh }: Span): string | undefined {
  const fits = /^1d10+$/.test(formula) && low === 0 && formula === `1d${high + 1}` && !openHigh;
  return fits ? `${formula}-1` : undefined;
}

const PAIRS = ["1d4+1d6", "1d6+1d8", "1d8+1d10", "1d10+1d12"];

function infer({ low, high, openLow, openHigh, isOpen, ends }: Span): string | undefined {
  const usual = [
    ...(isOpen ? ["2d6"] : []),
    ...USUAL_FACES.map((faces) => `1d${faces}`),
    ...[2, 3, 4, 5].flatMap((count) => [3, ...USUAL_FACES].map((faces) => `${count}d${faces}`)),
    ...PAIRS,
    ...[4, 6, 8, 10].map((faces) => `1d${faces}-1d${faces}`),
    "4dF",
  ].map(curveOf);
  for (const sizes of ["66", "666"]) {
    const shape = new RegExp(`^[1-6]{${sizes.length}}$`);
    const reaches = (openLow || low === Number(sizes) / 6) && (openHigh || high === Number(sizes));
    if (reaches && high > Number(sizes) / 2 && ends.every((end) => shape.test(String(end)))) {
      return digitDice(sizes);
    }
  }
  const exact = usual.find(({ lowest, highest }) => lowest === low && highest === high);
  if (exact) return exact.formula;
  // "96+" ends a d100, and "21+" is for a d20 with a modifier.
  const die = openHigh
    ? USUAL_FACES.find((faces) => faces >= (high === 21 ? 20 : high) && faces < 2 * high)
    : high;
  if (low === 1 && !openLow) return `1d${die ?? high}`;
  if (!isOpen) return low === 0 && high > 0 ? `1d${high + 1}-1` : undefined;
  return usual.find(({ formula, lowest, highest }) => {
    // Rows such as "2 or less … 5+" are for a small die, though 2d6 reaches them too.
    if (formula === "2d6" && high < 9) return false;
    return (
      (openLow ? lowest <= low : lowest === low) && (openHigh ? highest >= high : highest === high)
    );
  })?.formula;
}

/** "With advantage" throws one die more, and keeps the best. */
export function withAdvantage(raw: RawTable, notes: Notes): RawTable {
  const { advantage, dice, rows } = raw;
  if (!advantage || raw.exact || /k[hl]/.test(dice?.formula ?? "")) return raw;
  const { line, written, keep } = advantage;
  const named = dice?.formula ?? (raw.listed ? `1d${rows.length}` : settleDice(raw, notes));
  const [, thrown, faces] = /^(\d+)d(\d+)$/.exec(named) ?? [];
  if (!keep || !faces || raw.scalable) {
    notes.add("advantageNotRead", { line, text: written });
    return raw;
  }
  // "2d20, keep the highest" over rows from 1 has the second die in it already.
  const kept =
    thrown === "2" && rows.some(({ totals }) => lowOf(totals) === 1) ? 1 : Number(thrown);
  const formula = `${kept + 1}d${faces}${keep}${kept}`;
  notes.add("readWithAdvantage", { line, text: written, dice: formula });
  return { ...raw, dice: { line, ...dice, written: formula, formula } };
}
