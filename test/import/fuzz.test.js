import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt } from "../../src/refusal.ts";
import { outcomeChances } from "../../src/tables/draw/chances.ts";
import { encodingOf } from "../../src/tables/read/decode.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { asDesign } from "../../src/tables/design/stored.ts";
import { awkward } from "./designs.js";
import { expectRead, REACTION, refusalOf, rowsOf } from "./helpers.js";
import { typedTables } from "./typed-tables.js";

const folder = new URL("../data/tables/", import.meta.url);
const samples = readdirSync(folder).map((file) => readFileSync(new URL(file, folder)));
const runs = { seed: 11, numRuns: Number(process.env.RUNS ?? 2000) };

function givesDesignOrRefusal(input) {
  const read = attempt(() => parseTable(input));
  for (const { message } of read instanceof Error ? [read] : read.notes) {
    expect(message).not.toMatch(/^(?:Note|Refusal)\.|undefined|Infinity|NaN|\{(?:line|dice)\}/);
  }
  for (const design of read instanceof Error ? [] : [read.design, ...read.others]) {
    const sum = outcomeChances(asDesign(design)).reduce((all, { chance }) => all + chance.value, 0);
    expect(sum).toBeCloseTo(1, 9);
  }
}

test("damaged samples give a design or a refusal", () => {
  const piece = fc.oneof(awkward, fc.constantFrom("", "\n", "\n\n", "\0", "9999999999999999999"));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), piece), { minLength: 1, maxLength: 4 });
  const damage = (bytes, [place, length, text]) => {
    const at = place % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(text), bytes.subarray(at + length)]);
  };
  fc.assert(
    fc.property(fc.constantFrom(...samples), edits, (sample, each) =>
      givesDesignOrRefusal(each.reduce(damage, sample)),
    ),
    runs,
  );
});

test("awkward cells with any separator give a design or a refusal", () => {
  const cell = fc.oneof(
    awkward,
    fc.constantFrom("", "1", "2", "3", "1-2", "3+", "Weight", "To", "Zone"),
  );
  const rows = fc.array(fc.array(cell, { maxLength: 4 }), { maxLength: 7 });
  fc.assert(
    fc.property(rows, fc.constantFrom(",", "\t", " ", "|", ": ", "<td>"), (each, separator) =>
      givesDesignOrRefusal(
        each
          .map((cells) => (separator === "<td>" ? "<tr><td>" : "") + cells.join(separator))
          .join("\n"),
      ),
    ),
    runs,
  );
});

test("random bytes give a design or a refusal", () => {
  fc.assert(fc.property(fc.uint8Array({ maxLength: 60 }), givesDesignOrRefusal), runs);
});

const TEXT = "2d6 Reaction\n2 Attacks\n3–5 Hostile\n6–8 Unsure\n9–11 Curious\n12 Helpful\n";

test.each([
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["old Mac line ends", TEXT.replaceAll("\n", "\r")],
  ["doubled returns and Ctrl-Z", `${TEXT.replaceAll("\n", "\r\r\n")}\u001a`],
  ["an ArrayBuffer", new TextEncoder().encode(TEXT).buffer],
])("%s reads like plain UTF-8", (_, input) => expectRead(input, `«Reaction» ${REACTION}`));

test("Windows-1252 keeps its euro, quotes and ligatures", () => {
  const bytes = Buffer.from("1 \x80 \x93\x8cuvre\x94\x85\n2\x963 \x8a\x9f\x99", "latin1");
  expectRead(bytes, "1d3: 1=€ “Œuvre”… | 2..3=ŠŸ™", ["readAsEncoding"]);
});

test.each([
  [
    "windows-1251",
    "3120c2eeebeae820e8e4f3f220efee20f1ebe5e4f30a3220d0e0e7e1eee9ede8eae820ede020e4eef0eee3e5",
    "Волки идут по следу",
  ],
  [
    "Shift_JIS",
    "3120905882cc928682c583498349834a837e82cc8c5182ea82c98f6f89ef82a40a322093b982c996c082c182bd8fa4906c",
    "森の中でオオカミの群れに出会う",
  ],
])("a file in %s is read, and a note says so", (encoding, hex, text) => {
  const { design, notes } = parseTable(Buffer.from(hex, "hex"));
  expect(design.zones[0].outcomes[0].text).toBe(text);
  expect(notes.find(({ code }) => code === "readAsEncoding").message).toContain(encoding);
});

test("valid UTF-8 is never taken for anything else", () => {
  const letters = fc.string({ unit: "binary", maxLength: 12 });
  fc.assert(
    fc.property(letters, (text) => encodingOf(Buffer.from(text)) === "UTF-8"),
    runs,
  );
});

test("a sound table is read as it was meant, however it is laid out", () => {
  fc.assert(
    fc.property(typedTables(), ({ text, formula, rows }) => {
      const zones = rows.map(([low, high, each]) => ({
        ranges: [[low, high]],
        outcomes: [{ text: each }],
      }));
      expectRead(text, rowsOf({ formula, zones }));
    }),
    runs,
  );
});

test.each([
  ["gap", (rows) => rows.toSpliced(1, 1)],
  ["overlap", (rows) => rows.map((row, i) => (i === 1 ? [row[0], rows[2]?.[0], row[2]] : row))],
])("a table with a %s is refused, however it is laid out", (_, spoil) => {
  fc.assert(
    fc.property(
      typedTables(spoil),
      ({ text }) => void expect(refusalOf(text)).toBeInstanceOf(Error),
    ),
    runs,
  );
});
