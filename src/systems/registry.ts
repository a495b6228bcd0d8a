import type { Chance } from "../dice/chance.ts";
import { Refusal } from "../refusal.ts";
import { quoted } from "../year-zero/games.ts";
import { alienrpg } from "./built-in/alienrpg.ts";
import { bladeRunner } from "./built-in/blade-runner.ts";
import { coriolisTgd } from "./built-in/coriolis-tgd.ts";
import { dnd5e } from "./built-in/dnd5e.ts";
import { dragonbane } from "./built-in/dragonbane.ts";
import { electricState } from "./built-in/electric-state.ts";
import { forbiddenLands } from "./built-in/forbidden-lands.ts";
import { mutantYearZero } from "./built-in/mutant-year-zero.ts";
import { pathfinder } from "./built-in/pf2e.ts";
import {
  guarded,
  toCheckCard,
  toRollCard,
  type CheckAnswer,
  type Reader,
} from "./custom-readers.ts";
import type { GameSystem, PoolRoll, Settings } from "./system.ts";
import { t2k4e } from "./built-in/t2k4e.ts";
import { talesOfTheOldWest } from "./built-in/talesoftheoldwest.ts";
import { tftloop } from "./built-in/tftloop.ts";
import { twdu } from "./built-in/twdu.ts";
import { vaesen } from "./built-in/vaesen.ts";
import { yzecoriolis } from "./built-in/yzecoriolis.ts";

const systems = new Map<string, GameSystem>([
  ["alienrpg", alienrpg],
  ["blade-runner", bladeRunner],
  ["coriolis-tgd", coriolisTgd],
  ["dnd5e", dnd5e],
  ["dragonbane", dragonbane],
  ["electric-state", electricState],
  ["forbidden-lands", forbiddenLands],
  ["mutant-year-zero", mutantYearZero],
  ["pf2e", pathfinder("pf2e")],
  ["sf2e", pathfinder("sf2e")],
  ["t2k4e", t2k4e],
  ["talesoftheoldwest", talesOfTheOldWest],
  ["tftloop", tftloop],
  ["twdu", twdu],
  ["vaesen", vaesen],
  ["yzecoriolis", yzecoriolis],
]);

export function systemOf(systemId: unknown): GameSystem | undefined {
  if (typeof systemId === "string" && systemId !== "") return systems.get(systemId);
  throw new Refusal("readerSystemId", { value: quoted(systemId) });
}

/**
 * The dice of a skill roll, from a chat message's source data and its system's world settings.
 * `null` for anything else, and when a registered reader throws or answers nonsense.
 */
export function readRoll(
  systemId: string,
  messageData: unknown,
  settings?: Settings | null,
): PoolRoll | null {
  const system = systemOf(systemId);
  try {
    const card = system?.readRoll?.(messageData, settings ?? {});
    if (!card) return null;
    const { game, dice, need, pushes, pushable } = card.roll;
    return { game, dice, need, pushes, pushable };
  } catch {
    return null;
  }
}

/**
 * The chance of success that a system's own check had, and that of its push if it offers one.
 * `null` if it is no check or its target is unknown. It does not ask who may see the target.
 */
export function readCheck(
  systemId: string,
  messageData: unknown,
): { chance: Chance; pushable: boolean; pushChance?: Chance } | null {
  const system = systemOf(systemId);
  try {
    const odds = system?.readCheck?.(messageData, {})?.odds;
    if (!odds) return null;
    const { success: chance, pushable = false } = odds;
    return { chance, pushable, ...(pushable && { pushChance: chance }) };
  } catch {
    return null;
  }
}

/** Takes the place of any reader of Year Zero rolls that the system has so far. */
export function registerReader(systemId: string, reader: Reader<PoolRoll>): void {
  const known = systemOf(systemId);
  systems.set(systemId, { ...known, readsAnyMessage: true, readRoll: guarded(reader, toRollCard) });
}

/** Takes the place of any reader of checks that the system has so far. */
export function registerCheckReader(systemId: string, reader: Reader<CheckAnswer>): void {
  const known = systemOf(systemId);
  const readCheck = guarded(reader, toCheckCard);
  systems.set(systemId, { ...known, readsAnyMessage: true, readCheck });
}
