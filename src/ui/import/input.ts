import { attempt, english, Refusal } from "../../refusal.ts";
import { unboundNames, withId } from "../../tables/design/bind-calls.ts";
import type { Design } from "../../tables/design/schema.ts";
import { nameKey } from "../../tables/design/tags.ts";
import { RARITIES } from "../../tables/design/zones.ts";
import { problemsOf } from "../../tables/draw/problems.ts";
import { decode } from "../../tables/read/decode.ts";
import { checkSize } from "../../tables/read/limits.ts";
import { Notes } from "../../tables/read/notes.ts";
import { designsIn } from "../../tables/read/raw-table.ts";
import { readTables, type ReadResult } from "../../tables/read/read-tables.ts";
import { calledBy, contentOf } from "../../tables/write/parts.ts";
import { Pages } from "../pages.ts";
import { say } from "../words.ts";
import { heldBack } from "./held-back.ts";

/** A browser takes seconds to lay out more than this in a text box. */
const LONGEST_IN_BOX = 300_000;

/** Whether most of the text is as it was, rather than replaced by another table. */
function isEdit(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return 2 * (start + end) > before.length;
}

/** The reader gives English names to the default zones that the input leaves out. */
function withOwnZoneNames(design: Design): Design {
  if (design.zones.every(({ outcomes }) => outcomes.length > 0)) return design;
  const zones = design.zones.map((zone) => {
    const rarity = RARITIES.find(({ key }) => english(`Zone.${key}`) === zone.name);
    return rarity && zone.outcomes.length === 0
      ? { ...zone, name: say(`Zone.${rarity.key}`) }
      : zone;
  });
  return { ...design, zones };
}

/** What was pasted or picked, and what it reads as. Nothing here touches the builder's table. */
export class ImportInput {
  text = "";
  /** Set while the input comes from a file. */
  fileName = "";
  /** The dice that the user typed, by the table's position. */
  dice: (string | undefined)[] = [];
  /** Tags, calls and dice are read, as in any new table. */
  procedure = true;
  leaveDice = false;
  /** The grids whose columns are joined, by their position. */
  #joined: number[] = [];
  chosen = 0;
  readonly pages = new Pages(20);
  #isUnread = false;
  result: ReadResult | Refusal | undefined;
  /** Their ids by their content: each reading gives new ids, and must not make copies. */
  readonly #saved = new Map<string, string>();
  #heldBack = new Set<string>();
  /** The names of the tables that could not be read, which no call is bound to. */
  #refused = new Set<string>();
  #input: string | Uint8Array = "";

  get isInBox(): boolean {
    return this.text !== "" || this.#input.length === 0;
  }

  get tables(): ReadResult["tables"] {
    return this.result instanceof Refusal ? [] : (this.result?.tables ?? []);
  }

  type(text: string): void {
    if (!isEdit(this.text, text)) this.#startAfresh();
    this.text = text;
    this.#input = text;
    this.#isUnread = true;
  }

