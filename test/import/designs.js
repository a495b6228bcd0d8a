import fc from "fast-check";
import { curveOf } from "../../src/tables/design/curve.ts";
import { problemsOf } from "../../src/tables/draw/problems.ts";
import { blankDesign } from "../../src/tables/design/zones.ts";

const PIECES = [
  ...[
    "Wolf",
    "a",
    "Rare",
    "Common",
    "Roll",
    "Result",
    "Table: x",
    "Moods:",
    "Description: ",
    "狼",
    "🐪",
  ],
  ...[
    "1",
    "12",
    "3-5",
    "1,000",
    "2d6",
    "d66",
    "00",
    "5-Mar",
    "50%",
    "1/2",
    "11+",
    "sep=;",
    "—",
    "-",
  ],
  ...[
    ...`,;:|"'()[]{}<>*_\`\\=+@#&~.\t`,
    " ",
    " ",
    ", ",
    "- ",
    "**",
    "<br>",
    "&amp;",
    "</tr>",
    "<table><td>",
  ],
];

/** Trimmed and on one line, as the builder makes it, and otherwise as awkward as can be. */
export const awkward = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 })
  .map((pieces) => pieces.join("").trim() || "x");

const FORMULAS = ["2d6", "1d6", "3d6", "1d8+1d12", "1d100", "1d6*10+1d6", "1d66", "1d6-1d6"];
const ODD_FORMULAS = [
  "4dF",
  "4d6kh3",
  "1d1",
  "1d10-1",
  "10-1d6",
  "1d4*10",
  "2d10",
  "5",
  "3d6cs>=5",
];

const outcome = (table) =>
  fc.record(
    {
      text: awkward,
      description: fc
        .array(awkward, { minLength: 1, maxLength: 2 })
        .map((lines) => lines.join("\n")),
      moods: fc.array(awkward, { minLength: 1, maxLength: 3 }),
      ...(table && { table }),
    },
    { requiredKeys: ["text"] },
  );

function designs(anOutcome) {
  const content = fc.record(
    {
      name: fc.oneof(fc.constantFrom("", "", "Rare"), awkward),
      outcomes: fc.array(anOutcome, { minLength: 1, maxLength: 4 }),
      sharing: fc.constantFrom("byTotal", "equal", "together"),
    },
    { requiredKeys: ["name", "outcomes"] },
  );
  const standard = fc.array(content, { minLength: 5, maxLength: 5 }).map((contents) => ({
    formula: "2d6",
    zones: blankDesign().zones.map(({ name, ranges }, i) => ({ ...contents[i], name, ranges })),
  }));
  const custom = fc
    .tuple(
      fc.constantFrom(...FORMULAS, ...ODD_FORMULAS),
      fc.array(content, { minLength: 1, maxLength: 4 }),
      fc.array(fc.nat(3), { minLength: 1, maxLength: 6 }),
      fc.boolean(),
    )
    .map(([formula, contents, owners, beyond]) => {
      const curve = curveOf(formula);
      const ownerOf = (i) => owners[Math.floor((i * owners.length) / curve.totals.length)];
      const zones = contents.map((each, zone) => ({
        ...each,
        ranges: curve.rangesOf(
          curve.totals.filter((_, i) => ownerOf(i) % contents.length === zone),
        ),
      }));
      const past = curve.totals.at(-1) + 1;
      if (beyond) zones.push({ ...contents[0], ranges: [[past, past + 2]] });
      return { formula, zones: zones.filter(({ ranges }) => ranges.length > 0) };
    });
  return fc
    .tuple(fc.oneof(fc.constant(""), awkward), fc.oneof(standard, custom))
    .map(([name, design]) => ({ name, ...design }))
    .filter((design) => problemsOf(design).length === 0);
}

const plain = awkward.map((text) => ({ text }));

/** Sound designs of every kind: any zones, dice and sharing, with moods and carried tables. */
export const anyDesign = fc.oneof(
  designs(plain),
  designs(fc.oneof(plain, outcome())),
  designs(
    fc.oneof({ weight: 5, arbitrary: plain }, { weight: 1, arbitrary: outcome(designs(plain)) }),
  ),
);
