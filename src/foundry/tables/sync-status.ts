import { attempt, Refusal } from "../../refusal.ts";
import type { Design } from "../../tables/design/schema.ts";
import { isLayout, layOut } from "../../tables/draw/layout.ts";
import { fingerprint } from "../../tables/native/row-fingerprints.ts";
import type { NativeTable } from "../../tables/native/table.ts";
import { ownFlags, pendingIn, storedIn } from "../../tables/native/flags.ts";
import { isMixOf } from "../../tables/native/row-tree.ts";
import { countCurves, formulasOf } from "../../ui/worker/curves.ts";
import { isOwnedBy, readFamily, type Family, type Member, type Table } from "./family.ts";

type Kind = "sound" | "borrowed" | "flat" | "missing" | "edited" | "interrupted";

/** Whether a table's rows agree with the design in its flag. */
export type SyncStatus =
  /** It carries no design. Our sub-tables are among these. */
  | { readonly kind: "foreign" }
  /** Its flag is damaged or of a newer format, and must be left as it is. */
  | { readonly kind: "unreadable"; readonly refusal: Refusal }
  | {
      /**
       * - `sound`: the rows and sub-tables are what the design made.
       * - `borrowed`: so are these, but a sub-table belongs to the table that this is a copy of.
       * - `flat`: an imported download, with the design's chances on a single die.
       * - `missing`: a sub-table was deleted, and all that is left matches the design.
       * - `edited`: rows were changed outside the builder, so the design no longer tells the odds.
       * - `interrupted`: a save was cut short, so some rows are the design's and some the next one's.
       */
      readonly kind: Kind;
      /** With the table's present name, image and description. */
      readonly design: Design;
      readonly family: Family;
    };

/** Whatever opens or rolls a table asks this first, so it is here that lengthy dice are counted. */
export async function syncStatusOf(table: Table): Promise<SyncStatus> {
  const text = ownFlags(table.flags).design;
  const stored = attempt(() => storedIn(table));
  const designed = stored instanceof Refusal ? [] : formulasOf(stored?.design);
  await countCurves([table.formula ?? "", ...designed]);
  // It may have been saved during the count.
  if (ownFlags(table.flags).design !== text) return syncStatusOf(table);
  if (stored === null) return { kind: "foreign" };
  if (stored instanceof Refusal) return { kind: "unreadable", refusal: stored };
  const family = await readFamily(table, stored.design);
  const design = withCover(stored.design, family.native);
  const subTables = [...family.subTables.values()];
  const status = (kind: Kind) => ({ kind, design, family });
  if (fingerprint(family.native) !== stored.fingerprint || !subTables.every(isUnedited)) {
    const pending = pendingIn(table)?.design;
    const isMix = pending && attempt(() => isMixOf(family, design, pending)) === true;
    return status(isMix ? "interrupted" : "edited");
  }
  if (family.missing.size > 0) return status("missing");
  if (subTables.some((member) => !isOwnedBy(member.table, table))) return status("borrowed");
  if (subTables.length > 0) return status("sound");
  // The flag's shape is checked by now, but not that its formula can be read.
  const layout = attempt(() => layOut(design));
  if (layout instanceof Refusal)
    return { kind: "unreadable", refusal: new Refusal("damagedDesign") };
  return status(layout.rows.some(({ next }) => isLayout(next)) ? "flat" : "sound");
}

/** For a sub-table, which keeps the fingerprint of its own rows. */
export function isUnedited({ native }: Pick<Member, "native">): boolean {
  return ownFlags(native.flags).fingerprint === fingerprint(native);
}

/** These are edited in Foundry's own sheet and sidebar, so the table's word counts. */
export function withCover(design: Design, { name, img, html, replacement }: NativeTable): Design {
  return { ...design, name, cover: { ...imageOf(img), html, replacement } };
}

/** Foundry's default die is no picture of anything. */
export function imageOf(img: string | null | undefined): { img?: string } {
  return img && !img.startsWith("icons/svg/d20") ? { img } : {};
}
