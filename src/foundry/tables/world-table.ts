import { attempt, Refusal } from "../../refusal.ts";
import type { Design } from "../../tables/design/schema.ts";
import { blankDesign } from "../../tables/design/zones.ts";
import { adoptEdits } from "../../tables/native/adopt-edits.ts";
import { adoptTable } from "../../tables/native/adopt.ts";
import { ownFlags, pendingIn } from "../../tables/native/flags.ts";
import { fingerprint, hash } from "../../tables/native/row-fingerprints.ts";
import type { SavedTable } from "../../tables/save/storage.ts";
import { say } from "../../ui/words.ts";
import { readFamily, type Family, type Table } from "./family.ts";
import { whyLocked } from "./place.ts";
import { isUnedited, syncStatusOf, withCover, type SyncStatus } from "./sync-status.ts";

/** A RollTable as the builder saw it at one moment. Its `design` is what its rows say. */
export interface WorldTable extends SavedTable {
  readonly kind: Exclude<SyncStatus["kind"], "unreadable">;
  readonly family: Family;
  /** What its flag says, if it is ours. */
  readonly stored?: Design;
  /** What a save that was cut short set out to write. */
  readonly pending?: Design;
  /** Why its rows make no design. */
  readonly problem?: Refusal;
}

/** Resolves to the refusal for a damaged or newer flag. */
export async function readWorldTable(table: Table): Promise<WorldTable | Refusal> {
  const status = await syncStatusOf(table);
  if (status.kind === "unreadable") return status.refusal;
  const { kind } = status;
  const { family, design: stored } =
    kind === "foreign" ? { family: await readFamily(table), design: undefined } : status;
  const { native } = family;
  const design = attempt(() => {
    if (stored) return kind === "edited" ? adoptEdits(stored, family) : stored;
    // Foundry's "Create Table" makes one without rows, which is a place to start.
    if (native.rows.length > 0) return adoptTable(native);
    return withCover({ ...blankDesign(say), id: table.id }, native);
  });
  const pending = pendingIn(table);
  // What a failed save left is nobody's work, so the next save may write over it without a question.
  const began = kind === "interrupted" || kind === "foreign" ? pending?.fingerprint : undefined;
  const version = began ?? versionOf(family);
  return {
    kind,
    family,
    stored,
    pending: pending?.design,
    name: table.name,
    version,
    ...(design instanceof Refusal ? { problem: design } : { design }),
    editedOutside: kind === "edited" || kind === "foreign",
    needsSaving: kind !== "sound",
    locked: whyLocked(table),
  };
}

/** All that a save would overwrite. A sub-table that has only been deleted holds nothing to lose. */
function versionOf({ native, subTables }: Family): string {
  const edited = [...subTables.values()].filter((member) => !isUnedited(member));
  const rows = [native, ...edited.map((member) => member.native)].map(fingerprint);
  return hash(JSON.stringify([ownFlags(native.flags).design, rows]));
}
