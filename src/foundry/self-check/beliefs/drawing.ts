import type { Table } from "../../tables/family.ts";
import { expectSame, present, rolled, textsOf, type Beliefs } from "../belief.ts";
import type { Samples } from "../samples.ts";

/** A table that reaches the row "1" through this many links. A circle of links might hang. */
async function chainOf(links: number, samples: Samples): Promise<Table> {
  return links === 0 ? samples.nativeTable() : samples.linkTo(await chainOf(links - 1, samples));
}

/** Weights 1 and 4, on ranges that do not follow them. */
const WEIGHTED = [
  [7, 7, { weight: 1 }],
  [8, 9, { weight: 4 }],
] as const;

export const DRAWING: Beliefs = {
  async gapRolledAgain(samples) {
    // If a gap were not thrown again, all 30 would find the row only once in a billion runs.
    const table = await samples.nativeTable("1d2", [[1, 1]]);
    for (let draw = 0; draw < 30; draw++) expectSame(textsOf((await table.roll()).results), ["1"]);
  },
  async overlapGivesAll(samples) {
    const table = await samples.nativeTable("1d1", [
      [0, 1],
      [1, 1],
    ]);
    expectSame(textsOf((await table.roll()).results), ["0", "1"]);
  },
  async drawnRowsSkipped(samples) {
    const table = await samples.nativeTable("1d2", [
      [1, 2],
      [2, 2, { drawn: true }],
    ]);
    expectSame(textsOf(table.getResultsForRoll(2)), ["1"]);
  },
  async givenRollRolledAgain(samples) {
    const table = await samples.nativeTable("1d1000000", [[1, 1_000_000]]);
    const roll = await rolled("1d1000000");
    const before = roll.total;
    expectSame((await table.roll({ roll })).roll.total === before, false);
  },
  async normalize(samples) {
    const table = await samples.nativeTable("1d9", WEIGHTED);
    await table.normalize();
    const ranges = table.results.map(({ range }) => range.join("-")).sort();
    expectSame([table.formula, ranges], ["1d5", ["1-1", "2-5"]]);
  },
  async blankFormula(samples) {
    const { roll, results } = await (await samples.nativeTable("", WEIGHTED)).roll();
    expectSame([roll.formula, results.length], ["1d5", 1]);
  },
  async linkReplaced(samples) {
    expectSame(textsOf((await (await chainOf(1, samples)).roll()).results), ["1"]);
  },
  async linkGetsRows(samples) {
    const table = await samples.table();
    // Its stored rows lead on to its sub-table. Our own results would be the table's.
    const [row] = (await (await samples.linkTo(table)).roll()).results;
    expectSame(present(row).parent === table, false);
  },
  async drawGivesResults(samples) {
    const { roll, results } = await (await samples.table()).drawMany(2, { displayChat: false });
    expectSame([roll.total, /ats/.test(await present(results[1]).getHTML())], [2, true]);
  },
  async fiveLinksDeep(samples) {
    const draws = async (links: number) =>
      (await chainOf(links, samples)).roll().then(
        () => true,
        () => false,
      );
    expectSame([await draws(5), await draws(6)], [true, false]);
  },
  async rowNameIsHtml(samples) {
    const table = await samples.nativeTable("1d1", [[1, 1, { name: "<u>1</u>" }]]);
    expectSame((await table.results.contents[0]?.getHTML())?.includes("<u>"), true);
  },
};
