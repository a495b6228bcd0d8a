import { attempt, Refusal } from "../../refusal.ts";
import type { Design } from "../../tables/design.ts";
import { problemsOf } from "../../tables/problems.ts";
import { checkSize, decode } from "../../tables/read/decode.ts";
import { Notes } from "../../tables/read/draft.ts";
import { readTables, type Tables } from "../../tables/read/read-tables.ts";

/** A browser takes seconds to lay out more than this in a text box. */
const LONGEST_IN_BOX = 300_000;

/** What was pasted or picked, and what it reads as. Nothing here touches the builder's table. */
export class Intake {
  text = "";
  /** Set while the input is a file that the user has not edited. */
  fileName = "";
  /** The dice that the user typed, by the table's position. */
  dice: (string | undefined)[] = [];
  chosen = 0;
  page = 0;
  result: Tables | Refusal | undefined;
  /** By position, so that a second try after a failure makes no copies. */
  readonly saved = new Set<number>();
  #input: string | Uint8Array = "";

  get isInBox(): boolean {
    return this.text !== "" || this.#input.length === 0;
  }

  get tables(): Tables["tables"] {
    return this.result instanceof Refusal ? [] : (this.result?.tables ?? []);
  }

  type(text: string): void {
    [this.text, this.#input, this.fileName] = [text, text, ""];
    this.saved.clear();
    this.dice = [];
  }

  chooseDice(formula: string): void {
    this.dice[this.chosen] = formula;
    this.saved.delete(this.chosen);
  }

  async take(input: string | File): Promise<void> {
    // Before anything changes, so that the box keeps its text if the file is refused unread.
    if (typeof input !== "string") checkSize(input.size);
    const content = typeof input === "string" ? input : new Uint8Array(await input.arrayBuffer());
    const text = typeof content === "string" ? content : decode(content, new Notes());
    this.type(text.length > LONGEST_IN_BOX ? "" : text);
    this.#input = content;
    this.fileName = typeof input === "string" ? "" : input.name;
    [this.chosen, this.page] = [0, 0];
    this.read();
  }

  read(): void {
    const blank = typeof this.#input === "string" && !this.#input.trim();
    this.result = blank ? undefined : attempt(() => readTables(this.#input, this.dice));
    if (this.chosen >= this.tables.length) this.chosen = 0;
  }

  /** A table without a title is called after its file. */
  design(index = this.chosen): Design | undefined {
    const design = this.tables[index]?.design;
    if (!design || design instanceof Refusal) return undefined;
    return design.name ? design : { ...design, name: this.fileName.replace(/\.\w+$/, "") };
  }

  /** It could be saved as it is, with no zone left to fill. */
  isSound(index: number): boolean {
    const design = this.design(index);
    return design !== undefined && problemsOf(design).length === 0;
  }
}
