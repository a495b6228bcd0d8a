import { say } from "../../ui/words.ts";
import { onCommand } from "../commands.ts";
import { addSidebarButton, addTableHeaderControl, addTableMenuEntry } from "../controls.ts";
import { maySee } from "../tables/place.ts";
import { openAudit } from "./open.ts";
import { AUDIT_ICON } from "./window.ts";
import { openWorldAudit } from "./world.ts";

export function registerAudit(): void {
  const odds = {
    name: "odds",
    icon: AUDIT_ICON,
    label: () => say("Audit.ShowOdds"),
    visible: (table?: RollTable.Stored) => !table || maySee(table),
    run: openAudit,
  };
  addTableMenuEntry(odds);
  addTableHeaderControl(odds);

  addSidebarButton({
    name: "audit",
    icon: AUDIT_ICON,
    label: () => say("Audit.World.Button"),
    visible: () => game.user.isGM,
    run: openWorldAudit,
  });
  onCommand("zones-audit", openWorldAudit);
}
