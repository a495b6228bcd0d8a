import { withCarried } from "../../tables/design/outcomes.ts";
import type { Design } from "../../tables/design/schema.ts";
import { endingsOf } from "../../tables/draw/layout.ts";
import { MODULE_ID, pendingIn } from "../../tables/native/flags.ts";
import { callsMade } from "../../tables/play/lines.ts";
import type { PlayedRoll } from "../../tables/play/play-roll.ts";
import type { PlayedTable } from "../../tables/play/played-table.ts";
import { applyRollMode, userRollMode, type RollMode } from "../compat.ts";
import { hasDesign, ownerIdOf, type Table } from "../tables/family.ts";
import { maySee, uuidIn } from "../tables/place.ts";
import { loadedWithId } from "./directory.ts";
import { designIn } from "./flags.ts";

// When in doubt a roll is whispered: the GM can reveal a card, and nobody can take one back.

/** A sub-table is private if its owner, which must be loaded by now, has any private part. */
export function isPrivate(table: Table): boolean {
  // A save that was cut short may have written the rows of a table that was to be private.
  if (pendingIn(table)?.design.secret) return true;
  if (hasDesign(table)) {
    const design = designIn(table);
    return !design || design.secret === true;
  }
  const ownerId = ownerIdOf(table);
  if (ownerId === undefined) return false;
  const owner = loadedAt(uuidIn(table.pack, ownerId));
  const design = owner && designIn(owner);
  return !design || hasPrivatePart(design) || isPrivate(owner);
}

export function hasPrivatePart(design: Design): boolean {
  return withCarried(design).some(({ secret }) => secret);
}

/** A private card is still shown to its roller, who must not read a table that is kept from them. */
export function rollModeFor({ ids, secret }: PlayedRoll): RollMode {
  const calls = [...ids.keys()].flatMap(callsMade);
  if (calls.some(({ table }) => table.secret && isUnseen(table.uuid))) return "blind";
  const chosen = userRollMode();
  return chosen === "public" && secret ? "gm" : chosen;
}

/**
 * What a player's builder may know of a table, as it tallies, prints and exports all that it loads.
 * Play state would tell what hidden rolls used up. A table that they may not see has blank
 * endings, as many as before, so that a call for different ones can still be checked.
 */
export function forPlayers(table: PlayedTable): PlayedTable {
  if (!isUnseen(table.uuid)) return { ...table, state: {} };
  const rows = endingsOf(table).map((_ending, i) => ({
    range: [i + 1, i + 1] as const,
    next: { text: String(i), outcomes: [], chosen: [], path: [] },
  }));
  return {
    ...table,
    hidden: true,
    state: {},
    design: undefined,
    formula: `1d${rows.length || 1}`,
    rows,
  };
}

function isUnseen(uuid = ""): boolean {
  const table = loadedAt(uuid);
  return table !== undefined && !maySee(table);
}

/** The tables that a card from Foundry's own draw may be of, since it holds only a bare id. */
export function drawnFrom(message: ChatMessage): Table[] {
  const id = (message.flags as { core?: { RollTable?: unknown } }).core?.RollTable;
  return typeof id === "string" ? loadedWithId(id) : [];
}

/** For a card of Foundry's own that is about to be created, so it cannot wait for anything to load. */
export function keepPrivate(message: ChatMessage): void {
  const tables = drawnFrom(message);
  if (message.whisper.length > 0 || !mayShowPrivate(tables, message.content)) return;
  const mode: ChatMessage.CreateData = {};
  applyRollMode(mode, "gm");
  const draw = { format: 1, unmoved: false, secret: true };
  message.updateSource({ whisper: mode.whisper, flags: { [MODULE_ID]: { draw } } });
}

/** Where a private table can be reached, the card is public only if its rows are known to be others. */
function mayShowPrivate(roots: readonly Table[], content: string): boolean {
  if (roots.some(isPrivate)) return true;
  const reached = withLinked(roots);
  const hidden = withLinked([...reached].filter(isPrivate));
  // A flat table holds the rows of a private one that its design carries.
  if (hidden.size === 0)
    return [...reached].flatMap((table) => designIn(table) ?? []).some(hasPrivatePart);
  const rowsOf = (tables: Iterable<Table>) =>
    new Set([...tables].flatMap(({ results }) => results.map(({ id }) => id)));
  const known = rowsOf(reached);
  const secret = rowsOf(hidden);
  const shown = [...content.matchAll(/data-result-id="(\w+)"/g)].map(([, id = ""]) => id);
  return shown.length === 0 || shown.some((id) => secret.has(id) || !known.has(id));
}

function withLinked(tables: readonly Table[]): Set<Table> {
  const reached = new Set(tables);
  for (const { results } of reached) {
    for (const { documentUuid } of results) {
      const linked = documentUuid && loadedAt(documentUuid);
      if (linked) reached.add(linked);
    }
  }
  return reached;
}

function loadedAt(uuid: string): Table | undefined {
  const [, id] = /RollTable\.(\w+)$/.exec(uuid) ?? [];
  return id === undefined ? undefined : loadedWithId(id).find((table) => table.uuid === uuid);
}
