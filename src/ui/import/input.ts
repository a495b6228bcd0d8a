import { attempt, english, Refusal } from "../../refusal.ts";
import { unboundNames } from "../../tables/design/bind-calls.ts";
import type { Design } from "../../tables/design/schema.ts";
import { nameKey } from "../../tables/design/tags.ts";
import { RARITIES } from "../../tables/design/zones.ts";
import { problemsOf } from "../../tables/draw/problems.ts";
import { decodeFile, encodingOf } from "../../tables/read/decode.ts";
import { checkSize } from "../../tables/read/limits.ts";
import { designsIn, type TableResult } from "../../tables/read/raw-table.ts";
import { readTables, type ReadOptions, type ReadResult } from "../../tables/read/read-tables.ts";
import { calledBy, contentOf, heldBack } from "../../tables/save/gather.ts";
import { saveNewTables } from "../../tables/save/plan.ts";
import type { TableStorage } from "../../tables/save/storage.ts";
import { Pages } from "../pages.ts";
import { say } from "../words.ts";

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

/** Tags, calls and dice are read, as in any new table. */
const DEFAULTS: Required<ReadOptions> = {
  procedure: true,
  leaveDice: false,
  proseDice: new Set(),
  dice: {},
  joined: [],
};

/** What was pasted or picked, and what it reads as. Nothing here touches the builder's table. */
export class ImportInput {
  /** What the box shows. */
  text = "";
  /** Set while the input comes from a file. */
  fileName = "";
  /** Set until the file's text is edited, which decoding it again would undo. */
  file?: { readonly bytes: Uint8Array; readonly encoding: string; readonly isChosen: boolean };
  options = DEFAULTS;
  chosen = 0;
  readonly pages = new Pages(20);
  readonly dicePages = new Pages(8, "dice");
  result?: ReadResult | Refusal;
  heldBack: ReturnType<typeof heldBack> = new Map();
  #isUnread = false;
  /** The kept tables' contents: each reading gives new ids, and must not make copies. */
  readonly #saved = new Set<string>();
  /** The names of the tables that could not be read, which no call is bound to. */
  #refused = new Set<string>();
  /** The text, or why the file has none. */
  #input: string | Refusal = "";

  get isInBox(): boolean {
    return this.#input instanceof Refusal || this.#input === this.text;
  }

  /** The result, unless the whole input was refused. */
  get found(): ReadResult | undefined {
    return this.result instanceof Refusal ? undefined : this.result;
  }

  get tables(): readonly TableResult[] {
    return this.found?.tables ?? [];
  }

  type(text: string): void {
    if (!isEdit(this.text, text)) this.#startAfresh();
    this.text = text;
    this.#input = text;
    this.file = undefined;
    this.#isUnread = true;
  }

  #startAfresh(): void {
    this.fileName = "";
    this.file = undefined;
    this.options = DEFAULTS;
    this.choose(0);
    this.#saved.clear();
  }

  choose(table: number): void {
    this.chosen = table;
    this.pages.show(0);
  }

  chooseDice(formula: string): void {
    this.options = { ...this.options, dice: { ...this.options.dice, [this.chosen]: formula } };
    this.#isUnread = true;
  }

  /** Reads what has been typed since the last reading. */
  catchUp(): void {
    if (this.#isUnread) this.read();
  }

  /** Joins or parts the outcome columns of the chosen table's grid, and stays with that grid. */
  joinColumns(join: boolean): void {
    const gridOf = ({ columns }: TableResult) => columns && this.found?.grids.indexOf(columns.grid);
    const grid = this.tables.map(gridOf)[this.chosen];
    if (grid === undefined) return;
    const { joined } = this.options;
    this.read({ joined: join ? [...joined, grid] : joined.filter((other) => other !== grid) });
    this.chosen = Math.max(0, this.tables.map(gridOf).indexOf(grid));
  }

  async load(source: string | File): Promise<void> {
    if (typeof source === "string") {
      this.#startAfresh();
      this.#take(source);
      return;
    }
    checkSize(source.size);
    const bytes = new Uint8Array(await source.arrayBuffer());
    this.#startAfresh();
    this.fileName = source.name;
    this.decode(bytes, encodingOf(bytes));
  }

  decode(bytes: Uint8Array, encoding: string, isChosen = false): void {
    this.file = { bytes, encoding, isChosen };
    this.#take(attempt(() => decodeFile(bytes, encoding)));
  }

  /** The box keeps its text if a file is refused. */
  #take(input: string | Refusal): void {
    this.#input = input;
    if (typeof input === "string") this.text = input.length > LONGEST_IN_BOX ? "" : input;
    this.read();
  }

  read(changes?: ReadOptions): void {
    this.options = { ...this.options, ...changes };
    this.#isUnread = false;
    const input = this.#input;
    const before = this.tables.length;
    if (input instanceof Refusal) this.result = input;
    else if (input.trim() || this.file) {
      this.result = attempt(() => readTables(input, this.options));
    } else this.result = undefined;
    this.#refused = new Set(
      this.tables.flatMap(({ name, design }) => (design instanceof Refusal ? nameKey(name) : [])),
    );
    this.heldBack = heldBack(
      designsIn(this.tables),
      (design) => problemsOf(design).length > 0 || this.#refusedCall(design) !== undefined,
    );
    // Once tables have come or gone, the chosen dice would land on the wrong ones.
    if (before > 0 && this.tables.length !== before && this.options.dice !== DEFAULTS.dice) {
      this.read({ dice: DEFAULTS.dice });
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

  /** The input's other tables that `design` calls, at any remove. */
  calledBy(design: Design): Design[] {
    return calledBy([design], designsIn(this.tables));
  }

  #refusedCall(design: Design): string | undefined {
    if (this.#refused.size === 0) return undefined;
    return unboundNames(design).find((name) => this.#refused.has(nameKey(name)));
  }

  /** The name of a table of the input that this one calls, and that needs mending. */
  unsoundCall(design: Design): string | undefined {
    const held = design.calls?.find(({ id }) => id !== design.id && this.heldBack.has(id));
    return this.#refusedCall(design) ?? held?.name;
  }

  /**
   * A table is sound if it could be saved as it is, and so could all that it calls. Saved without
   * one of those, it would call whichever table has that name already.
   */
  stateOf(design?: Design): "saved" | "sound" | "unsound" {
    if (this.#saved.size > 0 && this.#saved.has(contentOf(design))) return "saved";
    return design && !this.heldBack.has(design.id) ? "sound" : "unsound";
  }

  /** Saves the sound tables that are not saved yet, all or none, and counts them. */
  async saveAll(storage: TableStorage): Promise<number> {
    const called = this.tables.flatMap((_, i) => this.design(i) ?? []);
    const [first, ...rest] = called.filter((design) => this.stateOf(design) === "sound");
    if (!first) return 0;
    const saved = await saveNewTables(storage, { tables: [first, ...rest], called }, say);
    for (const design of [first, ...rest]) this.#saved.add(contentOf(design));
    return saved.length;
  }
}
