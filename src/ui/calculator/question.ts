import { withoutTarget } from "../../dice/check.ts";
import { splitComment, withoutFlavour } from "../../dice/scanner.ts";
import { Refusal } from "../../refusal.ts";
import type { GameId } from "../../year-zero/rules.ts";
import { poolWork } from "../../year-zero/work.ts";
import { chanceView } from "../numbers.ts";
import { count } from "../slow/count.ts";
import { say } from "../words.ts";
import { conditionInWords, withSigns } from "./check/bands.ts";
import { takePreset } from "./check/preset-text.ts";
import { readCheckText } from "./check/text.ts";
import { countCheck, coveringOf } from "./check/totals.ts";
import { checkView, withoutBrackets } from "./check/view.ts";
import { compareWord, readComparison, type ComparedRolls } from "./compare/text.ts";
import { compareView, formulasOf } from "./compare/view.ts";
import type { PoolSetup } from "./pool/setup.ts";
import { readSideRoll, sideRollView, type SideRollQuestion } from "./pool/side-rolls.ts";
import { isPoolText, readPoolText } from "./pool/text.ts";
import { countPool, poolCardView, poolsOf } from "./pool/view.ts";

declare module "../templates.ts" {
  interface Views {
    "calculator/card": Awaited<ReturnType<typeof cardView>> & { label?: string };
    "calculator/in-line": Awaited<ReturnType<typeof inLineView>> | { problem: string };
  }
}

/** What follows `/odds`: a Year Zero roll, rolls to compare, or the text of a check. */
export type Question = PoolSetup | SideRollQuestion | ComparedRolls | string;

const LONGEST_TEXT = 1000;
const LONGEST_LABEL = 200;
/** A journal waits for its lines, so no pool may take much more than half a second. */
const MOST_POOL_WORK_IN_LINE = 1.2e7;
/** Dice, a colon and a band, whose name may be any word: "2d6: 6- a miss". */
const BANDS = /[dwt][\d%f][^:]*:\s*(?:[<>=≤≥]|[+-]?\d+\s*(?:[-+,]|\.\.|$))/i;

export function readQuestion(text: string, worldGame: GameId | null): Question {
  if (text.length > LONGEST_TEXT) throw new Refusal("oddsTooLong", { limit: LONGEST_TEXT });
  const [asked] = splitComment(text);
  if (takePreset(asked)) return text;
  const bare = withoutFlavour(asked);
  // The names of bands are the user's own, and must not be taken for a game or a kind of dice.
  const isPool = isPoolText(
    BANDS.test(withSigns(bare)) ? asked.slice(0, bare.indexOf(":")) : text,
    worldGame,
  );
  return isPool && !compareWord().test(text)
    ? readPoolQuestion(text, worldGame)
    : (readComparison(text) ?? text);
}

export function readPoolQuestion(text: string, worldGame: GameId | null) {
  return readSideRoll(text, worldGame) ?? readPoolText(text, worldGame);
}

/** What follows a `#`. */
export function labelIn(text: string): string | undefined {
  return splitComment(text)[1].slice(0, LONGEST_LABEL) || undefined;
}

/** The answer as a chat card. */
export async function cardView(question: Question) {
  if (typeof question === "string") {
    const counted = await countCheck(question);
    const check = checkView(counted);
    if (check.meant) throw withoutTarget(counted.formula);
    const asked = counted.game && withoutBrackets(splitComment(question)[0].trim());
    return { check: { ...check, asked } };
  }
  if ("rolls" in question) return { comparison: await compareView(question) };
  if ("sideRoll" in question) return { pool: sideRollView(question) };
  return { pool: poolCardView(await countPool(question)) };
}

/** The answer as it stands in a line of text. */
export async function inLineView(question: Question) {
  if (await isLengthy(question)) throw new Refusal("oddsLengthyInLine");
  if (typeof question === "string") return checkInLine(question);
  if ("rolls" in question) {
    const { headline } = await compareView(question);
    if (!headline) throw new Refusal("compareWithoutDuel");
    return { label: headline.label, chance: headline.chance };
  }
  if ("sideRoll" in question) {
    const { title, rows } = sideRollView(question);
    const label = say("Calculator.SideRoll.InLine", { title, figure: rows[0]?.label });
    return { label, chance: rows[0]?.chance };
  }
  const { title, odds } = await countPool(question);
  const [chance, pushed] = odds.map(({ success }) => chanceView(success));
  return { label: title, chance, pushed };
}

async function checkInLine(text: string) {
  const check = await countCheck(text);
  const { condition, game } = check;
  const { formula, headline, bands } = checkView(check);
  if (!condition && bands.length === 0) throw withoutTarget(check.formula);
  const usual = condition
    ? say("Odds.InLine", { formula, target: conditionInWords(condition) })
    : formula;
  return { label: game ?? usual, chance: headline?.chance, bands: game ? [] : bands };
}

export async function isLengthy(question: Question): Promise<boolean> {
  if (typeof question === "string") {
    const check = readCheckText(question);
    const { formula } = check;
    return count("isLengthyInLine", [{ formula }, { formula, covering: coveringOf(check) }]);
  }
  if ("rolls" in question) return count("isLengthyInLine", formulasOf(question));
  return !("sideRoll" in question) && poolWork(poolsOf(question)[1]) > MOST_POOL_WORK_IN_LINE;
}
