import { refusalIn } from "../../refusal.ts";
import { numbersOf, type Change } from "../../tables/audit/changes.ts";
import { sameData } from "../../tables/same-data.ts";
import { PAGE_SIZE } from "../../ui/audit/lines.ts";
import { tableAuditView, type TableAuditState } from "../../ui/audit/table-view.ts";
import { Pages } from "../../ui/pages.ts";
import { newQueue } from "../../ui/queue.ts";
import type { Panel, Screen } from "../../ui/screen.ts";
import { SWITCHES, watch } from "../../ui/table-card/changes.ts";
import { say } from "../../ui/words.ts";
import { applyRepair, restoreRepair } from "./repair.ts";
import { snapshotOf } from "./snapshot.ts";
import { openAuditWindow } from "./window.ts";

/** Opens one table's chances, findings and repairs. */
export async function openAudit({ uuid }: { uuid: string }): Promise<void> {
  const state: TableAuditState = {
    ...(await snapshotOf(uuid)),
    pages: new Pages(PAGE_SIZE),
  };
  // Reads and writes take turns, so that an older snapshot never replaces a newer one.
  const inTurn = newQueue();

  const refresh = async () => {
    try {
      const snapshot = await snapshotOf(uuid);
      // A preview lasts for as long as the numbers that it was made from.
      if (!sameData(numbersOf(state.table), numbersOf(snapshot.table))) state.previewed = undefined;
      Object.assign(state, snapshot, { lost: undefined });
    } catch (error) {
      state.lost = refusalIn(error);
    }
  };

  const show = (change: Partial<TableAuditState>) => {
    Object.assign(state, change);
    state.status = "";
    state.pages.at = 0;
  };

  const write = async (screen: Screen, work: () => Promise<void>, done: string) => {
    state.status = "";
    await inTurn(() => work().finally(refresh));
    state.status = done;
    screen.focus(state.report.lastRepair ? "[data-do=undo]" : "[data-do=preview]");
  };

  const restore = (screen: Screen, side: keyof Change, done: string) => {
    const { lastRepair } = state.report;
    return lastRepair && write(screen, () => restoreRepair(uuid, lastRepair, side), done);
  };

  const panel: Panel = {
    template: "audit/table",
    attach(screen) {
      watch(screen.root, [SWITCHES], () => {
        screen.run(() => inTurn(refresh));
      });
    },
    view: () => tableAuditView(state),
    actions: {
      page: state.pages.turn,
      list({ dataset }) {
        show({ showsEndings: dataset.by === "ending" });
      },
      preview({ dataset }) {
        const index = Number(dataset.repair);
        show({ previewed: index === state.previewed ? undefined : index });
      },
      cancel(_, screen) {
        show({ previewed: undefined });
        screen.focus("[data-do=preview]");
      },
      apply(_, screen) {
        const before = numbersOf(state.table);
        const after = state.report.repairs[state.previewed ?? -1]?.after;
        return (
          after && write(screen, () => applyRepair(uuid, before, after), say("Audit.Repaired"))
        );
      },
      undo: (_, screen) => restore(screen, "before", say("Audit.Undone")),
      finish: (_, screen) => restore(screen, "after", say("Audit.Repaired")),
    },
  };
  const options = { title: say("Audit.Title"), width: 620, key: `audit ${uuid}` };
  await openAuditWindow(panel, options, async (changed) => {
    if ([...changed].some((each) => state.linked.has(each))) await inTurn(refresh);
  });
}
