import type { Design } from "../../tables/design/schema.ts";

const MOST_UNDOS = 50;

export const OPPOSITE = { undo: "redo", redo: "undo" } as const;
type Way = keyof typeof OPPOSITE;

/** The design in the form, with the steps to undo and redo. Each step holds its table's id. */
export class History {
  /** Redo has what Undo took away, with anything typed since the step. */
  readonly #steps: Record<Way, { design: Design; name: string }[]> = { undo: [], redo: [] };

  constructor(public design: Design) {}

  /** The name of the step that would be undone or redone. */
  next(way: Way): string | undefined {
    return this.#steps[way].at(-1)?.name;
  }

  /** Only a change that is named as a step can be undone. */
  change(design: Design, name?: string): void {
    if (design === this.design) return;
    const { undo } = this.#steps;
    if (name && undo.push({ design: this.design, name }) > MOST_UNDOS) undo.shift();
    this.design = design;
    this.#steps.redo = [];
  }

  go(way: Way): void {
    const step = this.#steps[way].pop();
    if (!step) return;
    this.#steps[OPPOSITE[way]].push({ design: this.design, name: step.name });
    this.design = step.design;
  }

  /** For what happens to a table outside the form, which Undo must not take back. */
  rewrite(change: (design: Design) => Design): void {
    for (const held of [this, ...Object.values(this.#steps).flat()])
      held.design = change(held.design);
  }
}
