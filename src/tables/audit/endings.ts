import { sumOf } from "../../dice/polynomial.ts";
import { cached } from "../cached.ts";
import { endingWays } from "../draw/chances.ts";
import { DEEPEST_LINK } from "../draw/find-tables.ts";
import { isLayout, type Ending, type Row } from "../draw/layout.ts";
import { Lookup } from "../draw/lookup.ts";
import { rollableTable } from "../native/rollable-table.ts";
import type { NativeTable } from "../native/table.ts";

/** What a link leads to. It is undefined if that is a document of another kind. */
export type Linked = NativeTable | "missing" | "hidden" | "unreadable" | undefined;

/** By the UUID in the link. */
export type LinkedTables = ReadonlyMap<string, Linked>;

/** Why a draw ends on a link instead of in the table that it names. */
type LinkProblem = "missing" | "hidden" | "unreadable" | "empty" | "tooDeep";

interface EndingOdds {
  readonly text: string;
  /** The name of its table, or blank in the audited table itself. */
  readonly from: string;
  readonly deadEnd?: LinkProblem;
  /** Out of the `total` that all endings share. */
  readonly ways: bigint;
  /** One draw can give it more than once, so the figure is an average and not a chance. */
  readonly repeats: boolean;
}

/** Where a draw from `root` can end. Tables that link in a circle give exact chances too. */
export function endingOdds(root: NativeTable, linked: LinkedTables) {
  const lookups = new Map<NativeTable, Lookup>();
  const lookupOf = (table: NativeTable) =>
    cached(lookups, table, () => new Lookup(rollableTable(table)));
  const leadsTo = ({ outcomes }: Ending): Lookup | LinkProblem | undefined => {
    const table = linked.get(outcomes[0]?.link?.uuid ?? "");
    if (typeof table !== "object") return table;
    const lookup = lookupOf(table);
    if (!lookup.curve) return "unreadable";
    return lookup.spent ? "empty" : lookup;
  };
  const start = lookupOf(root);
  const { ways, total } = endingWays(start, (ending, links) => {
    const to = leadsTo(ending);
    return typeof to === "object" && links < DEEPEST_LINK ? to.table : undefined;
  });

  const links = new Map<Lookup, { row: Row; to: Lookup }[]>();
  for (const lookup of [...lookups.values()]) {
    const out = liveRows(lookup).flatMap(({ row, ending }) => {
      const to = leadsTo(ending);
      return typeof to === "object" ? { row, to } : [];
    });
    links.set(lookup, out);
  }
  // For each table, itself and every table that its links can reach.
  const below = new Map([...links.keys()].map((lookup) => [lookup, new Set([lookup])]));
  for (const reached of below.values()) {
    for (const lookup of reached) for (const { to } of links.get(lookup) ?? []) reached.add(to);
  }
  // Two rows on one total may lead to the same table, as in "roll twice".
  const isRepeated = (lookup: Lookup) =>
    [...links].some(([from, out]) =>
      overlap(
        from,
        out.flatMap(({ row, to }) => (below.get(to)?.has(lookup) ? row : [])),
      ),
    );

  const endings = [...lookups].flatMap(([table, lookup]) => {
    const alike = new Map<string, { ending: Ending; rows: Row[] }>();
    for (const { row, ending } of liveRows(lookup).filter((each) => ways.has(each.ending))) {
      cached(alike, ending.text, () => ({ ending, rows: [] })).rows.push(row);
    }
    const repeated = isRepeated(lookup);
    return [...alike.values()].map(({ ending, rows }): EndingOdds => {
      const to = leadsTo(ending);
      const nexts = [...new Set(rows.map(({ next }) => next as Ending))];
      return {
        text: ending.outcomes[0]?.text ?? "",
        from: table === root ? "" : table.name,
        deadEnd: typeof to === "object" ? "tooDeep" : to,
        ways: sumOf(nexts.map((next) => ways.get(next) ?? 0n)),
        repeats: repeated || overlap(lookup, rows),
      };
    });
  });
  return {
    endings,
    total,
    circular: [...links].some(([lookup, out]) => out.some(({ to }) => below.get(to)?.has(lookup))),
    nested: Boolean(links.get(start)?.length),
  };
}

function liveRows(lookup: Lookup): { row: Row; ending: Ending }[] {
  return lookup.table.rows.flatMap((row) =>
    row.drawn || isLayout(row.next) || !lookup.waysOf([row]) ? [] : { row, ending: row.next },
  );
}

function overlap(lookup: Lookup, rows: readonly Row[]): boolean {
  return lookup.waysOf(rows) < sumOf(rows.map((row) => lookup.waysOf([row])));
}
