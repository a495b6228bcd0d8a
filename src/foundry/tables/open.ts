import { Refusal } from "../../refusal.ts";
import { withId } from "../../tables/design/bind-calls.ts";
import { randomId } from "../../tables/design/ids.ts";
import type { Design } from "../../tables/design/schema.ts";
import { pendingIn } from "../../tables/native/flags.ts";
import type { WorldTable } from "../../tables/save/world-table.ts";
import { Builder } from "../../ui/builder/builder.ts";
import { copyName } from "../../ui/builder/save-tracker.ts";
import type { Opening } from "../../ui/builder/table-store.ts";
import { host } from "../../ui/host.ts";
import { enqueue } from "../../ui/queue.ts";
import { explain, say, sayCount } from "../../ui/words.ts";
import { openAudit } from "../audit/open.ts";
import { tableOrNone } from "../play/directory.ts";
import { openPanel, type PanelWindow } from "../window.ts";
import { hasDesign, isTable, ownerIdOf, tableAt, type Table } from "./family.ts";
import { withLock } from "./lock.ts";
import { mayCreateTables, maySee, tablesIn, uuidIn } from "./place.ts";
import { readWorldTable } from "./sync-status.ts";
import { watchTables } from "./watch.ts";
import { WorldStore } from "./world-store.ts";

const builders = new Map<Builder, { store: WorldStore; shown: PanelWindow }>();

/** The UUIDs of tables on their way into a builder, so that a double click opens one window. */
const opening = new Set<string>();

/** `given` may come from a macro, and so be anything. */
export async function openBuilder(given?: unknown): Promise<void> {
  if (given === undefined) {
    if (!mayCreateTables()) host().tell(say("Refusal.mayNotCreateTable"), "warning");
    return show(new WorldStore());
  }

  const table = typeof given === "string" ? await tableOrNone(given) : given;
  if (!isTable(table)) throw new Refusal("notATableToOpen");
  return openTable(table);
}

async function openTable(chosen: Table): Promise<void> {
  const table = await mainTableOf(chosen);
  if (!maySee(table)) throw new Refusal("mayNotOpenTable");
  const [, open] =
    [...builders].find(([{ design }, { store }]) => store.uuidOf(design.id) === table.uuid) ?? [];
  if (open) return open.shown.show();
  if (opening.has(table.uuid)) return undefined;
  opening.add(table.uuid);
  return openAsItIs(table).finally(() => opening.delete(table.uuid));
}

async function openAsItIs(table: Table): Promise<void> {
  // A save that is pending may still be under way on another user's client.
  const saved = await (pendingIn(table) ? withLock : enqueue)(() => readWorldTable(table));
  if (saved instanceof Refusal) throw saved;
  const { kind, design, pending, problem } = saved;
  if (kind === "edited" || pending) return askWhichToOpen(table, saved);
  if (design) return showTable(table, saved, design, kind === "flat" || kind === "missing");
  host().tell(say("Saving.OpensInAudit", { reason: explain(problem) }), "warning");
  return openAudit(table);
}

/** For a table that was edited in the sheet, or whose last save was cut short, or both. */
async function askWhichToOpen(table: Table, saved: WorldTable): Promise<void> {
  const { kind, name, design, stored, pending, problem } = saved;
  const edited = kind === "edited";
  const keep = edited ? say("Saving.KeepEdits") : say("Saving.KeepRows");
  const asTheyAre: Record<string, string> = design ? { keep } : { audit: say("Saving.ShowAudit") };
  const adopting = problem
    ? say("Saving.CannotAdopt", { reason: explain(problem) })
    : say("Saving.MayAdopt");
  const answer = await host().ask<string>({
    title: edited ? say("Saving.Changed", { name }) : say("Saving.Unfinished", { name }),
    text: [
      ...(pending ? [say("Saving.CutShort")] : []),
      ...(edited ? [say("Saving.EditedBefore"), adopting] : [say("Saving.MayFinish")]),
    ].join("\n"),
    answers: {
      ...(pending && { finish: say("Saving.Finish") }),
      ...((edited || !stored) && asTheyAre),
      ...(stored && { overwrite: edited ? say("Saving.DiscardEdits") : say("Saving.GoBack") }),
      ...(edited && mayCreateTables() && { copy: say("Saving.OpenCopy") }),
      cancel: say("Cancel"),
    },
  });
  const open = (chosen: Design | undefined, notice?: string) =>
    chosen && showTable(table, saved, chosen, true, notice);
  if (answer === "audit") await openAudit(table);
  if (answer === "finish") await open(pending, say("Saving.WillFinish"));
  if (answer === "keep") await open(design, edited ? say("Saving.Adopted") : undefined);
  if (answer === "overwrite") {
    await open(stored, edited ? say("Saving.WillOverwrite") : say("Saving.WillGoBack"));
  }
  if (answer !== "copy" || !stored) return;
  const store = new WorldStore(table);
  await show(store, { design: { ...withId(stored, randomId()), name: copyName(stored, store) } });
}

function showTable(
  table: Table,
  saved: WorldTable,
  design: Design,
  unsaved: boolean,
  notice?: string,
) {
  const { kind, locked, family } = saved;
  const { native, subTables, missing } = family;
  const rows = [family, ...subTables.values()].flatMap((member) => member.native.rows);
  const drawn = rows.filter((row) => row.drawn && row.outcomeIds?.length !== 0).length;
  const notices = [
    locked && explain(locked),
    notice,
    kind === "flat" && say("Saving.Flat", { now: native.formula, then: design.formula }),
    kind === "foreign" && !locked && native.rows.length > 0 && say("Saving.Foreign"),
    missing.size > 0 && say("Saving.Missing"),
    kind === "borrowed" && say("Saving.Borrowed"),
    drawn > 0 && sayCount("Saving.Drawn", drawn),
  ].filter((each) => typeof each === "string");
  return show(new WorldStore(table), { design, saved, unsaved, notices });
}

async function show(store: WorldStore, opening?: Opening): Promise<void> {
  // Several builders can be open, and the title says which table each one saves to.
  const title = () =>
    say("Saving.BuilderTitle", { name: builder.savedName ?? say("Saving.Unsaved") });
  const builder: Builder = new Builder(store, opening, () =>
    builders.get(builder)?.shown.retitle(title()),
  );
  const shown = await openPanel(builder, {
    className: "zo-builder",
    title: title(),
    icon: "fa-solid fa-table-cells",
    width: 980,
    height: Math.min(820, window.innerHeight),
    onClose() {
      builders.delete(builder);
      unwatch();
    },
  });
  // Any table may be one that the form calls.
  const unwatch = watchTables(() => builder.refresh());
  builders.set(builder, { store, shown });
}

/** A sub-table is edited through its owner or, if that is gone, a duplicate that draws from it. */
async function mainTableOf(table: Table): Promise<Table> {
  const ownerId = ownerIdOf(table);
  if (ownerId === undefined) return table;
  const linksHere = (other: Table) => other.results.some((row) => row.documentUuid === table.uuid);
  const heir = (await tablesIn(table.pack)).find((other) => hasDesign(other) && linksHere(other));
  const owner = await tableAt(uuidIn(table.pack, ownerId));
  return (owner && (linksHere(owner) || !heir) ? owner : heir) ?? table;
}
