import type { GameId } from "../../../year-zero/rules.ts";
import { poolWork } from "../../../year-zero/work.ts";
import { gameName } from "../../games.ts";
import { chanceView } from "../../numbers.ts";
import { render } from "../../templates.ts";
import { say } from "../../words.ts";
import { oddsOfSetup, optionsOfSetup } from "./odds.ts";
import { readOpponent, readPoolText } from "./text.ts";
import { poolSummary } from "./view.ts";
import { setupInWords, type PoolSetup } from "./setup.ts";
import { readSideRoll, sideRollView, type SideRollQuestion } from "./side-rolls.ts";

/** What `/odds` can be asked about a Year Zero game. */
export type PoolQuestion = PoolSetup | SideRollQuestion;

export function readPoolQuestion(text: string, worldGame: GameId | null): PoolQuestion {
  return readSideRoll(text, worldGame) ?? readPoolText(text, worldGame);
}

/** A journal waits for its lines, so none may take much more than half a second. */
const MOST_WORK_IN_LINE = 1.2e7;

export function isTooLongInLine(question: PoolQuestion): boolean {
  return !("sideRoll" in question) && poolWork(optionsOfSetup(question).pushed) > MOST_WORK_IN_LINE;
}

/** The HTML of a chat card. */
export function poolCard(question: PoolQuestion): string {
  if ("sideRoll" in question) return render("calculator/side-roll-card", sideRollView(question));
  const about = { game: gameName(question.game), pool: contestInWords(question) };
  return render("calculator/pool-card", { ...about, ...poolSummary(question) });
}

/** The context of `calculator/in-line`. */
export function poolInLine(question: PoolQuestion, label?: string): object {
  if ("sideRoll" in question) {
    const {
      title,
      rows: [first],
    } = sideRollView(question);
    return {
      label: label ?? say("Calculator.SideRoll.InLine", { title, figure: first?.label }),
      chance: first?.chance,
    };
  }
  const { plain, pushed } = oddsOfSetup(question);
  return {
    label: label ?? contestInWords(question),
    chance: chanceView(plain.success),
    pushed: chanceView(pushed.success),
  };
}

function contestInWords(setup: PoolSetup): string {
  const ours = setupInWords(setup);
  const opponent = readOpponent(setup.against, setup.game);
  return opponent ? say("Calculator.Pool.Contest", { ours, theirs: setupInWords(opponent) }) : ours;
}
