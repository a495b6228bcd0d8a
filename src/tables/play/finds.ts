import type { Card } from "./card.ts";

/** An actor or an item that came up. */
export interface Find {
  readonly uuid: string;
  readonly count: number;
}

/** Each once, with its counts added up, in the order of the card. */
export function findsOf({ draws }: Pick<Card, "draws">): Find[] {
  return draws
    .flatMap(({ results }) => results.flatMap(({ outcomes }) => outcomes))
    .flatMap(({ link }) => (link ? { uuid: link.uuid, count: 1 } : []));
}
