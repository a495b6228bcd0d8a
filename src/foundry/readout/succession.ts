import type { Lineage } from "../../systems/lineage.ts";

/** Where a message stands in the log. Two may share a timestamp, so the order of arrival counts. */
export interface Position {
  readonly timestamp: number;
  readonly arrival: number;
}

/**
 * Which cards later ones have taken the place of. The log always draws its newest messages, so
 * it is enough to note each card as it is drawn, and a long history is never searched.
 */
export class Succession {
  readonly #latest = new Map<string, Position>();

  note({ replaces }: Lineage, position: Position): void {
    for (const name of replaces) {
      const latest = this.#latest.get(name);
      if (!latest || isAfter(position, latest)) this.#latest.set(name, position);
    }
  }

  isSuperseded({ names }: Lineage, position: Position): boolean {
    return names.some((name) => {
      const latest = this.#latest.get(name);
      return latest !== undefined && isAfter(latest, position);
    });
  }
}

function isAfter(a: Position, b: Position): boolean {
  return (a.timestamp - b.timestamp || a.arrival - b.arrival) > 0;
}
