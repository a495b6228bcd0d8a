import { Refusal } from "../../refusal.ts";
import type { Finding } from "../../tables/audit/audit.ts";
import { number } from "../numbers.ts";
import type { Pages } from "../pages.ts";
import type { Loader } from "../slow/loader.ts";
import { explain, locale, say, sayCount } from "../words.ts";
import { tagOf } from "./lines.ts";

declare module "../templates.ts" {
  interface Views {
    "audit/world": ReturnType<typeof worldAuditView>;
  }
}

interface AuditedTable {
  readonly uuid: string;
  readonly name: string;
  /** Its folder or compendium. */
  readonly place: string;
  readonly dice: string;
  readonly rows: number;
  /** Or why it could not be audited. */
  readonly findings: readonly Finding[] | Refusal;
}

const COLUMNS = ["name", "place", "dice", "rows", "findings"] as const;
export type Column = (typeof COLUMNS)[number];

export interface WorldAuditState {
  /** By UUID. */
  readonly tables: Map<string, AuditedTable>;
  withCompendiums: boolean;
  onlyFindings: boolean;
  sortBy: Column;
  isDescending: boolean;
  readonly pages: Pages;
}

export function worldAuditView(state: WorldAuditState, loader: Loader<unknown>) {
  const { withCompendiums, onlyFindings, sortBy, isDescending } = state;
  const all = [...state.tables.values()].filter(
    ({ uuid }) => withCompendiums || !uuid.startsWith("Compendium."),
  );
  const faulty = all.filter((table) => severity(table) > 0);
  const { compare } = new Intl.Collator(locale(), { numeric: true });
  const ascending = (a: AuditedTable, b: AuditedTable) => {
    if (sortBy === "findings") return severity(a) - severity(b);
    return sortBy === "rows" ? a.rows - b.rows : compare(a[sortBy], b[sortBy]);
  };
  const sorted = (onlyFindings ? faulty : all).sort(
    (a, b) => (isDescending ? -1 : 1) * ascending(a, b) || compare(a.name, b.name),
  );
  const { items, pager } = state.pages.of(sorted);
  return {
    withCompendiums,
    onlyFindings,
    loader,
    summary: sayCount("Audit.World.Summary", all.length, { found: number(faulty.length) }),
    columns: COLUMNS.map((id) => ({
      id,
      label: say(`Audit.World.Column.${id}`),
      sort: id === sortBy && (isDescending ? "descending" : "ascending"),
    })),
    tables: items.map(([, { rows, findings, ...table }]) => ({
      ...table,
      rows: number(rows),
      ...(findings instanceof Refusal
        ? { problem: explain(findings) }
        : { tags: findings.map(tagOf) }),
    })),
    pager,
  };
}

/** Each kind of finding outweighs all the milder ones together. */
const SEVERITY = { formula: 16, gap: 8, overlap: 4, unreachable: 2, weights: 1 };

function severity({ findings }: AuditedTable): number {
  if (findings instanceof Refusal) return 2 * SEVERITY.formula;
  return findings.reduce((sum, { code }) => sum + SEVERITY[code], 0);
}
