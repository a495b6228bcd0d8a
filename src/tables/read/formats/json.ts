import { attempt, Refusal } from "../../../refusal.ts";
import { asProcedure } from "../../design/as-procedure.ts";
import { randomId } from "../../design/ids.ts";
import { mapTables } from "../../design/map-texts.ts";
import type { Design } from "../../design/schema.ts";
import { asDesign, readStored } from "../../design/stored.ts";
import { adoptTable } from "../../native/adopt.ts";
import { tableName } from "../../native/compile.ts";
import { ownFlags, storedIn } from "../../native/flags.ts";
import { fingerprint } from "../../native/row-fingerprints.ts";
import { readNativeTable, type NativeTable } from "../../native/table.ts";
import { checkTableCount } from "../limits.ts";
import { Notes } from "../notes.ts";
import { designsIn, type NamedDice, type TableResult } from "../raw-table.ts";
import type { BuildOptions } from "../to-design/build-tables.ts";
import { withRollsAgain } from "../to-design/roll-again.ts";
import { settleDice } from "../to-design/settle-dice.ts";

export function looksLikeJson(text: string): boolean {
  return (
    /^\s*(?:\[\s*)?(?:\{\s*["}]|\]\s*$)|^\s*\[\s*"[^"]*"\s*,\s*"/.test(text) ||
    /^[ \t]*"results": ?\[$/m.test(text)
  );
}

/** One exported RollTable, a list of them, or one on each line as in an old compendium. */
export function readJson(text: string, general: Notes, { procedure, diceAt }: BuildOptions) {
  const data = parseJson(text);
  const entries = isStrings(data) ? [{ results: data }] : [data].flat();
  checkTableCount(entries.length);
  const tables = entries.map((entry, i): TableResult => {
    const notes = new Notes();
    const design = attempt(() => readOne(entry, notes, diceAt(i)));
    return { name: design instanceof Refusal ? "" : design.name, design, notes: [notes] };
  });
  const known = new Set(designsIn(tables).map(({ id }) => id));
  for (const stored of entries.flatMap(calledIn)) {
    const design = attempt(() => readStored(stored).design);
    if (design instanceof Refusal) general.add("calledTableDamaged");
    else if (known.size < known.add(design.id).size)
      tables.push({ name: design.name, design, notes: [] });
  }
  checkTableCount(tables.length);
  const declared = designsIn(tables).some((design) => design.procedure);
  // An import is a new table: under its old id, saving it would replace the one that it came from.
  const ids = new Map(designsIn(tables).map(({ id }) => [id, randomId()]));
  const given = new Set<string>();
  const renewed = tables.map((table): TableResult => {
    if (table.design instanceof Refusal) return table;
    const { id } = table.design;
    const copy = mapTables(table.design, (each) => withNewIds(each, ids));
    const design = given.has(id) ? copy : { ...copy, id: ids.get(id) ?? copy.id };
    given.add(id);
    if (!procedure || declared) return { ...table, design };
    const notes = new Notes();
    return {
      ...table,
      design: withRollsAgain(asProcedure(design), notes),
      notes: [...table.notes, notes],
    };
  });
  return { tables: renewed, declared };
}

const TABLE_A_LINE = /^\s*\{.*\}[ \t]*\n\s*\{/;
const STRING_OR_LINE_END = /"[^"\\]*(?:\\.[^"\\]*)*"?|(?<=\S)(\s*)\n/gs;

/** Nothing is repaired, since a file that was cut off would then read as a smaller table. */
function parseJson(text: string): unknown {
  // A comma takes the place of each line end outside the strings, so positions still match.
  const withComma = (found: string, spaces?: string) =>
    spaces === undefined ? found : `,${spaces}`;
  const json = TABLE_A_LINE.test(text)
    ? `[${text.trimEnd().replace(STRING_OR_LINE_END, withComma)}]`
    : text;
  try {
    // Scrapers leave tabs and line ends in strings, where JSON wants them escaped.
    const data: unknown = JSON.parse(json.replace(/\p{Cc}(?<![\x7f-\x9f])/gu, " "));
    // Data nested without end overflows the stack here, rather than in a later step.
    JSON.stringify(data);
    return data;
  } catch (error) {
    const reason = String(error);
    const position = reason.includes("end of")
      ? json.length
      : /(?:position|column) (\d+)/.exec(reason)?.[1];
    if (!position) throw new Refusal("unreadableJson");
    const line = text.slice(0, Number(position)).trimEnd().split("\n").length;
    throw new Refusal("brokenJson", { line });
  }
}

/** The stored designs that our export puts beside the table that calls them. */
function calledIn(data: unknown): unknown[] {
  const { flags } = (data ?? {}) as { flags?: Record<string, unknown> | null };
  const { called } = ownFlags(flags ?? {});
  return Array.isArray(called) ? called : [];
}

/** Also unbinds each call of a table that is neither in the input nor in a compendium. */
function withNewIds({ calls = [], ...design }: Design, ids: ReadonlyMap<string, string>): Design {
  const zones = design.zones.map((zone) => ({
    ...zone,
    outcomes: zone.outcomes.map((outcome) => ({ ...outcome, id: randomId() })),
  }));
  const bound = calls.flatMap((called) => {
    const id = ids.get(called.id);
    return id ? { name: called.name, id } : called.uuid?.startsWith("Compendium.") ? called : [];
  });
  return { ...design, id: randomId(), zones, ...(bound.length > 0 && { calls: bound }) };
}

function isStrings(data: unknown): data is string[] {
  return Array.isArray(data) && data.length > 0 && data.every((each) => typeof each === "string");
}

/** Importers take `results` as bare strings, which are equally likely. */
function withRows(data: unknown, notes: Notes): unknown {
  const { results } = (data ?? {}) as { results?: unknown };
  if (!isStrings(results)) return data;
  const formula = `1d${results.length}`;
  notes.add("readAsList", { count: results.length, dice: formula });
  const rows = results.map((text, i) => ({ text, range: [i + 1, i + 1] }));
  return { formula, ...(data as object), results: rows };
}

function readOne(data: unknown, notes: Notes, chosen?: NamedDice): Design {
  if (typeof data === "object" && data !== null && !("results" in data)) {
    if ("format" in data && "design" in data) return readStored(JSON.stringify(data)).design;
    if ("zones" in data) return asDesign(data);
  }
  const table = readNativeTable(withRows(data, notes));
  const own = chosen ? undefined : ownDesign(table, notes);
  if (own) return own;
  if (table.rows.length === 0) throw new Refusal("noTableFound");
  const design = adoptTable(withDice(table, notes, chosen));
  const links = table.rows.filter(({ link }) => link?.type === "RollTable").length;
  if (links > 0) notes.add("linkedTablesNotIncluded", { count: links });
  return design;
}

function ownDesign(table: NativeTable, notes: Notes): Design | undefined {
  const stored = attempt(() => storedIn(table));
  if (stored instanceof Refusal) {
    notes.add(stored.code === "newerFormat" ? "storedDesignNewer" : "storedDesignDamaged");
  } else if (stored?.fingerprint === fingerprint(table)) {
    // A table can get another name, picture or description without its rows being touched.
    const { img, html, replacement } = table;
    const { design } = stored;
    const covered = design.cover ?? (img || html || !replacement);
    const name = table.name === tableName(design) ? design.name : table.name;
    return { ...design, name, ...(covered && { cover: { img, html, replacement } }) };
  } else if (stored) notes.add("rowsEditedSince");
  return undefined;
}

function withDice(table: NativeTable, notes: Notes, dice?: NamedDice): NativeTable {
  const { formula, rows } = table;
  if (formula.trim() && !dice) {
    // Foundry throws again until it meets a row, so a die that is too large plays as one that fits.
    const faces = Number(/^\s*1?d(\d+)\s*$/i.exec(formula)?.[1]);
    const high = rows.reduce((most, { range }) => Math.max(most, range[1]), 0);
    if (!(faces > high && high > 0)) return table;
    notes.add("dieTooLarge", { written: formula.trim(), high, dice: `1d${high}` });
    return { ...table, formula: `1d${high}` };
  }
  // Without a formula, Foundry draws by the weights.
  if (!dice && rows.some(({ weight }) => weight > 1)) {
    let high = 0;
    const weighed = rows.map((row) => ({
      ...row,
      range: [high + 1, (high += row.weight)] as const,
    }));
    notes.add("readAsWeights", { dice: `1d${high}` });
    return { ...table, formula: `1d${high}`, rows: weighed };
  }
  const numbered = rows.map(({ range }, i) => {
    return { line: i + 1, totals: { ranges: [range] }, outcomes: [] };
  });
  return { ...table, formula: settleDice({ name: "", rows: numbered, dice }, notes) };
}
