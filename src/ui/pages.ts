import { number } from "./numbers.ts";
import { say } from "./words.ts";

/** What the `pager` partial shows. Its buttons carry `data-do="page"`, `data-list` and `data-to`. */
export interface Pager {
  readonly id: string;
  readonly list: string;
  readonly label: string;
  readonly previous: number;
  readonly next: number;
}

export interface Page<Item> {
  /** Each with its place in the whole list. */
  readonly items: readonly (readonly [index: number, item: Item])[];
  /** Missing while everything fits on one page. */
  readonly pager?: Pager;
}

/** A table may have 10,000 rows, and drawing them all at each keystroke would freeze the page. */
export function pageOf<Item>(
  all: readonly Item[],
  { page, size, list, id = list }: { page: number; size: number; list: string; id?: string },
): Page<Item> {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const shown = Math.min(page, pages - 1);
  const from = shown * size;
  const items = all.slice(from, from + size).map((item, i) => [from + i, item] as const);
  if (pages === 1) return { items };
  const label = say("Pager.Showing", {
    from: number(from + 1),
    to: number(from + items.length),
    count: number(all.length),
  });
  const previous = (shown + pages - 1) % pages;
  const next = (shown + 1) % pages;
  return { items, pager: { id, list, label, previous, next } };
}
