import { cached } from "../cached.ts";
import { isLayout, type Layout, type Ending } from "../draw/layout.ts";
import { decodeUsualEntities, htmlToText } from "../html.ts";
import { endingContent } from "./row-source.ts";
import { linkTo, type NativeRow } from "./table.ts";

type Content = Pick<NativeRow, "name" | "html"> & Partial<Pick<NativeRow, "img" | "link">>;

/** Equal for rows that show the same, wherever they sit and however their HTML is spelt. */
export function rowFingerprint({ name, html, img = "", link }: Content): string {
  return fingerprint({ formula: "", rows: [{ range: [0, 0], weight: 0, name, html, img, link }] });
}

const known = new WeakMap<Layout | Ending, string>();

/** Of the row that a design makes, or of all the rows behind it if it has a sub-table. */
export function designedFingerprint(next: Layout | Ending): string {
  return cached(known, next, () => {
    if (isLayout(next)) {
      const rows = next.rows.map((row) => [row.range, designedFingerprint(row.next)]);
      return JSON.stringify([next.formula, rows]);
    }
    const { name, description: html, img, documentUuid: uuid } = endingContent(next);
    return rowFingerprint({ name, html, img: img ?? "", link: uuid ? linkTo(uuid) : undefined });
  });
}

/**
 * Tells whether a table's rows changed. It reads words rather than HTML, which Foundry's editor
 * respells, and leaves out ids and drawn marks, which change in normal use.
 */
export function fingerprint(table: {
  readonly formula: string;
  readonly rows: readonly Omit<NativeRow, "id" | "drawn" | "flags">[];
}): string {
  const { formula, rows } = table;
  const lines = rows.map(({ range, weight, name, html, img, link }) => {
    const words = htmlToText(html, decodeUsualEntities);
    return JSON.stringify([range, weight, name.trim(), words, markup(html), img, link?.uuid]);
  });
  return hash(formula.replace(/\s/g, "") + lines.sort().join());
}

/** FNV-1a, twice with different primes: this guards against accidents, not against forgery. */
export function hash(text: string): string {
  let first = 0x811c9dc5;
  let second = 0x811c9dc5;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul(second ^ code, 0x5bd1e995);
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** A picture, a link or emphasis added in the sheet is an edit too; a wrapping paragraph is not. */
function markup(html: string): string {
  return (html.match(/<(?:img|a|strong|em|u|s|ul|ol|table|h[1-6])\b/gi) ?? [])
    .join("")
    .toLowerCase();
}
