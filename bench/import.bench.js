import { linkOf, OVERSIZED } from "../test/links/oversized.js";
import { importSource } from "../tools/source.js";

const SIZES = [1000, 10_000];
const ROUNDS = 7;

export default async function bench() {
  const { parseTable, formatTable, formatSet, drawTable } = await importSource(
    "src/tables/read/parse-table.ts",
    "src/tables/write/format-table.ts",
    "src/tables/api.ts",
  );
  const rows = (count, row) => Array.from({ length: count }, (_, i) => row(i + 1)).join("\n");
  const numbered = (count) => rows(count, (n) => `${n} A brass key, number ${n}`);
  const written = (format) => (count) => formatTable(parseTable(numbered(count)).design, format);
  const inputs = {
    "numbered rows": numbered,
    "wrapped, from a PDF": (count) =>
      rows(count, (n) => `${n} The road is out, which costs\n2 days for ${n}.`),
    "bulleted list": (count) => rows(count, (n) => `- Key ${n}`),
    HTML: (count) =>
      `<table>${rows(count, (n) => `<tr><td>${n}</td><td><b>Key</b> ${n}</td></tr>`)}</table>`,
    "Hex Describe": (count) =>
      `;keys\n${rows(count, (n) => `1,A [metal] key ${n}`)}\n;metal\n1,tin`,
    Perchance: (count) => `keys\n${rows(count, (n) => `  A [metal] key ${n}`)}\nmetal\n  tin`,
    "Inspiration Pad": (count) =>
      `Table: Keys\n${rows(count, (n) => `A [@Metal] key ${n}`)}\nTable: Metal\ntin`,
    "a page of d10 tables": (count) =>
      rows(
        count / 10,
        (n) =>
          `## Room ${n}\n\nIt is dark in here.\n\n|d10|Find|\n|-|-|\n${rows(10, (row) => `|${row}|Key|`)}\n`,
      ),
    "our text": written("text"),
    Markdown: written("markdown"),
    CSV: written("csv"),
    JSON: written("json"),
  };

  const table = {};
  for (const [name, make] of Object.entries(inputs)) {
    const [small, large] = SIZES.map((count) => measure(parseTable, make(count)));
    table[name] = {
      "1,000 rows, ms": round(small.time),
      "10,000 rows, ms": round(large.time),
      "time ×": round(large.time / small.time),
      "10,000 rows, MB kept": round(large.kept / 2 ** 20),
      "memory ×": round(large.kept / small.kept),
    };
  }
  console.table(table);

  const refusals = {};
  for (const [name, { size, designs }] of Object.entries(OVERSIZED)) {
    let code;
    const open = (link) => {
      try {
        const { design, others } = parseTable(link);
        drawTable(design, { tables: others });
      } catch (error) {
        code = error.code ?? error.name;
      }
    };
    const [small, large] = [size / 10, size].map(
      (each) => measure(open, linkOf(designs(each))).time,
    );
    refusals[name] = {
      size,
      "refused as": code,
      "a tenth, ms": round(small),
      ms: round(large),
      "time ×": round(large / small),
    };
  }
  console.table(refusals);

  const folder = (count) =>
    Array.from({ length: count }, (_, i) => ({
      ...parseTable(numbered(20)).design,
      name: `Room ${i}`,
    }));
  for (const format of ["text", "csv", "json"]) {
    const [small, large] = [30, 300].map(
      (count) => measure((set) => formatSet(set, format), folder(count)).time,
    );
    console.log(
      `30 and 300 tables of 20 rows as ${format}: ${round(small)} and ${round(large)} ms`,
    );
  }

  const slow = (less) => ({
    formula: `100d20r1dh1dl1-${less}`,
    results: [{ text: "A", range: [0, 2000] }],
  });
  const started = performance.now();
  parseTable(JSON.stringify(Array.from({ length: 10 }, (_, i) => slow(i))));
  console.log(`ten tables on 100d20r1dh1dl1: read in ${round(performance.now() - started)} ms`);

  for (const [name, input] of [
    ["6 MB", "x".repeat(6 * 2 ** 20)],
    ["10,001 rows", numbered(10_001)],
    ["a list of 99,000", rows(99_000, (n) => `- Key ${n}`)],
    ["300,000 outcomes in a zone", `Rare: A\nCommon: ${Array(299_999).fill("Key").join(", ")}`],
    ["200,000 rows", rows(200_000, (n) => `${n} Key`)],
  ]) {
    const start = performance.now();
    try {
      parseTable(input);
    } catch ({ code }) {
      console.log(`${name}: refused as ${code} in ${round(performance.now() - start)} ms`);
    }
  }
}

/** The fastest round, and the heap that a result holds on to. */
function measure(read, input) {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    read(input);
    return performance.now() - start;
  });
  globalThis.gc();
  const before = process.memoryUsage().heapUsed;
  const results = Array.from({ length: ROUNDS }, () => read(input));
  globalThis.gc();
  return {
    time: Math.min(...times),
    kept: (process.memoryUsage().heapUsed - before) / results.length,
  };
}

const round = (value) => Math.round(value * 10) / 10;
