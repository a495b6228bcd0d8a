import { importSource } from "../tools/source.js";

const SIZES = [1000, 10_000];
const ROUNDS = 7;

export default async function bench() {
  const { parseTable, formatTable } = await importSource(
    "src/tables/read/parse-table.ts",
    "src/tables/write/format-table.ts",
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

  for (const [name, input] of [
    ["6 MB", "x".repeat(6 * 2 ** 20)],
    ["10,001 rows", numbered(10_001)],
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
