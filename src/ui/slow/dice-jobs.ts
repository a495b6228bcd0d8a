import { countTotals, QUICK, type Request } from "../../dice/distribution.ts";
import { isLengthyFormula } from "../calculator/check/lengthy.ts";

export const DICE_JOBS = {
  countTotals: {
    run: countTotals,
    isQuick: ({ formula, covering }: Request) => !isLengthyFormula(formula, QUICK, covering),
  },
};
