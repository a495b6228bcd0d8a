import { Refusal } from "../refusal.ts";
import { shown } from "../year-zero/games.ts";
import { alienrpg } from "./alienrpg.ts";
import { bladeRunner } from "./blade-runner.ts";
import { coriolisTgd } from "./coriolis-tgd.ts";
import { forbiddenLands } from "./forbidden-lands.ts";
import { foreignSystem, type Reader } from "./foreign.ts";
import { mutantYearZero } from "./mutant-year-zero.ts";
import type { GameSystem, Reading, Settings } from "./system.ts";
import { t2k4e } from "./t2k4e.ts";
import { tftloop } from "./tftloop.ts";
import { vaesen } from "./vaesen.ts";
import { yzecoriolis } from "./yzecoriolis.ts";

export type { Reader, Reading };

const systems = new Map<string, GameSystem>([
  ["alienrpg", alienrpg],
  ["blade-runner", bladeRunner],
  ["coriolis-tgd", coriolisTgd],
  ["forbidden-lands", forbiddenLands],
  ["mutant-year-zero", mutantYearZero],
  ["t2k4e", t2k4e],
  ["tftloop", tftloop],
  ["vaesen", vaesen],
  ["yzecoriolis", yzecoriolis],
]);

export function systemOf(systemId: string): GameSystem | undefined {
  return systems.get(systemId);
}

/**
 * The dice of a skill roll, from a chat message's source data and its system's world settings.
 * `null` for anything else, and when a registered reader throws or answers nonsense.
 */
export function readRoll(
  systemId: string,
  messageData: unknown,
  settings?: Settings | null,
): Reading | null {
  const system = systemOf(checkId(systemId));
  try {
    const card = system?.read(messageData, settings ?? {});
    if (!card) return null;
    const { game, dice, need, pushes, pushable } = card.roll;
    return { game, dice, need, pushes, pushable };
  } catch {
    return null;
  }
}

/** Takes the place of any reader that the system has so far. */
export function registerReader(systemId: string, reader: Reader): void {
  const id = checkId(systemId);
  if (typeof reader !== "function") {
    throw new Refusal("readerNotFunction", { value: shown(reader) });
  }
  systems.set(id, foreignSystem(reader));
}

function checkId(systemId: unknown): string {
  if (typeof systemId === "string" && systemId !== "") return systemId;
  throw new Refusal("readerSystemId", { value: shown(systemId) });
}
