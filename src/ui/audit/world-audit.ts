import { attempt, Refusal } from "../../refusal.ts";
import { findingsOf, type FindingCode } from "../../tables/audit/audit.ts";
import { diceName } from "../../tables/design/curve.ts";
import { readNativeTable } from "../../tables/native/table.ts";
import { pauseIfBusy } from "../background.ts";
import { reporting } from "../host.ts";
import { number } from "../numbers.ts";
import { pageOf } from "../pages.ts";
import { onActions, type Panel, type Redraw } from "../old-panel.ts";
import { closest } from "../events.ts";
import { explain, locale, say, sayCount } from "../words.ts";
import { PAGE_SIZE, tagOf } from "./lines.ts";

export interface Listed {
  readonly uuid: string;
  readonly name: string;
  /** Its folder or compendium. */
  readonly place: string;
  /** Its source data. */
  read(): unknown;
}

export interface World {
  tables(withCompendiums: boolean): Promise<Listed[]>;
  open(uuid: string): Promise<void>;
}

interface AuditedTable extends Omit<Listed, "read"> {
  readonly dice: string;
  readonly rows: number;
  readonly codes: readonly FindingCode[];
  /** Why it could not be audited. */
  readonly problem?: string;
}

const COLUMNS = ["name", "place", "dice", "rows", "findings"] as const;
type Column = (typeof COLUMNS)[number];

/** Every table with its findings, in a list that can be sorted. */
export class WorldAudit implements Panel {
  readonly className = "zo-audit";
  readonly parts = ["audit/world-head", "audit/world-list"];
  #entries = new Map<string, AuditedTable>();
  #sort: { by: Column; descending: boolean } = { by: "findings", descending: true };
  #options = { compendiums: false, onlyFindings: false };
  #page = 0;
  /** The audit under way. A newer one, or closing the window, ends it. */
  #run?: object = {};
  #redraw?: Redraw;

  constructor(
    private readonly world: World,
    /** Not called for a panel that is dropped because its window is open already. */
    private readonly onShown: () => void,
  ) {}

  context(part: string): object {
    const all = [...this.#entries.values()];
    const found = all.filter((entry) => gravity(entry) > 0);
    if (part === "audit/world-head") {
      const summary = sayCount("Audit.World.Summary", all.length, { found: number(found.length) });
      return { ...this.#options, running: Boolean(this.#run), summary };
    }
    const { by, descending } = this.#sort;
    const { compare } = new Intl.Collator(locale(), { numeric: true });
    const order = (a: AuditedTable, b: AuditedTable) =>
      by === "findings"
        ? gravity(a) - gravity(b)
        : by === "rows"
          ? a.rows - b.rows
          : compare(a[by], b[by]);
    const sorted = (this.#options.onlyFindings ? found : all).sort(
      (a, b) => (descending ? order(b, a) : order(a, b)) || compare(a.name, b.name),
    );
    const { items, pager } = pageOf(sorted, {
      page: this.#page,
      size: PAGE_SIZE,
      list: "world",
      id: "zo-world",
    });
    return {
      pager,
      columns: COLUMNS.map((id) => ({
        id,
        label: say(`Audit.World.Column.${id}`),
        sort: id === by && (descending ? "descending" : "ascending"),
      })),
      entries: items.map(([, entry]) => ({
        ...entry,
        key: entry.uuid.replace(/\W/g, "-"),
        rows: number(entry.rows),
        tags: entry.codes.map(tagOf),
      })),
    };
  }

  attach(root: HTMLElement, redraw: Redraw): void {
    this.#redraw = redraw;
    this.onShown();
    const list = (page = 0) => {
      this.#page = page;
      redraw(["audit/world-list"]);
    };
    onActions(root, {
      open: ({ dataset }) => this.world.open(dataset.uuid ?? ""),
      page: ({ dataset }) => {
        list(Number(dataset.to));
      },
      sort: ({ dataset }) => {
        const by = COLUMNS.find((id) => id === dataset.by) ?? "name";
        const descending = by === this.#sort.by ? !this.#sort.descending : by === "findings";
        this.#sort = { by, descending };
        list();
      },
    });
    root.addEventListener("change", (event) => {
      const box = closest(event, "input") as HTMLInputElement | null;
      if (box?.name !== "compendiums" && box?.name !== "onlyFindings") return;
      this.#options[box.name] = box.checked;
      if (box.name === "compendiums") reporting(() => this.#audit(root));
      else list();
    });
    reporting(() => this.#audit(root));
  }

  stop(): void {
    this.#run = undefined;
  }

  /** For tables that have changed since; `null` for one that is gone. */
  update(changed: ReadonlyMap<string, Listed | null>): void {
    for (const [uuid, table] of changed) {
      if (!table) this.#entries.delete(uuid);
      else if (this.#entries.has(uuid) || !uuid.startsWith("Compendium.")) {
        this.#entries.set(uuid, entryOf(table));
      }
    }
    if (!this.#run) this.#redraw?.();
  }

  async #audit(root: HTMLElement): Promise<void> {
    const run = (this.#run = {});
    const entries = new Map<string, AuditedTable>();
    try {
      this.#redraw?.(["audit/world-head"]);
      const tables = await this.world.tables(this.#options.compendiums);
      const bar = root.querySelector("progress");
      for (const table of tables) {
        if (bar) bar.value = entries.size / tables.length;
        await pauseIfBusy();
        if (this.#run !== run) return;
        entries.set(table.uuid, entryOf(table));
      }
      if (this.#run === run) this.#entries = entries;
    } finally {
      if (this.#run === run) {
        this.stop();
        this.#redraw?.();
      }
    }
  }
}

function entryOf(listed: Listed): AuditedTable {
  const { uuid, name, place } = listed;
  const table = attempt(() => readNativeTable(listed.read()));
  if (table instanceof Refusal) {
    return { uuid, name, place, dice: "", rows: 0, codes: [], problem: explain(table) };
  }
  const codes = findingsOf(table).map(({ code }) => code);
  return { uuid, name, place, dice: diceName(table.formula), rows: table.rows.length, codes };
}

const GRAVEST_FIRST: FindingCode[] = ["formula", "gap", "overlap", "unreachable", "weights"];

/** Each kind of finding outweighs all the milder ones together. */
function gravity({ codes, problem }: AuditedTable): number {
  const weights = codes.map((code) => 2 ** -GRAVEST_FIRST.indexOf(code));
  return weights.reduce((sum, weight) => sum + weight, problem ? 2 : 0);
}
