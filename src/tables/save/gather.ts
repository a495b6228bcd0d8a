/** Which tables belong together, among designs that are at hand. */
import stringify from "safe-stable-stringify";
import { attempt, Refusal } from "../../refusal.ts";
import { rebindCalls } from "../design/bind-calls.ts";
import { mapTables } from "../design/map-texts.ts";
import type { Design } from "../design/schema.ts";
import { nameKey } from "../design/tags.ts";
import { callChecker } from "../draw/call-problems.ts";
import { referencesIn, type Reference } from "../draw/find-tables.ts";
import { rollableDesign } from "../draw/rollable.ts";

/**
 * Finds the design that a call stands for. The first of a name wins. A macro may have parsed each
 * table on its own, so an unknown id gives way to the name.
 */
export function findIn(designs: readonly Design[]): (reference: Reference) => Design | undefined {
  const byId = new Map(designs.toReversed().map((design) => [design.id, design]));
  const byName = new Map(designs.toReversed().map((design) => [nameKey(design.name), design]));
  return ({ id = "", name }) => byId.get(id) ?? (name ? byName.get(nameKey(name)) : undefined);
}

/** Those of `others` that `tables`, or the tables that they carry, call at any remove. */
export function calledBy(tables: readonly Design[], others: readonly Design[]): Design[] {
  const find = findIn([...tables, ...others]);
  const reached = new Set(tables);
  for (const caller of reached) {
    for (const reference of referencesIn(caller)) reached.add(find(reference) ?? caller);
  }
  for (const table of tables) reached.delete(table);
  return others.filter((other) => reached.delete(other));
}

/** As `rebindCalls`, also in the tables that the design carries. */
export function rebindAll(design: Design, find: Parameters<typeof rebindCalls>[1]): Design {
  return mapTables(design, (table) => rebindCalls(table, find));
}

/** The same for two tables that differ only in their ids, and in those that their calls are bound to. */
export function contentOf(table: object | undefined): string {
  return (
    stringify(table, (key, value) => (key === "id" || key === "calls" ? undefined : value)) ?? ""
  );
}

/**
 * By id, the designs that cannot be saved as a set: the faulty ones, and those whose calls lead to
 * a faulty one, go round in a circle or pass a limit. The latter come with the refusal, in which a
 * faulty table counts as deleted.
 */
export function heldBack(
  designs: readonly Design[],
  isFaulty: (design: Design) => boolean,
): Map<string, Refusal | undefined> {
  const find = findIn(designs);
  const sound = designs.filter((design) => !isFaulty(design));
  const tables = new Map(sound.map((each) => [each.id, rollableDesign(rebindAll(each, find))]));
  const check = callChecker(({ id = "" }) => tables.get(id));
  const held = new Map<string, Refusal | undefined>();
  for (const { id } of designs) {
    const table = tables.get(id);
    const checked = table && attempt(() => check(table));
    if (checked instanceof Refusal) held.set(id, checked);
    if (!table) held.set(id, undefined);
  }
  return held;
}
