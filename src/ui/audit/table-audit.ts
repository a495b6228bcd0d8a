import { Refusal } from "../../refusal.ts";
import { stillHas, type Change } from "../../tables/audit/changes.ts";
import { sameNumbers, type Repair } from "../../tables/audit/repairs.ts";
import { pageOf } from "../pages.ts";
import { onActions, type Panel, type Redraw } from "../old-panel.ts";
import { explain, say } from "../words.ts";
import type { Audited, Snapshot } from "./audited.ts";
import { PAGE_SIZE } from "./lines.ts";
import { previewOf, repairLabel } from "./preview.ts";
import { reportOn, type Report } from "./report.ts";

let panels = 0;

/** One table's chances and findings, and its repairs. */
export class TableAudit implements Panel {
  readonly className = "zo-audit";
  readonly parts = ["audit/findings", "audit/repairs", "audit/list"];
  /** Starts the id of each control, since several of these may be open. */
  readonly #id = `zo-audit-${++panels}`;
  #report: Report;
  #view: "rows" | "endings" = "rows";
  #page = 0;
  #previewed?: Repair;
  #status = "";
  /** Why the table can no longer be read, as when it has been deleted. */
  #lost = "";
  #busy = false;
  #redraw?: Redraw;

  constructor(
    private readonly audited: Audited,
    snapshot: Snapshot,
    /** Not called for a panel that is dropped because its window is open already. */
    private readonly onShown: () => void,
  ) {
    this.#report = reportOn(snapshot);
  }

  context(part: string): object {
    if (this.#lost) return { lost: this.#lost, name: this.#report.table.name };
    if (part === "audit/findings") return this.#report.head;
    return { id: this.#id, ...(part === "audit/repairs" ? this.#repairs() : this.#list()) };
  }

  attach(root: HTMLElement, redraw: Redraw): void {
    this.#redraw = redraw;
    this.onShown();
    const focus = (...actions: string[]) => {
      const buttons = actions.map((name) => root.querySelector<HTMLElement>(`[data-do="${name}"]`));
      buttons.find(Boolean)?.focus();
    };
    const show = (page = 0) => {
      this.#page = page;
      this.#status = "";
      redraw();
    };
    const restore = async (side: keyof Change, done: string) => {
      const { lastRepair } = this.#report;
      if (lastRepair) await this.#write(() => this.audited.restore(lastRepair, side), done);
      focus("undo", "preview");
    };
    onActions(root, {
      page: (button) => {
        show(Number(button.dataset.to));
      },
      view: (button) => {
        this.#view = button.dataset.view === "endings" ? "endings" : "rows";
        show();
      },
      preview: (button) => {
        const repair = this.#report.repairs[Number(button.dataset.repair)];
        this.#previewed = repair === this.#previewed ? undefined : repair;
        show();
      },
      cancel: () => {
        this.#previewed = undefined;
        show();
        focus("preview");
      },
      apply: async () => {
        const after = this.#previewed?.after;
        if (!after) return;
        await this.#write(
          () => this.audited.repair(this.#report.table, after),
          say("Audit.Repaired"),
        );
        focus("undo");
      },
      undo: () => restore("before", say("Audit.Undone")),
      finish: () => restore("after", say("Audit.Repaired")),
    });
  }

  /** Reads the table again. A preview lasts for as long as the numbers that it was made from. */
  async refresh(): Promise<void> {
    if (this.#busy) return;
    try {
      const old = this.#report;
      this.#report = reportOn(await this.audited.read());
      const kept = this.#previewed && sameNumbers(old.table, this.#report.table);
      const at = old.repairs.findIndex((repair) => repair === this.#previewed);
      this.#previewed = kept ? this.#report.repairs[at] : undefined;
      this.#lost = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#lost = explain(error);
    }
    this.#redraw?.();
  }

  async #write(work: () => Promise<void>, done: string): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    this.#status = "";
    try {
      await work();
      this.#status = done;
    } finally {
      this.#busy = false;
      await this.refresh();
    }
  }

  #repairs(): object {
    const { table, repairs, locked, lastRepair } = this.#report;
    const last = locked ? undefined : lastRepair;
    return {
      repairs: repairs.map((repair, index) => ({
        index,
        label: repairLabel(repair),
        chosen: repair === this.#previewed,
      })),
      mayUndo: last !== undefined,
      unfinished: last && !stillHas(table, last.after) && !stillHas(table, last.before),
      status: this.#status,
    };
  }

  #list(): object {
    const { table, rows, endings, hasEndings, locked } = this.#report;
    const where = { page: this.#page, size: PAGE_SIZE, list: this.#id };
    if (this.#previewed) {
      return {
        preview: previewOf(table, this.#previewed, where),
        locked: locked && explain(locked),
      };
    }
    const paged = <Item>({
      all,
      view,
      ...rest
    }: {
      all: readonly Item[];
      view: (item: Item) => object;
    }) => {
      const { items, pager } = pageOf(all, where);
      return { ...rest, pager, lines: items.map(([, item]) => view(item)) };
    };
    const showEndings = hasEndings && this.#view === "endings";
    return { hasEndings, showEndings, ...(showEndings ? paged(endings) : paged(rows)) };
  }
}
