import { THROWS, throwsOf } from "./random-designs.js";

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };
const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));

/**
 * Draws the first of some RollTables over every throw, as Foundry does: each row that holds the
 * total comes up, and one that links to a table is rolled in turn. Gives a fraction for each text.
 */
export function nativeChances(tables) {
  const sums = new Map();
  function draw(table, outOf) {
    const throws = THROWS[table.formula] ?? throwsOf([Number(/^1d(\d+)$/.exec(table.formula)[1])]);
    const share = outOf * BigInt(throws.length);
    for (const total of throws) {
      for (const row of table.results.filter(
        ({ range }) => range[0] <= total && total <= range[1],
      )) {
        const inner = tables.find(({ _id }) => row.documentUuid === `RollTable.${_id}`);
        if (inner) draw(inner, share);
        else {
          const text =
            row.name || row.description.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]);
          const [ways, all] = sums.get(text) ?? [0n, 1n];
          const common = gcd(ways * share + all, all * share);
          sums.set(text, [(ways * share + all) / common, (all * share) / common]);
        }
      }
    }
  }
  draw(tables[0], 1n);
  return Object.fromEntries([...sums].map(([text, fraction]) => [text, fraction.join("/")]));
}
