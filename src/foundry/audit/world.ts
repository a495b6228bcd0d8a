import { refusalIn } from "../../refusal.ts";
import { diceName } from "../../tables/design/curve.ts";
import { PAGE_SIZE } from "../../ui/audit/lines.ts";
import { worldAuditView, type Column, type WorldAuditState } from "../../ui/audit/world-view.ts";
import { host } from "../../ui/host.ts";
import { Pages } from "../../ui/pages.ts";
import { newQueue } from "../../ui/queue.ts";
import type { Panel, Screen } from "../../ui/screen.ts";
import { count } from "../../ui/slow/count.ts";
import { Loader } from "../../ui/slow/loader.ts";
import { say } from "../../ui/words.ts";
import { tableAt } from "../tables/family.ts";
import { maySee, packOf, tablesIn } from "../tables/place.ts";
import { openAudit } from "./open.ts";
import { openAuditWindow } from "./window.ts";

/** Sorting and drawing the list costs far more than auditing one table. */
const TABLES_PER_UPDATE = 100;

/** Opens a list of every table with its findings. */
export async function openWorldAudit(): Promise<void> {
  const state: WorldAuditState = {
    tables: new Map(),
    withCompendiums: false,
    onlyFindings: false,
    sortBy: "findings",
    isDescending: true,
    pages: new Pages(PAGE_SIZE),
  };
  const loader = new Loader();
  // A table that is deleted during its audit must not come back with the result.
  const inTurn = newQueue();

  const auditAll = (screen: Screen) =>
    loader.load(screen, [state.withCompendiums], async ({ signal, onProgress }) => {
      const uuids = await tableUuids(state.withCompendiums);
      for (const [done, uuid] of uuids.entries()) {
        if (done % TABLES_PER_UPDATE === 0) onProgress?.(done / uuids.length);
        await inTurn(() => auditInto(state, uuid, signal));
      }
    });

  const panel: Panel = {
    template: "audit/world",
    view: () => worldAuditView(state, loader),
    attach: auditAll,
    actions: {
      open: ({ dataset }) => openAudit({ uuid: dataset.uuid ?? "" }),
      page: state.pages.turn,
      sort({ dataset }) {
        const column = dataset.by as Column;
        state.isDescending = column === state.sortBy ? !state.isDescending : column === "findings";
        state.sortBy = column;
        state.pages.at = 0;
      },
    },
    fields: {
      withCompendiums({ checked }, screen) {
        state.withCompendiums = checked;
        auditAll(screen);
      },
      onlyFindings({ checked }) {
        state.onlyFindings = checked;
        state.pages.at = 0;
      },
    },
  };
  const onClose = () => {
    loader.stop();
  };
  const options = { title: say("Audit.World.Title"), width: 720, key: "audit", onClose };
  await openAuditWindow(panel, options, async (changed) => {
    for (const uuid of changed) await inTurn(() => auditInto(state, uuid));
  });
}

async function tableUuids(withCompendiums: boolean): Promise<string[]> {
  let tables = await tablesIn(null);
  for (const pack of withCompendiums ? game.packs : []) {
    if (pack.documentName !== "RollTable" || !pack.visible) continue;
    try {
      tables = tables.concat(await tablesIn(pack.collection));
    } catch (error) {
      console.error(error);
      host().tell(say("Audit.World.PackFailed", { pack: pack.title }), "warning");
    }
  }
  return tables.map(({ uuid }) => uuid);
}

/** Each table is a job of its own, so the page gets a turn between one and the next. */
async function auditInto({ tables }: WorldAuditState, uuid: string, signal?: AbortSignal) {
  const table = await tableAt(uuid);
  if (!table || !maySee(table)) {
    tables.delete(uuid);
    return;
  }
  const findings = await count("auditTable", table.toObject(), { signal }).catch(refusalIn);
  tables.set(uuid, {
    uuid,
    name: table.name,
    place: packOf(table.pack)?.title ?? table.folder?.name ?? "",
    dice: diceName(table.formula ?? ""),
    rows: table.results.size,
    findings,
  });
}
