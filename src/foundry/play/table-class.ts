import { MODULE_ID } from "../../tables/native/flags.ts";
import { reachOf } from "../../tables/play/play-host.ts";
import { hasDesign, isTable, ownerIdOf, type Table } from "../tables/family.ts";
import { drawOurs, type DrawOptions } from "./draw.ts";
import { outcomeIdsOf } from "./draw-results.ts";
import { worldPlay } from "./host.ts";
import { noteChances } from "./native-card.ts";

/**
 * Makes Foundry's draw of one of our tables our roll. There is no hook for a draw, so this extends
 * whatever class is configured, and other packages may extend ours in turn.
 */
export function extendTables(): void {
  const extended = extend();
  // Another package may have put a class of its own in the place of ours. No table exists yet.
  Hooks.once("i18nInit", () => {
    if (!(Object.create(CONFIG.RollTable.documentClass.prototype) instanceof extended)) extend();
  });
}

function extend() {
  return (CONFIG.RollTable.documentClass = class extends CONFIG.RollTable.documentClass {
    override async roll(options: RollTable.RollOptions = {}) {
      // A table that links to ours gets our rows as they stand, since its draw cannot move ours.
      if (isOurs(this) && !options._depth) {
        return drawOurs(this, { roll: options.roll, isPreview: true });
      }
      return noteChances(this, await super.roll(options));
    }

    override async draw(options: DrawOptions = {}) {
      if (!isOurs(this, options.results)) return super.draw(options);
      const drawn = await drawOurs(this, options);
      // The classes that ours extends are told of the draw too. Not without replacement, though:
      // Foundry would mark the whole row as drawn, where we used up one of its outcomes.
      const passesOn = this.replacement && drawn.results.length > 0;
      return passesOn ? super.draw({ ...options, ...drawn, displayChat: false }) : drawn;
    }

    override drawMany(number: number, options: DrawOptions = {}) {
      return isOurs(this, options.results)
        ? drawOurs(this, { ...options, number })
        : super.drawMany(number, options);
    }

    override async toMessage(...given: Parameters<RollTable["toMessage"]>) {
      // `keepPrivate` cannot wait, so all that the table can reach is loaded for it here.
      if (
        MODULE_ID in this.flags ||
        this.results.some(({ documentUuid }) => Boolean(documentUuid))
      ) {
        await reachOf(worldPlay, { uuid: this.uuid }).catch(() => undefined);
      }
      return super.toMessage(...given);
    }
  });
}

/** Foundry draws if the table has no design, or if a caller gives rows from some other table. */
function isOurs(table: RollTable, rows: readonly TableResult[] = []): table is Table {
  const isOwn = (row: TableResult) =>
    row.parent?.id === table.id ||
    (isTable(row.parent) && ownerIdOf(row.parent) === table.id && outcomeIdsOf(row).length > 0);
  return isTable(table) && hasDesign(table) && rows.every(isOwn);
}
