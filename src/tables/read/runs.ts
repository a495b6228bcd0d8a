export type Run<Item> = [Item, ...Item[]];

/** Cuts the items above each one that `starts` a run. */
export function runsOf<Item>(
  items: readonly Item[],
  starts: (item: Item, before: Item) => unknown,
): Run<Item>[] {
  const runs: Run<Item>[] = [];
  for (const [i, item] of items.entries()) {
    const before = items[i - 1];
    if (!before || starts(item, before)) runs.push([item]);
    else runs.at(-1)?.push(item);
  }
  return runs;
}

/** How many items come before the first that `stops`: all, if none does. */
export function countUntil<Item>(
  items: readonly Item[],
  stops: (item: Item, index: number) => unknown,
): number {
  const index = items.findIndex(stops);
  return index < 0 ? items.length : index;
}

/** More than half. */
export function most<Item>(items: readonly Item[], passes: (item: Item) => unknown): boolean {
  return 2 * items.filter(passes).length > items.length;
}
