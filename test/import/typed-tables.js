import fc from "fast-check";

const span = (low, high) => Array.from({ length: high - low + 1 }, (_, i) => low + i);
const DICE = [
  { header: "d6", formula: "1d6", totals: span(1, 6) },
  { header: "D20", formula: "1d20", totals: span(1, 20) },
  { header: "2d6", formula: "2d6", totals: span(2, 12) },
  { header: "3W6", formula: "3d6", totals: span(3, 18) },
  { header: "d%", formula: "1d100", totals: span(1, 100) },
  { header: "d66", formula: "1d6*10+1d6", totals: span(11, 66).filter((n) => /^.[1-6]$/.test(n)) },
];
const OUTCOMES = [
  ...["Wolves", "nothing", "A knight, asleep", "2d4 goblins", "3 ogres", "1,000 gold", "+1 sword"],
  ...[
    "Rare herbs",
    "Common",
    "Roll twice",
    "Salt; pepper",
    "Rain: heavy",
    "50% off",
    "狼の群れ",
    "Dice",
  ],
  ...[
    'A sign reading "Go"',
    "A toll of 5 silver for each leg",
    "The bridge is out again.",
    "Result",
  ],
];
const quoted = (text, separator) =>
  text.includes(separator) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
const LAYOUTS = [
  ...[" ", ". ", ") ", ": ", "\t", " ..... "].map(
    (gap) => (rows) => rows.map((row) => row.join(gap)),
  ),
  ...[",", ";"].map(
    (gap) => (rows) => rows.map((row) => row.map((cell) => quoted(cell, gap)).join(gap)),
  ),
  (rows) => rows.map((row) => `| ${row.join(" | ")} |`),
  (rows) => rows.map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`),
];

/** A table as someone might type it, and the rows that they meant. `spoil` changes those first. */
export function typedTables(spoil = (rows) => rows) {
  const cuts = fc.uniqueArray(fc.nat(98), { minLength: 5, maxLength: 12 });
  const texts = fc.array(fc.constantFrom(...OUTCOMES), { minLength: 13, maxLength: 13 });
  const style = [LAYOUTS, ["-", "–", " to "], ["\n", "\r\n", "\n\n"]].map((all) =>
    fc.constantFrom(...all),
  );
  return fc
    .tuple(fc.constantFrom(...DICE), cuts, texts, fc.boolean(), ...style)
    .map(([{ header, formula, totals }, places, outcomes, headed, layout, dash, lineEnd]) => {
      const starts = [...new Set([0, ...places.map((place) => place % totals.length)])].sort(
        (a, b) => a - b,
      );
      const rows = starts.map((start, i) => [
        totals[start],
        totals[(starts[i + 1] ?? totals.length) - 1],
        outcomes[i],
      ]);
      const cells = spoil(rows).map(([low, high, text]) => [
        low === high ? `${low}` : low + dash + high,
        text,
      ]);
      return {
        formula,
        rows,
        text: layout([...(headed ? [[header, "Event"]] : []), ...cells]).join(lineEnd),
      };
    })
    .filter(({ rows }) => rows.length > 3);
}
