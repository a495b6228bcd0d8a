import { number } from "./numbers.ts";
import { say } from "./words.ts";

/** A table may have 10,000 rows, and drawing them all at each keystroke would freeze the page. */
export class Pages {
  /** Past the end is the last page. */
  at = 0;
  #count = 1;

  /** `list` tells apart two lists of one panel. */
  constructor(
    private readonly size: number,
    private readonly list = "",
  ) {}

  /** Each item with its place in the whole list, and the `pages` partial's view if it is needed. */
  of<Item>(all: readonly Item[]) {
    this.#count = Math.max(1, Math.ceil(all.length / this.size));
    this.at = Math.min(this.at, this.#count - 1);
    const from = this.at * this.size;
    const items = all.slice(from, from + this.size).map((item, i) => [from + i, item] as const);
    const label = say("Pager.Showing", {
      from: number(from + 1),
      to: number(from + items.length),
      count: number(all.length),
    });
    return { items, pager: this.#count > 1 && { label, list: this.list } };
  }

  /** The action of the partial's buttons. */
  readonly turn = ({ dataset }: HTMLElement): void => {
    this.at = (this.at + Number(dataset.by) + this.#count) % this.#count;
  };

  show(index: number): void {
    this.at = Math.floor(index / this.size);
  }
}
