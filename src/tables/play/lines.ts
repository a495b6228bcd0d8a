import * as v from "valibot";
import { Refusal } from "../../refusal.ts";
import type { Draw, MadeCall } from "../draw/draw.ts";
import type { Approach } from "../draw/tables-in-play.ts";
import { merged, tableStateSchema, type TableState } from "../programmes/index.ts";
import { count } from "../programmes/programme.ts";
import { markRows, type PlayedTable } from "./played-table.ts";

const texts = v.array(v.string());
const optionalNumber = v.optional(v.number());

/** What a card keeps of one draw, in order to take it back and make it again. */
export const lineSchema = v.object({
  /** Its place in the tree of draws, such as "0.2.1". */
  id: v.string(),
  table: v.string(),
  approach: v.object({
    links: count,
    callers: v.optional(texts),
    options: v.optional(v.object({ modifier: optionalNumber, tensionDie: optionalNumber })),
  }),
  used: texts,
  /** The lines of one `{2 different …}` share a `call`, and must not share a key. */
  different: v.optional(v.object({ call: v.string(), keys: texts })),
  /** Where its programmes stood. */
  moved: v.optional(v.object({ before: tableStateSchema, after: tableStateSchema })),
});
export type Line = v.InferOutput<typeof lineSchema>;

export function withLinked(drawn: Draw): Draw[] {
  return [drawn, ...drawn.linked.flatMap(withLinked)];
}

/** In the order in which they were made, each once. Those of linked tables are among them. */
export function callsMade({ results, always, linked }: Draw): MadeCall[] {
  const pieces = results.flatMap(({ leads, sentences, mood = [] }) => [
    ...[...leads, ...sentences].flatMap((sentence) => sentence.pieces),
    ...mood,
  ]);
  const own = [...pieces, ...always.flat()].filter((piece) => piece.kind === "call");
  return [...new Set([...own, ...linked.flatMap(callsMade)])];
}

/** The id of every draw in a tree, beginning with its root. */
export function lineIds(drawn: Draw, id: string): Map<Draw, string> {
  const linked = withLinked(drawn).slice(1);
  const called = callsMade(drawn).flatMap(({ draws }) => draws);
  return new Map([
    [drawn, id],
    ...linked.map((each, i): [Draw, string] => [each, `${id}.l${i}`]),
    ...called.flatMap((each, i) => [...lineIds(each, `${id}.${i}`)]),
  ]);
}

export function linesOf(ids: ReadonlyMap<Draw, string>): Line[] {
  const different = new Map<Draw, Line["different"]>();
  for (const { call, draws } of [...ids.keys()].flatMap(callsMade)) {
    const first = call.different && draws[0] && ids.get(draws[0]);
    if (first) for (const each of draws) different.set(each, { call: first, keys: [...each.keys] });
  }
  return [...ids].map(([drawn, id]) => {
    const { table, approach, used, before, advance } = drawn;
    const { links, callers, options } = approach;
    return {
      id,
      table: table.uuid ?? "",
      approach: { links, callers: callers && [...callers], options },
      used: [...used],
      different: different.get(drawn),
      moved: advance && { before: programmesOf(before), after: programmesOf(advance.after) },
    };
  });
}

export function isWithin(line: Line, { id }: Line): boolean {
  return line.id === id || line.id.startsWith(`${id}.`);
}

/** The way to draw a line again, under the rules that its call set. */
export function approachFor(line: Line, lines: readonly Line[]): Approach {
  const others = lines.filter(
    (other) => other !== line && other.different?.call === line.different?.call,
  );
  const taken = others.flatMap(({ different }) => different?.keys ?? []);
  return { ...line.approach, except: [...(line.approach.callers ?? []), ...taken] };
}

/** Gives a table back what one draw took. */
export function takeBack({ used, moved }: Line, table: PlayedTable): void {
  if (!table.design) markRows(table, false, used);
  if (!table.design || (used.length === 0 && !moved)) return;
  const sorted = (state: TableState) => JSON.stringify(Object.entries(programmesOf(state)).sort());
  if (moved && sorted(table.state) !== sorted(moved.after)) {
    throw new Refusal("movedSinceLine", { table: table.name });
  }
  const counts = new Map(Object.entries(table.state.used ?? {}));
  for (const id of used) counts.set(id, (counts.get(id) ?? 0) - 1);
  const left = [...counts].filter(([, times]) => times > 0);
  const stock = { used: left[0] && Object.fromEntries(left), weights: table.state.weights };
  table.state = merged(moved?.before ?? table.state, stock);
}

function programmesOf(state: TableState): TableState {
  return merged(state, { used: undefined, weights: undefined });
}
