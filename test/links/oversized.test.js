import { expect, test } from "vitest";
import { attempt } from "../../src/refusal.ts";
import { drawTable } from "../../src/tables/api.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { linkOf, OVERSIZED } from "./oversized.js";

const drawn = ([design, ...tables]) => drawTable(design, { tables });
const read = (text) => {
  const { design, others } = parseTable(text);
  return [design, ...others];
};

test.each(Object.entries(OVERSIZED))(
  "%s: refused by its limit in a link, a file and an argument",
  (_, { size, code, designs }) => {
    const given = designs(size);
    const ways = [() => read(linkOf(given)), () => read(JSON.stringify(given)), () => given];
    expect(ways.map((way) => attempt(() => drawn(way())).code)).toEqual([code, code, code]);
  },
);
