import { withoutBullet, withoutMarks } from "../notation/inline.ts";
import { plain, readTotals, scanTotals } from "../notation/totals.ts";
import { rarityOf, sharingOf, type WrittenSharing } from "../notation/vocabulary.ts";
import type { Totals } from "../raw-table.ts";

/** The start of a zone's line: "Rare:", "Deadly (2, 12; together):" or "3–5:". */
export interface ZoneHead {
  readonly name: string;
  readonly totals?: Totals | undefined;
  readonly sharing?: WrittenSharing | undefined;
  /** What follows it on the line. */
  readonly rest: string;
  /** It has a colon or the like, so it is not just a word in a list. */
  readonly marked: boolean;
}

const NAMED = /^(?:"((?:[^"]|"")*)"|([^":(\d\s+-][^":(]*))(?: ?\(([^()]*)\))? ?:/;
/** One or two words that may be a rarity, and what sets them apart from the outcomes. */
const RARITY =
  /^([\p{L}\p{M}]+(?:(?: {1,3}|[_-])[\p{L}\p{M}]+)??)(?: {0,3}\(([^()]{0,40})\))?(?:[ \t]*([:=>]|-+>?(?= |$))|\t|$)/u;

/** `exact` is for text that we wrote, which has numbered rows too and no decoration. */
export function readZoneHead(line: string, exact: boolean): ZoneHead | undefined {
  if (exact) return numbered(line) ?? named(line);
  const bare = (withoutBullet(line) ?? line.trim()).replace(/^#{1,6} /, "");
  const text = /^[*_]/.test(bare) ? withoutMarks(bare) : bare;
  return rarity(text) ?? named(text);
}

function numbered(text: string): ZoneHead | undefined {
  const label = scanTotals(plain(text));
  const found = label && /^(?: \(([a-z ]+)\))?:(?: |$)/.exec(text.slice(label.end));
  if (!found) return undefined;
  const [{ length }, words = ""] = found;
  const sharing = sharingOf(words);
  if (words && !sharing) return undefined;
  const rest = text.slice(label.end + length).trim();
  return { name: "", totals: label, rest, marked: true, sharing };
}

function named(text: string): ZoneHead | undefined {
  const found = NAMED.exec(text);
  if (!found) return undefined;
  const [{ length }, quoted, bare = "", brackets] = found;
  const name = quoted?.replaceAll('""', '"') ?? bare.trim();
  const inside = bracketed(brackets);
  if (!inside || (!inside.totals && rarityOf(name) < 0)) return undefined;
  return { name, ...inside, rest: text.slice(length).trim(), marked: true };
}

function rarity(text: string): ZoneHead | undefined {
  const shadow = plain(text.slice(0, 120));
  const label = scanTotals(shadow);
  const afterLabel = label ? shadow.slice(label.end).replace(/^[ \t.:)-]+/, "") : shadow;
  const [whole = "", name = "", brackets, mark] = RARITY.exec(afterLabel) ?? [];
  if (rarityOf(name) < 0) return undefined;
  const rest = text.slice(shadow.length - afterLabel.length + whole.length).trim();
  // "1–50 Common" is a row whose outcome is a rarity.
  if (label && !rest) return undefined;
  // Brackets that hold something else, such as a percentage, say nothing new.
  return { name, totals: label, ...bracketed(brackets), rest, marked: Boolean(mark) };
}

/** "2, 12; together", or either half of it. */
function bracketed(text = ""): Pick<ZoneHead, "totals" | "sharing"> | undefined {
  const cut = text.lastIndexOf(";");
  const sharing = sharingOf(text.slice(cut + 1));
  const written = sharing ? text.slice(0, Math.max(0, cut)) : text;
  const totals = readTotals(written);
  if (written.trim() && !totals) return undefined;
  return { ...(totals && { totals }), sharing };
}
