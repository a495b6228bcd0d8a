import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeHtml } from "../../src/tables/html.ts";
import { clipboardTables } from "../../src/tables/read/clipboard.ts";
import { expectRead, FOUR } from "./helpers.js";

const PETS = ["Rat", "Bat", "Cat", "Owl"];
const each = (item) => PETS.map((text, i) => item(i + 1, text)).join("");
const ROWS = each((n, text) => `<tr><td>${n}</td><td>${text}</td></tr>`);

test("a copied table is shown as Markdown", () => {
  const html = "<h3>Sky</h3><table><tr><th>d2<th>Sky<tr><td>1<td>Sun<tr><td>2<td>Rain</table>";
  expect(clipboardTables(html)).toBe(
    "### Sky\n\n| d2 | Sky |\n| --- | --- |\n| 1 | Sun |\n| 2 | Rain |\n",
  );
});

test.each([
  [
    "a numbered list, whose plain text has no numbers",
    `<ol>${each((_, text) => `<li>${text}`)}`,
    FOUR,
  ],
  [
    "a spreadsheet's cells",
    `<html xmlns:x="urn:x"><head><style>td{}</style></head><body><table><!--StartFragment--><col width=64><tr><td colspan=2>Pets</td></tr>${ROWS}<!--EndFragment--></table>`,
    `«Pets» ${FOUR}`,
  ],
  ["rows without their table", ROWS, FOUR],
  ["two tables on end", `<table>${ROWS}</table><table>${ROWS}</table>`, [FOUR, FOUR]],
  ["two tables on one sheet", `<table>${ROWS}<tr><td><td>${ROWS}</table>`, [FOUR, FOUR]],
  [
    "a cell of two paragraphs, and one over two rows",
    "<table><tr><td>1<td rowspan=2><p>A toll of</p><p>3 gold</p><tr><td>2<tr><td>3<td>Fog</table>",
    "1d3: 1=A toll of 3 gold | 2=A toll of 3 gold | 3=Fog",
  ],
])("%s", (_, html, tables) => expectRead(clipboardTables(html), tables));

test.each([
  ["nothing", ""],
  ["a word of a list", "<ul><li>Rat</li></ul>"],
  ["code beside a menu", "<ul><li>Home<li>Forum</ul><pre>1 Rat\n2 Bat</pre>"],
  [
    "a chat's message",
    '<span style="white-space: pre-wrap">1 Rat\n2 Bat</span><ul><li>A<li>B</ul>',
  ],
  [
    "an editor's lines",
    '<div style="white-space: pre"><div><span>1 Rat</span></div><div>2 Bat</div></div>',
  ],
  ["a PDF's lines", '<span role="presentation">1 Rat</span><br><span>2 Bat</span>'],
  [
    "code beside empty cells",
    "<table><tr><td></td><td>pets</td><tr><td></td><td>  Rat</td></table>",
  ],
])("%s leaves the plain text to be pasted", (_, html) => {
  expect(clipboardTables(html)).toBeUndefined();
});

test("a cell keeps its every character", () => {
  const piece = fc.constantFrom(
    ...String.raw`| * _ ** \ [ ] (x) <b> &amp; ~~ {a} # a`.split(" "),
    "`",
  );
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => `A ${pieces.join("")}z`);
  fc.assert(
    fc.property(text, (cell) => {
      const html = `<table><tr><td>1<td>${escapeHtml(cell)}<tr><td>2<td>B</table>`;
      expectRead(clipboardTables(html), `1d2: 1=${cell} | 2=B`);
    }),
    { seed: 2, numRuns: 150 },
  );
});
