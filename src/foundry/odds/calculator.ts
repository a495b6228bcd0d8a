import { calculatorPanel } from "../../ui/calculator/panel.ts";
import { newCalculatorState, type CalculatorState } from "../../ui/calculator/state.ts";
import { say } from "../../ui/words.ts";
import { saveJournal } from "../journal.ts";
import { rollPool } from "../pool/roll.ts";
import { hasOwnRoller } from "../readout/world-game.ts";
import { openPanel } from "../window.ts";
import { postQuestion } from "./answer.ts";
import { withReferences } from "./references.ts";
import { defaultGame } from "./settings.ts";

/** Outlives the window, so that a player finds their pool as they left it. */
let state: CalculatorState | undefined;

export async function openCalculator(): Promise<void> {
  const worldGame = defaultGame();
  if (state?.worldGame !== worldGame) state = newCalculatorState(worldGame);
  const panel = calculatorPanel(state, {
    post: postQuestion,
    fillReferences: withReferences,
    ...(!hasOwnRoller() && { roll: rollPool }),
    ...(JournalEntry.canUserCreate(game.user) && { saveJournal }),
  });
  await openPanel(panel, {
    key: "calculator",
    className: "zo-calculator",
    title: say("Calculator.Title"),
    icon: "fa-solid fa-percent",
    width: 720,
    height: Math.min(720, window.innerHeight),
  });
}
