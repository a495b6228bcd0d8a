import { Refusal } from "../../refusal.ts";
import { readPoolQuestion } from "../../ui/calculator/question.ts";
import { assumedKindNotes, type PoolSetup } from "../../ui/calculator/pool/setup.ts";
import { host } from "../../ui/host.ts";
import { cardView } from "../../ui/pool/card-view.ts";
import { firstThrow, type Throw } from "../../ui/pool/rolled-pool.ts";
import { writePool, type RolledPool } from "../../ui/pool/stored-pool.ts";
import type { Die } from "../../year-zero/rules.ts";
import { postCard } from "../chat.ts";
import { userRollMode } from "../compat.ts";
import { defaultGame } from "../odds/default-game.ts";
import { render } from "../../ui/templates.ts";

export function rollTyped(text: string): Promise<ChatMessage> {
  const question = readPoolQuestion(text, defaultGame());
  if ("sideRoll" in question || question.damage || question.armour)
    throw new Refusal("onlyForOdds");
  for (const note of assumedKindNotes(question)) host().tell(note, "warning");
  return rollPool(question);
}

export async function rollPool(setup: PoolSetup): Promise<ChatMessage> {
  const mode = userRollMode();
  const { pool, roll } = await throwDice(firstThrow(setup), mode === "blind");
  const content = poolContent(pool);
  return postCard({ content, rolls: [roll], flags: { pool: writePool(pool) }, mode });
}

/** For a world with the module off. With it on, the card is drawn afresh from the flag. */
export function poolContent(pool: RolledPool): string {
  const card = `<div class="zo zo-pool-card">${render("pool/card", cardView(pool))}</div>`;
  // When an update adds a roll, Dice So Nice hides only this class until its dice have landed.
  return pool.pushes > 0 ? `<div class="dice-roll">${card}</div>` : card;
}

export async function throwDice(thrown: Throw, blind: boolean) {
  // Whoever enters their dice by hand would see a blind roll.
  const options = { allowInteractive: !blind };
  const roll = await new foundry.dice.Roll(formulaOf(thrown.dice)).evaluate(options);
  const faces = roll.dice.flatMap(({ results }) => results.map(({ result }) => result));
  return { roll, pool: thrown.land(faces) };
}

/** "4d6[base] + 1d8[artifact]", with the dice in their order. */
function formulaOf(dice: readonly Die[]): string {
  const runs: { die: Die; count: number }[] = [];
  for (const die of dice) {
    const run = runs.at(-1);
    if (run?.die.kind === die.kind && run.die.faces === die.faces) run.count++;
    else runs.push({ die, count: 1 });
  }
  return runs.map(({ die, count }) => `${count}d${die.faces}[${die.kind}]`).join(" + ");
}
