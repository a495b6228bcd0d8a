import * as v from "valibot";
import type { Chance } from "../../dice/chance.ts";
import { Refusal } from "../../refusal.ts";
import { cached } from "../../tables/cached.ts";
import type { Design } from "../../tables/design/schema.ts";
import { resultText } from "../../tables/draw/draw.ts";
import { MODULE_ID } from "../../tables/native/flags.ts";
import { readModifier } from "../../tables/play/modifier.ts";
import {
  playRoll,
  rerollLine,
  savedSince,
  trialHost,
  withCard,
  type PlayedRoll,
  type PlayOptions,
} from "../../tables/play/play-roll.ts";
import { movesOnRoll } from "../../tables/programmes/index.ts";
import { host } from "../../ui/host.ts";
import { newQueue } from "../../ui/queue.ts";
import { renderCard, withNewLine } from "../../ui/table-card/card.ts";
import { explain } from "../../ui/words.ts";
import { postCard } from "../chat.ts";
import { applyRollMode } from "../compat.ts";
import { isTable, type Table } from "../tables/family.ts";
import { foundryDice, foundryEnricher, foundryRoller, type FoundryThrow } from "./dice.ts";
import { loadedWithId, tableOrNone } from "./directory.ts";
import { designText } from "./flags.ts";
import { worldPlay } from "./host.ts";
import { rollModeFor } from "./privacy.ts";
import { linesSchema, RECORD_FORMAT, recordOf, trials, type RollRecord } from "./record.ts";
import { mayRoll } from "./rights.ts";

/** What a macro gets back from a roll. */
export interface Played {
  readonly message: ChatMessage;
  /** Of the table's own dice, with the modifier. */
  readonly total: number;
  /** More than one where rows overlap. The chance is missing if the dice cannot be counted. */
  readonly results: readonly { readonly text: string; readonly chance?: Chance }[];
  /** The text of the hex that a flower's marker reached; `results` holds the direction. */
  readonly hex?: string;
}

/** More would bury the table in 3D dice. */
const MOST_ROLLS_ATTACHED = 20;

const queues = new Map<string, ReturnType<typeof newQueue>>();

/** Keeps a table's cards in order. A roll waits for the shared queue, so it cannot join that. */
function queueFor(uuid: string) {
  return cached(queues, uuid, newQueue);
}

/** Both arguments may come from a macro, and so be anything. */
export async function rollTable(given: unknown, givenOptions?: unknown): Promise<Played> {
  const options = asOptions(givenOptions);
  const table = typeof given === "string" ? await tableOrNone(given) : given;
  if (isTable(table)) return rollSaved(table, options);
  throw new Refusal("notATableToRoll", { table: typeof given === "string" ? given : typeof given });
}

export async function rollSaved(table: Table, options: PlayOptions = {}): Promise<Played> {
  if (!mayRoll(table)) throw new Refusal("mayNotRollTable");
  const { uuid } = table;
  return queueFor(uuid)(async () =>
    post(await playRoll(worldPlay, uuid, options, foundryRoller()), uuid),
  );
}

/** A trial roll of a design that no table holds as it is, which may call other `unsaved` ones. */
export async function rollDesign(design: Design, unsaved: readonly Design[] = []): Promise<Played> {
  const played = await playRoll(
    trialHost(worldPlay, [design, ...unsaved]),
    design.id,
    {},
    foundryRoller(),
  );
  const saved = () => loadedWithId(design.id)[0];
  const isSaved = savedSince(() => designText(saved()));
  trials.set(played.cause.roll, () =>
    isSaved() ? rollTable(saved()) : rollDesign(design, unsaved),
  );
  return post(played);
}

export function reroll(message: ChatMessage, line: string): Promise<void> {
  return queueFor(recordOf(message)?.table ?? "")(async () => {
    const record = recordOf(message);
    const lines = v.safeParse(linesSchema, record?.lines);
    if (!record?.table || record.undone || !lines.success) throw new Refusal("badRequest");
    const card = {
      table: record.table,
      cause: { roll: record.id, reroll: record.reroll },
      lines: lines.output,
    };
    const played = await rerollLine(worldPlay, card, line, foundryDice);
    await withCard(worldPlay, played, async () => {
      const mode: ChatMessage.CreateData = {};
      if (played.secret && message.whisper.length === 0) applyRollMode(mode, "gm");
      const moved = [...new Set([...(record.moved ?? []), ...played.moved])];
      const roll = { lines: JSON.stringify(played.lines), reroll: played.cause.reroll, moved };
      const updated = await message.update({
        content: await withNewLine(message.content, played, foundryEnricher),
        flags: { [MODULE_ID]: { roll } },
        ...(mode.whisper && { whisper: mode.whisper, rolls: message.rolls.slice(0, 1) }),
      });
      if (!updated) throw new Refusal("cardCancelled");
    });
  });
}

async function post(played: PlayedRoll<FoundryThrow>, table?: string): Promise<Played> {
  const { cause, options, rolls, lines, moved, showsMoves } = played;
  const mode = rollModeFor(played);
  const throws = rolls.flatMap(({ draws }) => draws.flatMap((drawn) => drawn.throws));
  const roll: RollRecord = {
    format: RECORD_FORMAT,
    id: cause.roll,
    table,
    options,
    ...(moved.length > 0 && { moved: [...moved] }),
    ...(table && lines.length > 0 && { lines: JSON.stringify(lines) }),
  };
  const message = await withCard(worldPlay, played, async () =>
    postCard({
      content: await renderCard(played, foundryEnricher),
      // Those who may not read a card see a placeholder for each roll, and could count them.
      rolls: throws
        .slice(0, mode === "public" ? MOST_ROLLS_ATTACHED : 1)
        .map(({ thrown }) => thrown.roll),
      flags: { roll },
      mode,
    }),
  );
  // Whoever rolls blind never sees the card's notice. It is given only where it does not depend on
  // what came up, as it does with a stock or a call.
  const { design, locked, replacement } = rolls[0].table;
  const alwaysMoves = replacement === false || (design !== undefined && movesOnRoll(design));
  if (!message.isContentVisible && locked && alwaysMoves) host().tell(explain(locked), "warning");
  const { results, advance } = rolls[0];
  return {
    message,
    total: rolls[0].throws[0].thrown.total,
    results: results.map((result) => ({ text: resultText(result), chance: result.chance })),
    hex: showsMoves ? advance?.text : undefined,
  };
}

/** The values themselves are checked where the dice are chosen. */
function asOptions(given: unknown): PlayOptions {
  if (given === undefined || given === null) return {};
  if (typeof given !== "object" || Array.isArray(given)) throw new Refusal("badRollOptions");
  const { modifier, tensionDie, ...others } = given as Record<string, number | null | undefined>;
  // A misspelt option would otherwise give a plain roll that passes for the one asked for.
  if (Object.keys(others).length > 0) throw new Refusal("badRollOptions");
  const typed: unknown = modifier;
  return {
    modifier: typeof typed === "string" ? readModifier(typed) : (modifier ?? undefined),
    tensionDie: tensionDie ?? undefined,
  };
}
