import { attempt, Refusal } from "../../refusal.ts";
import { requireInRange } from "../fields.ts";
import type { ChanceView } from "../numbers.ts";
import type { Watch } from "../slow/client.ts";
import { explain, say } from "../words.ts";
import { countCheck } from "./check/totals.ts";
import { checkView, scoresView } from "./check/view.ts";
import { compareView } from "./compare/view.ts";
import { wantedStepper } from "./forms.ts";
import { countPool, poolView } from "./pool/view.ts";
import { referenceView } from "./reference/tables.ts";
import type { CalculatorState } from "./state.ts";

export type Answer = Awaited<ReturnType<typeof answerOf>>;

/** The answer to the form that is shown. Its `summary` is read out to whoever cannot see it. */
export async function answerOf(state: CalculatorState, watch?: Watch) {
  if (state.view === "pool") {
    const pool = poolView(await countPool(state.pool, watch));
    return { pool, summary: pool.summary, isPostable: true };
  }
  if (state.view === "compare") {
    const comparison = await compareView(state.comparison, watch);
    return { comparison, summary: headlineInWords(comparison.headline), isPostable: true };
  }
  if (state.view === "reference" || state.view === "ranks") {
    const reference = await referenceView(state, watch);
    return { reference, summary: reference.title };
  }
  return state.check.trim() ? checkAnswer(state, watch) : { summary: "" };
}

async function checkAnswer(state: CalculatorState, watch?: Watch) {
  const counted = await countCheck(state.check, watch);
  const check = checkView(counted);
  const percent = state.wantedPercent;
  const scores = attempt(() => {
    requireInRange(wantedStepper(state));
    const question = say("Calculator.Check.Scores", { percent });
    return check.bands.length === 0 && { question, offers: scoresView(counted, percent) };
  });
  const bands = check.bands.map(({ name, chance }) => `${name}: ${chance.percent}.`).join(" ");
  const withoutTarget = say(`Calculator.Check.${check.meant ? "Touching" : "NoTarget"}`);
  return {
    check: { ...check, scores: scores instanceof Refusal ? { problem: explain(scores) } : scores },
    summary: headlineInWords(check.headline) || bands || withoutTarget,
    isPostable: !check.meant,
  };
}

function headlineInWords(headline?: { chance: ChanceView; text: string } | null): string {
  return headline ? `${headline.chance.percent} ${headline.text}` : "";
}
