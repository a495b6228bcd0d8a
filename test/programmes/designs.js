import { readFileSync } from "node:fs";

/** The worked cases of one API function. */
export function cases(call) {
  const file = new URL("../data/odds/programmed.json", import.meta.url);
  return JSON.parse(readFileSync(file, "utf8")).filter((each) => each.call === call);
}

/** A design with a row for each `[low, high, outcome]`. */
export function rowsOn(formula, rows, options = {}) {
  const zones = rows.map(([low, high, outcome]) => ({
    name: "",
    ranges: [[low, high]],
    outcomes: [{ text: `${low}`, ...outcome }],
  }));
  return { name: "Test", formula, zones, ...options };
}

export function outcomeOn(design, total) {
  const holds = ({ ranges }) => ranges.some(([low, high]) => low <= total && total <= high);
  return design.zones.find(holds).outcomes[0];
}

/** Seeded dice, by the minimal standard generator. */
export function seededDice(seed) {
  return (faces) => {
    seed = (seed * 48271) % 2147483647;
    return 1 + Math.floor((seed / 2147483647) * faces);
  };
}

export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error.name === "Refusal") return error;
    throw error;
  }
  throw new Error("Nothing was refused.");
}
