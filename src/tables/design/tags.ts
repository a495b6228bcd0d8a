import { joinOutcomes, splitOutcomes } from "./outcome-list.ts";
import type { Design, Outcome } from "./schema.ts";

/** What the square brackets at the end of an outcome say. */
export type Tags = Pick<Outcome, "when" | "stock" | "then" | "weight">;

type Switches = Design["switches"];

export const NO_TAGS: Tags = {
  when: undefined,
  stock: undefined,
  then: undefined,
  weight: undefined,
};

/** Not escaped, and not the end of Foundry's `[[1d4]]` or `@UUID[…]`. Those may stand inside it. */
const BRACKET = /(?<![\\[]|@\w{1,40})\[((?:[^[\]]|\[\[[^[\]]*\]\]|\[[^[\]]*\])*)\]$/;
const LONGEST_BRACKET = 2_000;
const COUNTED = /^(stock|weight)\s*:?\s*([1-9]\d{0,8})$/i;

/** Names of tables and values of switches are matched whatever their case and spacing. */
export function nameKey(name: string): string {
  return name.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
}

/** Case, accents, spacing and quotes around it do not tell one name from another. */
export function plain(name: string): string {
  return name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|^["“„']|["”“']$/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** An outcome as typed. `unknown` is the item that made its bracket text, if one did. */
export function readTags(
  typed: string,
  switches: Switches = [],
): { text: string; tags: Tags; unknown?: string } {
  const asText = { text: typed, tags: {} };
  const inner = typed.endsWith("]") && BRACKET.exec(typed.slice(-LONGEST_BRACKET))?.[1];
  if (!inner || inner.startsWith("[")) return asText;
  const text = typed.slice(0, -inner.length - 2).trim();
  if (!text) return asText;
  let tags: Tags = {};
  for (const item of splitOutcomes(inner)) {
    const tag = readTag(item, switches.flat(), tags);
    if (!tag) return { ...asText, unknown: item };
    tags = { ...tags, ...tag };
  }
  return hasTags(tags) ? { text, tags } : asText;
}

function readTag(item: string, values: readonly string[], { when = [] }: Tags): Tags | undefined {
  const value = values.find((declared) => nameKey(declared) === nameKey(item));
  if (value) return { when: [...new Set([...when, value])] };
  if (nameKey(item) === "once") return { stock: 1 };
  const [, name, number] = COUNTED.exec(item) ?? [];
  if (name) return { [name.toLowerCase()]: Number(number) };
  const then = /^then\s*:\s*(.+)$/i.exec(item)?.[1];
  return then ? { then } : undefined;
}

export function hasTags({ when, stock, then, weight }: Tags): boolean {
  return Boolean(when?.length) || (stock ?? then ?? weight) !== undefined;
}

/** The text and its tags, as `readTags` reads them back. */
export function spellOutcome(outcome: Tags & { text: string }, switches?: Switches): string {
  const { text, when = [], stock, then, weight } = outcome;
  // A switch may have a value called "once".
  const isOnce = stock === 1 && readTag("once", switches?.flat() ?? [], {})?.stock;
  const items = [
    ...when,
    stock && (isOnce ? "once" : `stock ${stock}`),
    weight && `weight ${weight}`,
    then && `then: ${then}`,
  ].flatMap((item) => (item ? joinOutcomes([item]) : []));
  return items.length > 0 ? `${text} [${items.join(", ")}]` : escapeTags(text, switches);
}

/** Keeps a closing bracket that would be read as tags as text. */
export function escapeTags(text: string, switches?: Switches): string {
  const read = readTags(text, switches).text;
  return read === text ? text : read + text.slice(read.length).replace("[", "\\[");
}
