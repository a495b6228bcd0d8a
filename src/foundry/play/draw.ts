import { Refusal } from "../../refusal.ts";
import { endingsOf, isLayout, type Ending, type Layout } from "../../tables/draw/layout.ts";
import { inSituation } from "../../tables/draw/rollable.ts";
import type { CardDraw } from "../../tables/play/card.ts";
import type { PlayHost } from "../../tables/play/play-host.ts";
import { MOST_TIMES } from "../../tables/play/play-roll.ts";
import { host } from "../../ui/host.ts";
import { countCurves } from "../../ui/slow/curves.ts";
import { rollCard } from "../../ui/table-card/record.ts";
import { explain } from "../../ui/words.ts";
import { userRollMode } from "../compat.ts";
import type { Table } from "../tables/family.ts";
import { evaluate, foundryRoller, throwOf } from "./dice.ts";
import { covers, outcomeIdsOf, rangeOf, resultsOf } from "./draw-results.ts";
import { worldPlay } from "./host.ts";
import { mayRoll } from "./privacy.ts";
import { inTurn, postRoll } from "./roller.ts";

export interface DrawOptions extends RollTable.DrawOptions {
  /** v14's name for `rollMode`. */
  messageMode?: string;
  /** For `drawMany`. */
  number?: number;
  /** For `roll`, which posts nothing and moves nothing. */
  isPreview?: boolean;
}

/** What is settled of a roll before it is made. */
interface Script {
  /** Thrown in place of the table's own dice. */
  readonly formula?: string;
  /** In order: each formula with its throw, then each text with its inline rolls made. */
  readonly answers: [question: string, answer: unknown][];
}

/** For the Roll and the results of a preview, how a draw comes to the very same. */
const scripts = new WeakMap<object, Script>();

/** Foundry's `roll`, `draw` and `drawMany` on one of our tables. */
export async function drawOurs(table: Table, options: DrawOptions): Promise<RollTable.Draw> {
  const { results = [], number = 1 } = options;
  const { Roll, terms } = foundry.dice;
  // Foundry's own sidebar has been known to pass `true`.
  const roll = options.roll instanceof Roll ? options.roll : undefined;
  const draws: RollTable.Draw[] = [];
  try {
    if (roll) await countCurves([roll.formula]);
    // One preview may have given several of the results.
    for (const given of new Set(results.map((row) => scripts.get(row) ?? row))) {
      const script = "answers" in given ? given : await scriptForRow(table, given, roll);
      draws.push(...(await play(table, script, 1, options)));
    }
    let script = scriptForRoll(roll);
    while (results.length === 0 && draws.length < number) {
      const times = Math.min(number - draws.length, MOST_TIMES);
      draws.push(...(await play(table, script, times, options)));
      script = { ...script, answers: [] };
    }
  } catch (error) {
    // Foundry's buttons show no error, and its own draw only warns when nothing is left.
    const isSpent = ["noOutcomeLeft", "allRowsDrawn", "askTheGm"].includes((error as Refusal).code);
    host().tell(explain(error), isSpent ? "warning" : "error");
    if (!isSpent) throw error;
  }
  const rolls = draws.map((draw) => draw.roll);
  const [first = new Roll(table.formula ?? "")] = rolls;
  const isPool = "number" in options && rolls.length > 0;
  return {
    roll: isPool ? (Roll.fromTerms([terms.PoolTerm.fromRolls(rolls)]) as Roll) : first,
    results: draws.flatMap((draw) => draw.results),
  };
}

function play(table: Table, script: Script, times: number, options: DrawOptions) {
  const { isPreview, displayChat = !isPreview, rollMode, messageMode = rollMode } = options;
  const { uuid } = table;
  const { formula, answers } = script;
  let asked = 0;
  // If the table has moved on and asks for something else, the rest of the script is dropped.
  const answer = async <Answer>(question: string, afresh: () => Promise<Answer>) => {
    if (answers[asked]?.[0] !== question)
      answers.splice(asked, Infinity, [question, await afresh()]);
    return answers[asked++]?.[1] as Answer;
  };
  const own = foundryRoller();
  const roller: typeof own = {
    ...own,
    mode: userRollMode(messageMode),
    dice: (thrown, how) => answer(thrown, () => own.dice(thrown, how)),
    enrich: (html) => answer(html, () => own.enrich(html)),
  };
  const playHost: PlayHost = {
    ...worldPlay,
    async load(reference, near) {
      // A retry after a conflict loads the tables anew, and starts the script over.
      asked = 0;
      const loaded = await worldPlay.load(reference, near);
      // A game system may draw for a player from a table that they cannot see.
      if (!loaded || mayRoll(table)) return loaded;
      return { ...loaded, locked: new Refusal("noAccessStaysPut") };
    },
    send: async (request) => isPreview ?? worldPlay.send(request),
  };
  const how = { times, formula, noCard: !displayChat, orFewer: true };
  return inTurn(uuid, () =>
    rollCard(playHost, uuid, how, roller, async (card, played) => {
      if (displayChat) await postRoll(card, played, own, { times }, uuid);
      return played.rolls.map((rolled, i) => {
        const { roll } = rolled.throws[0].thrown;
        const results = resultsOf(table, rolled, card.draws[i] as CardDraw, played.mode);
        if (isPreview) for (const key of [roll, ...results]) scripts.set(key, script);
        return { roll, results };
      });
    }),
  );
}

/** A Roll that has been evaluated is the first throw. Any later one is of its formula too. */
function scriptForRoll(roll?: Roll): Script {
  if (!roll) return { answers: [] };
  const { formula, evaluated } = roll.toJSON();
  return scripts.get(roll) ?? { formula, answers: evaluated ? [[formula, throwOf(roll)]] : [] };
}

/** The throws that lead to a row's outcome, wherever stock and switches have put it by now. */
async function scriptForRow(table: Table, row: TableResult, roll?: Roll): Promise<Script> {
  const total = roll?.total ?? NaN;
  const wanted = covers(rangeOf(row), total) ? total : rangeOf(row)[0];
  const ids = outcomeIdsOf(row);
  const isWanted = ({ outcomes }: Ending) => outcomes.some(({ id }) => ids.includes(id));
  const loaded = await worldPlay.load({ uuid: table.uuid });
  const route: [formula: string, total: number][] = [];
  if (loaded?.design && ids[0]) {
    let next: Layout | Ending = inSituation(loaded, { ...loaded.state, when: worldPlay.when() });
    do {
      const rows: Layout["rows"] = next.rows.filter(
        (each) => !each.drawn && endingsOf(each.next).some(isWanted),
      );
      const same = rows.find(({ range }) => covers(range, wanted));
      const found = same ?? rows[0];
      if (!found) throw new Refusal("rowOutOfPlay", { table: table.name });
      route.push([next.formula, same ? wanted : found.range[0]]);
      next = found.next;
    } while (isLayout(next) && !endingsOf(next).every(isWanted));
  }
  const first = route.shift()?.[1] ?? wanted;
  const { formula, answers } = scriptForRoll(first === total ? roll : await evaluate(`${first}`));
  const script = { formula, answers: answers.slice(0, 1) };
  for (const [dice, each] of route) script.answers.push([dice, throwOf(await evaluate(`${each}`))]);
  return script;
}