  #startAfresh(): void {
    this.fileName = "";
    this.dice = [];
    this.chosen = 0;
    this.pages.show(0);
    this.procedure = true;
    this.leaveDice = false;
    this.#joined = [];
    this.#saved.clear();
  }

  chooseDice(formula: string): void {
    this.dice[this.chosen] = formula;
    this.#isUnread = true;
  }

  /** Reads what has been typed since the last reading. */
  catchUp(): void {
    if (this.#isUnread) this.read();
  }

  /** Joins or parts the outcome columns of the chosen table's grid, and stays with that grid. */
  joinColumns(join: boolean): void {
    const gridOf = (index: number) => {
      const grid = this.tables[index]?.columns?.grid;
      return grid && !(this.result instanceof Refusal)
        ? this.result?.grids.indexOf(grid)
        : undefined;
    };
    const grid = gridOf(this.chosen);
    if (grid === undefined) return;
    this.#joined = [...this.#joined.filter((other) => other !== grid), ...(join ? [grid] : [])];
    this.read();
    this.chosen = Math.max(
      0,
      this.tables.findIndex((_, index) => gridOf(index) === grid),
    );
  }

  async load(source: string | File): Promise<void> {
    // Before anything changes, so that the box keeps its text if the file is refused unread.
    if (typeof source !== "string") checkSize(source.size);
    const content =
      typeof source === "string" ? source : new Uint8Array(await source.arrayBuffer());
    const text = typeof content === "string" ? content : decode(content, new Notes());
    this.#startAfresh();
    this.text = text.length > LONGEST_IN_BOX ? "" : text;
    this.#input = content;
    this.fileName = typeof source === "string" ? "" : source.name;
    this.read();
  }

  read(): void {
    this.#isUnread = false;
    const blank = typeof this.#input === "string" && !this.#input.trim();
    const before = this.tables.length;
    const { dice, procedure, leaveDice } = this;
    const options = { dice, procedure, leaveDice, joined: this.#joined };
    this.result = blank ? undefined : attempt(() => readTables(this.#input, options));
    this.#refused = new Set(
      this.tables.flatMap(({ name, design }) => (design instanceof Refusal ? nameKey(name) : [])),
    );
    this.#heldBack = heldBack(
      designsIn(this.tables),
      (design) => problemsOf(design).length > 0 || this.#refusedCall(design) !== undefined,
    );
    // Once tables have come or gone, the chosen dice would land on the wrong ones.
    if (before > 0 && this.tables.length !== before && this.dice.length > 0) {
      this.dice = [];
      this.read();
    }
    if (this.chosen >= this.tables.length) this.chosen = 0;
  }

  /** A table without a title is called after its file. */
  design(index = this.chosen): Design | undefined {
    const design = this.tables[index]?.design;
    if (!design || design instanceof Refusal) return undefined;
    const named = withOwnZoneNames(design);
    return design.name ? named : { ...named, name: this.fileName.replace(/\.\w+$/, "") };
  }

  /** The input's other tables that the chosen one calls, at any remove. */
  called(): Design[] {
    const design = this.design();
    return design ? calledBy(design, designsIn(this.tables)) : [];
  }

  isSaved(index: number): boolean {
    return this.#saved.size > 0 && this.#saved.has(contentOf(this.design(index)));
  }

  #refusedCall(design: Design): string | undefined {
    if (this.#refused.size === 0) return undefined;
    return unboundNames(design).find((name) => this.#refused.has(nameKey(name)));
  }

  /** The name of a table of the input that this one calls, and that needs mending. */
  unsoundCall(design: Design): string | undefined {
    const held = design.calls?.find(({ id }) => id !== design.id && this.#heldBack.has(id));
    return this.#refusedCall(design) ?? held?.name;
  }

  /**
   * It could be saved as it is, and so could all that it calls. Saved without one of those, it
   * would call whichever table has that name already.
   */
  isSound(index: number): boolean {
    const design = this.tables[index]?.design;
    return design !== undefined && !(design instanceof Refusal) && !this.#heldBack.has(design.id);
  }

  /**
   * Hands `save` each sound table that is not saved yet, and counts them. A table comes after those
   * that it calls, so that a failure half way leaves no call without its table.
   */
  async saveAll(save: (design: Design) => Promise<unknown>): Promise<number> {
    const all = this.tables.flatMap((_, i) => (this.isSound(i) ? (this.design(i) ?? []) : []));
    const byId = new Map(all.map((design) => [design.id, design]));
    const savedAs = new Map(all.map((design) => [design.id, this.#saved.get(contentOf(design))]));
    const moved = new Map(
      [...savedAs].flatMap(([id, saved]) => (saved ? [[id, saved] as const] : [])),
    );
    const pending: Design[] = [];
    const seen = new Set(moved.keys());
    const add = (design?: Design) => {
      if (!design || seen.has(design.id)) return;
      seen.add(design.id);
      for (const { id } of design.calls ?? []) add(byId.get(id));
      pending.push(design);
    };
    all.forEach(add);
    for (const design of pending) {
      // A call of a table that the input does not have goes by its name.
      const calls = design.calls?.filter(({ id, uuid }) => uuid ?? byId.has(id));
      await save(withId({ ...design, ...(calls && { calls }) }, design.id, moved));
      this.#saved.set(contentOf(design), design.id);
    }
    return pending.length;
  }
}
