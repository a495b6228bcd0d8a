import { forFoundry, spellFormula } from "../../dice/spelling.ts";
import type { Dice, Thrown } from "../../dice/throw.ts";
import { attempt, Refusal } from "../../refusal.ts";
import type { Roller } from "../../tables/play/play-roll.ts";
import { pauseIfBusy } from "../../ui/slow/pause.ts";
import type { Enricher } from "../../ui/table-card/record.ts";
import { currentSender } from "../chat.ts";
import { withReferences } from "../odds/references.ts";
import { observedBy } from "./privacy.ts";

export interface FoundryThrow extends Thrown {
  readonly roll: Roll;
}

const foundryDice: Dice<FoundryThrow> = async (formula, { modifier, again }) => {
  // One roll may make a thousand draws, and a large table that is nearly empty takes more throws.
  await pauseIfBusy();
  // Foundry's sources disagree on what a modifier without its number means.
  const spelt = attempt(() => forFoundry(spellFormula(formula)));
  const withoutModifier = spelt instanceof Refusal ? formula : spelt;
  return throwOf(await evaluate(withModifier(withoutModifier, modifier), !again));
};

export function throwOf(roll: Roll): FoundryThrow {
  const dice = roll.dice.flatMap(({ faces, results }) =>
    results.map(({ result, active }) => ({
      faces: faces ?? 0,
      face: result,
      counts: active !== false,
    })),
  );
  return { roll, total: roll.total ?? 0, dice };
}

/** The selected actor is that of the token that is controlled, or else the user's character. */
export function foundryRoller(): Roller<FoundryThrow> &
  Enricher &
  ReturnType<typeof currentSender> {
  const sender = currentSender();
  const actor = ChatMessage.getSpeakerActor(sender.speaker);
  return {
    dice: foundryDice,
    ...sender,
    mayObserve: observedBy(game.user),
    lookUp: actor ? (reference) => withReferences(reference, () => actor.getRollData()) : undefined,
    async enrich(html) {
      await pauseIfBusy();
      return foundry.applications.ux.TextEditor.implementation.enrichHTML(html, { secrets: false });
    },
    clean: foundry.utils.cleanHTML,
    shows: () => true,
  };
}

/** In the roll itself, so that whatever reads the attached roll sees the card's total. */
function withModifier(formula: string, modifier: number): string {
  return modifier === 0 ? formula : `${formula} ${modifier < 0 ? "-" : "+"} ${Math.abs(modifier)}`;
}

export async function evaluate(formula: string, allowInteractive = false): Promise<Roll> {
  try {
    // Not `Roll.create`, which gives a game system's own class.
    return await new foundry.dice.Roll(formula).evaluate({ allowInteractive });
  } catch (error) {
    const message = error instanceof Error ? error.message : error;
    throw new Refusal("unrollableFormula", { formula, message });
  }
}
