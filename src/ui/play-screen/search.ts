import { plain } from "../../tables/design/tags.ts";
import { locale } from "../words.ts";
import type { ListedTable } from "./panel.ts";

export interface Searchable extends ListedTable {
  /** Its name without case and accents. */
  readonly key: string;
}

/** By name, the world's tables before those of each compendium. */
export function sorted(tables: readonly ListedTable[]): Searchable[] {
  const order = new Intl.Collator(locale(), { numeric: true });
  return tables
    .map((table) => ({ ...table, key: plain(table.name) }))
    .sort((a, b) =>
      a.pack === b.pack ? order.compare(a.name, b.name) : order.compare(a.pack ?? "", b.pack ?? ""),
    );
}

/**
 * The tables that have every typed word in their name. A whole name comes first, so that Enter
 * rolls it; then the pinned ones; then those that start as typed.
 */
export function search(
  tables: readonly Searchable[],
  typed: string,
  pins: readonly string[],
): Searchable[] {
  const wanted = plain(typed);
  const words = wanted.split(" ");
  const places = new Map(pins.map((uuid, place) => [uuid, place]));
  const rank = ({ uuid, key }: Searchable) => {
    const place = places.get(uuid) ?? pins.length + (key.startsWith(wanted) ? 0 : 1);
    return wanted && key === wanted ? place - pins.length - 1 : place;
  };
  return tables
    .filter(({ key }) => words.every((word) => key.includes(word)))
    .sort((a, b) => rank(a) - rank(b));
}
