import { forFoundry } from "../../../dice/spelling.ts";
import { expectSame, rolled, type Beliefs } from "../belief.ts";

/** A d1 always shows 1, so each of these formulas has one total. */
export const MODIFIERS = {
  "3d1kh2": 2,
  "3d1dl1": 2,
  "4d1cs>=1": 4,
  "2d1min3": 6,
  "2d1xo=1": 4,
  "3d1x2=1": 5,
  "3d1df=1": -3,
};
export const ARITHMETIC = {
  "(1d1 + 2) * 3": 9,
  "floor(5d1 / 2)": 2,
  "round(5d1 / 2)": 3,
  "round((1d1 - 6) / 2)": -2,
};
export const SPLIT = { [forFoundry("1000d1%7")]: 6 };

async function expectTotals(totals: Record<string, number>): Promise<void> {
  for (const [formula, expected] of Object.entries(totals)) {
    const { total } = await rolled(formula);
    expectSame([formula, total], [formula, expected]);
  }
}

export const DICE: Beliefs = {
  diceModifiers: () => expectTotals(MODIFIERS),
  diceArithmetic: () => expectTotals(ARITHMETIC),
  splitFormula: () => expectTotals(SPLIT),
  async worker() {
    const address = URL.createObjectURL(new Blob(["postMessage(1)"], { type: "text/javascript" }));
    const worker = new Worker(address);
    const { type } = await new Promise<Event>((end) => (worker.onmessage = worker.onerror = end));
    worker.terminate();
    URL.revokeObjectURL(address);
    expectSame(type, "message");
  },
};
