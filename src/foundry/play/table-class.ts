import { MODULE_ID } from "../../tables/native/flags.ts";
import { reachOf } from "../../tables/play/play-host.ts";
import { hasDesign, isTable, ownerIdOf } from "../tables/family.ts";
import { drawOurs, previewOurs, type DrawOptions } from "./draw.ts";
import { outcomeIdsOf } from "./draw-results.ts";
import { worldPlay } from "./host.ts";
import { noteChances } from "./native-card.ts";
import { rollsBlind } from "./privacy.ts";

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
      const ours = !options._depth && (await asOurs(this));
      if (ours) return previewOurs(ours, options.roll);
      return noteChances(this, await super.roll(options));
    }

    override async draw(options: DrawOptions = {}) {
      const ours = await asOurs(this, options.results);
      if (!ours) return super.draw(options);
      const drawn = await drawOurs(ours, options);
      // The classes that ours extends are told of the draw too. Not without replacement, though:
      // Foundry would mark the whole row as drawn, where we used up one of its outcomes.
      const passesOn = this.replacement && drawn.results.length > 0;
      return passesOn ? super.draw({ ...options, ...drawn, displayChat: false }) : drawn;
    }

    override async drawMany(number: number, options: DrawOptions = {}) {
      const ours = await asOurs(this, options.results);
      return ours ? drawOurs(ours, { ...options, number }) : super.drawMany(number, options);
    }

    override async toMessage(...given: Parameters<RollTable["toMessage"]>) {
      // `keepPrivate` cannot wait, so all that the table can reach is loaded for it here.
      await loadReach(this);
      return super.toMessage(...given);
    }
  });
}

/** None for a table that has nothing of ours and no links, and so cannot be private. */
async function loadReach({ uuid, flags, results }: RollTable) {
  const mayBePrivate = MODULE_ID in flags || results.some((row) => Boolean(row.documentUuid));
  const reach = mayBePrivate
    ? await reachOf(worldPlay, { uuid }).catch(() => undefined)
    : undefined;
  return reach?.tables ?? [];
}

/**
 * The table, if its draw is our roll: it has a design, or it leads to a table that is kept from this
 * player, whose rows Foundry would hand them. A caller's rows from another table are Foundry's to draw.
 */
async function asOurs(table: RollTable, rows: readonly TableResult[] = []) {
  const isOwn = (row: TableResult) =>
    row.parent?.id === table.id ||
    (isTable(row.parent) && ownerIdOf(row.parent) === table.id && outcomeIdsOf(row).length > 0);
  if (!isTable(table) || !rows.every(isOwn)) return undefined;
  const isOurs = hasDesign(table) || (!game.user.isGM && rollsBlind(await loadReach(table)));
  return isOurs ? table : undefined;
}
