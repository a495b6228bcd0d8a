import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { formatTable, FORMATS } from "../../src/tables/write/format-table.ts";
import { chancesOf, refusalOf } from "./helpers.js";

const sample = (name) => readFileSync(new URL(`../data/tables/${name}`, import.meta.url));

test.each(Object.entries(JSON.parse(sample("expected.json"))))("%s", (file, expected) => {
  if (expected.refuse) {
    expect(refusalOf(sample(file)).message).toContain(expected.refuse);
    return;
  }
  const { design, others } = parseTable(sample(file));
  expect(chancesOf(design)).toEqual(expected.chances);
  if (expected.formula) expect(design.formula).toBe(expected.formula);
  else if (file.startsWith("d66")) expect(design.formula).toBe("1d6*10+1d6");
  if (expected.name) expect(design.name).toBe(expected.name);
  expect(others.map(({ name }) => name)).toEqual(expected.others ?? []);
  for (const format of FORMATS) {
    expect(chancesOf(parseTable(formatTable(design, format)).design)).toEqual(expected.chances);
  }
});
