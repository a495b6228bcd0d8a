import { crc32, deflateRawSync } from "node:zlib";

const times = (count, make) => Array.from({ length: count }, make);
const table = (name, outcomes, more) => ({
  name,
  formula: "1d1",
  procedure: true,
  zones: [{ name: "", ranges: [[1, 1]], outcomes }],
  ...more,
});
const nested = (depth) => table("T", [{ text: "a", table: depth ? nested(depth - 1) : undefined }]);
const drawnOften = (text) => [table("T", [{ text: "{1000 x U}" }]), table("U", [{ text }])];

/** Tables that pack into a short link, and the limit that they pass at `size` and at a tenth of it. */
export const OVERSIZED = {
  "nested tables": { size: 300, code: "subTablesTooDeep", designs: (size) => [nested(size)] },
  "nested behind a switch": {
    size: 300,
    code: "subTablesTooDeep",
    designs: (size) => [
      table("T", [{ text: "a" }, { text: "b", when: ["night"], table: nested(size) }], {
        switches: [["day", "night"]],
      }),
    ],
  },
  "a chain of calls": {
    size: 300,
    code: "callsTooDeep",
    designs: (size) => times(size, (_, i) => table(`T${i}`, [{ text: `{T${i + 1}}` }])),
  },
  "a huge count": {
    size: 900_000_000,
    code: "tooManyDraws",
    designs: (size) => [table("T", [{ text: `{${size} x U}` }]), table("U", [{ text: "a" }])],
  },
  "a huge die": {
    size: 1e9,
    code: "formulaTooManyDice",
    designs: (size) => [table("T", [{ text: "a" }], { formula: `1d${size}` })],
  },
  ranges: {
    size: 110_000,
    code: "tooManyOutcomes",
    designs: (size) => [
      table("T", [], {
        zones: [{ name: "", ranges: times(size, () => [1, 1]), outcomes: [{ text: "a" }] }],
      }),
    ],
  },
  "undeclared tags": {
    size: 200_000,
    code: "undeclaredTag",
    designs: (size) => [table("T", [{ text: "a", when: times(size, () => "q") }])],
  },
  "dice in one outcome": {
    size: 100_000,
    code: "tooManyParts",
    designs: (size) => [table("T", [{ text: "1000d10 ".repeat(size) }])],
  },
  "many dice, drawn often": {
    size: 1000,
    code: "rollTooLarge",
    designs: (size) => drawnOften("100d6, ".repeat(size)),
  },
  "a long text, drawn often": {
    size: 900_000,
    code: "rollTooLarge",
    designs: (size) => drawnOften("a".repeat(size)),
  },
};

/** Our own `tableLink` would refuse to make it. */
export function linkOf(designs) {
  const json = JSON.stringify(designs.map((design) => ({ format: 2, design })));
  const data = deflateRawSync(json).toString("base64url");
  return `#table=1.${data.length + 8}.${data}${crc32(data).toString(16).padStart(8, "0")}`;
}
