import { cached } from "../cached.ts";
import { endingWays } from "../draw/chances.ts";
import { DEEPEST_LINK } from "../draw/find-tables.ts";
import { isLayout, type Ending, type Row } from "../draw/layout.ts";
import { Lookup } from "../draw/lookup.ts";
import { rollableTable } from "../native/rollable-table.ts";
import type { NativeTable } from "../native/table.ts";

/** The tables that rows link to, by UUID. A link to anything else has no entry. */
export type LinkedTables = ReadonlyMap<string, NativeTable | "missing" | "hidden" | "unreadable">;

/** Why a draw ends on a link instead of in the table that it names. */
export type LinkProblem = "missing" | "hidden" | "unreadable" | "empty" | "tooDeep";

export interface EndingOdds {
  readonly text: string;
  readonly table: NativeTable;
  readonly deadEnd?: LinkProblem;
  /** Not reduced. */
  readonly ways: bigint;
  readonly total: bigint;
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
    return !lookup.curve ? "unreadable" : lookup.spent ? "empty" : lookup;
  };
  const start = lookupOf(root);
  const { ways, total } = endingWays(start, (ending, links) => {
    const to = leadsTo(ending);
    return typeof to === "object" && links < DEEPEST_LINK ? to.table : undefined;
  });

  const links = new Map<Lookup, { row: Row; to: Lookup }[]>();
  for (const lookup of [...lookups.values()]) {
    const out = liveRows(lookup).map(({ row, ending }) => ({ row, to: leadsTo(ending) }));
    links.set(
      lookup,
      out.flatMap(({ row, to }) => (typeof to === "object" ? { row, to } : [])),
    );
  }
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
        table,
        ...(to && { deadEnd: typeof to === "object" ? "tooDeep" : to }),
        ways: nexts.reduce((sum, next) => sum + (ways.get(next) ?? 0n), 0n),
        total,
        repeats: repeated || overlap(lookup, rows),
      };
    });
  });
  return {
    endings,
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
  return lookup.waysOf(rows) < rows.reduce((sum, row) => sum + lookup.waysOf([row]), 0n);
}
