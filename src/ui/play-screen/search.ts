import { Refusal } from "../../refusal.ts";
import { plain } from "../../tables/design/tags.ts";
import { nearName } from "../../tables/play/near-name.ts";
import { Pages } from "../pages.ts";
import { explain, locale, say } from "../words.ts";
import type { ListedTable } from "./table-list.ts";

export interface Searchable extends ListedTable {
  /** Its name without case and accents. */
  readonly key: string;
}

const TABLES_A_PAGE = 20;

/** What is typed in the search box, and which of the tables that it finds Enter would roll. */
export class Search {
  typed = "";
  readonly #pages = new Pages(TABLES_A_PAGE, "tables");
  #found: readonly ListedTable[] = [];
  /** An index of `#found`, or -1 for none. */
  #chosen = -1;

  type(text: string): void {
    this.typed = text;
    // With nothing typed, a stray Enter must not roll whichever table comes first.
    this.#chosen = text.trim() ? 0 : -1;
    this.#pages.show(0);
  }

  move(step: number): void {
    this.#chosen = Math.max(0, Math.min(this.#found.length - 1, this.#chosen + step));
    this.#pages.show(this.#chosen);
  }

  turn(button: HTMLElement): void {
    this.#pages.turn(button);
    this.#chosen = -1;
  }

  /** The current page of results, or the one that has the table `turnTo`. */
  page(tables: readonly Searchable[], pins: readonly string[], turnTo?: string) {
    this.#found = matching(tables, this.typed, pins);
    const index = this.#found.findIndex(({ uuid }) => uuid === turnTo);
    if (index >= 0) this.#pages.show(index);
    return { ...this.#pages.of(this.#found), chosen: this.#found[this.#chosen] };
  }

  /** What to say when nothing is found. */
  whyEmpty(tables: readonly Searchable[]): string {
    const key = nearName(
      plain(this.typed),
      tables.map(({ key }) => key),
    );
    const near = tables.find((table) => table.key === key)?.name;
    if (near) return explain(new Refusal("nearTableName", { name: this.typed, near }));
    return say(tables[0] ? "Screen.NoMatch" : "Screen.Empty");
  }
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
function matching(
  tables: readonly Searchable[],
  typed: string,
  pins: readonly string[],
): Searchable[] {
  const wanted = plain(typed);
  const words = wanted.split(" ");
  const places = new Map(pins.map((uuid, place) => [uuid, place]));
  const rankOf = ({ uuid, key }: Searchable) => {
    const place = places.get(uuid) ?? pins.length + (key.startsWith(wanted) ? 0 : 1);
    return wanted && key === wanted ? place - pins.length - 1 : place;
  };
  return tables
    .filter(({ key }) => words.every((word) => key.includes(word)))
    .map((table) => ({ table, rank: rankOf(table) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ table }) => table);
}
