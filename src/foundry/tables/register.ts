import { reporting } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import { addSidebarButton, addTableHeaderControl, addTableMenuEntry } from "../controls.ts";
import { designText } from "../play/flags.ts";
import { followArrival, isSpareSubTable } from "./arrivals.ts";
import { hasDesign, isTable, ownerIdOf, type Table } from "./family.ts";
import { alignSubTables, clearUpAfter, warnOfLoss } from "./follow-changes.ts";
import { mayDeleteAtOnce, warnIfCalled } from "./guard-deletion.ts";
import { registerLock } from "./lock.ts";
import { openBuilder } from "./open.ts";
import { mayCreateTables } from "./place.ts";
import { isOurWrite } from "./writer.ts";

export function registerTables(): void {
  registerLock();

  const control = { name: "build", icon: "fa-solid fa-table-cells" };
  addSidebarButton({
    ...control,
    label: () => say("Saving.NewTable"),
    visible: mayCreateTables,
    run: () => openBuilder(),
  });
  const edit = {
    ...control,
    label: () => say("Saving.OpenInBuilder"),
    visible: (table?: Table) => game.user.isGM || (table?.isOwner ?? false),
    run: openBuilder,
  };
  addTableMenuEntry(edit);
  addTableHeaderControl(edit);

  Hooks.on("preDeleteRollTable", mayDeleteAtOnce);
  Hooks.on("preCreateRollTable", (table) => !isSpareSubTable(table));
  Hooks.on("createRollTable", (table, options, userId) => {
    if (isMine(table, userId)) followArrival(isOurWrite(options) ? undefined : table);
  });
  Hooks.on("updateRollTable", (table, changes, options, userId) => {
    if (!isMine(table, userId)) return;
    if ("name" in changes) followArrival();
    if (isOurWrite(options)) return;
    // "Import Data", "Merge by name" and an Adventure's second import write over a table.
    if (/"(?:design|exportSource)":/.test(JSON.stringify(changes))) {
      const holdsOwnDesign = String(designText(table)).includes(table.id);
      followArrival(table, Boolean(table.pack) && !holdsOwnDesign);
    }
    // The ownership dialog replaces the whole record, which v13 may spell "==ownership".
    const matters = Object.keys(changes).some((key) => /(?:^name|ownership)$/.test(key));
    if (matters && hasDesign(table)) reporting(() => alignSubTables(table));
  });
  Hooks.on("deleteRollTable", (table, options, userId) => {
    if (!isMine(table, userId)) return;
    if (hasDesign(table)) reporting(() => clearUpAfter(table));
    if (isOurWrite(options)) return;
    if (ownerIdOf(table) === undefined) warnIfCalled(table);
    else reporting(() => warnOfLoss(table));
  });
}

/** These hooks fire on every client, and only the user who made the change follows it up. */
function isMine(table: unknown, userId: string): table is Table {
  return isTable(table) && userId === game.user.id;
}
