import { answerOf } from "../../src/ui/calculator/answer.ts";
import { refusalIn } from "../../src/refusal.ts";
import { explain } from "../../src/ui/words.ts";

/** The view of the calculator's answer, or the `problem` that it shows instead. */
export function answered(state) {
  return answerOf(state).then(
    (answer) => answer[state.view === "compare" ? "comparison" : state.view],
    (error) => ({ problem: explain(refusalIn(error)) }),
  );
}
