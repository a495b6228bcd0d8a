import * as v from "valibot";
import { Refusal } from "../../refusal.ts";
import { MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { pushThrow, type PushChoice } from "../../ui/pool/rolled-pool.ts";
import { readPool, writePool, type RolledPool } from "../../ui/pool/stored-pool.ts";
import { poolContent, throwDice } from "./roll.ts";

/**
 * Foundry has no conditional write, and there may be no GM to ask. But every browser gets a
 * message's updates in the server's order. So a push first adds its dice to the message as a claim
 * under a key of its own, and only the earliest claim is then put on the card.
 */

const claimSchema = v.object({ pool: v.string(), roll: v.string() });
type Claim = v.InferOutput<typeof claimSchema>;

const pushing = new Set<ChatMessage>();

export function poolOf(message: ChatMessage): RolledPool | null {
  return readPool(ownFlags(message.flags).pool);
}

/** `seen` is the pool as the user saw it when they chose to push. */
export async function pushPool(
  message: ChatMessage,
  seen: RolledPool,
  choice: PushChoice,
): Promise<void> {
  if (pushing.has(message)) return;
  pushing.add(message);
  try {
    requireUnpushed(message, seen);
    // A claim that is already there may be from a browser that closed before it could finish.
    const claim = firstClaim(message, seen) ?? (await makeClaim(message, seen, choice));
    await commit(message, seen, claim);
  } finally {
    pushing.delete(message);
  }
}

function requireUnpushed(message: ChatMessage, seen: RolledPool): void {
  if (poolOf(message)?.pushes !== seen.pushes) throw new Refusal("alreadyPushed");
}

const prefixOf = ({ pushes }: RolledPool) => `after${pushes}-`;

function firstClaim(message: ChatMessage, seen: RolledPool): Claim | undefined {
  const { claims } = ownFlags(message.flags);
  if (typeof claims !== "object" || claims === null) return undefined;
  return Object.entries(claims)
    .filter(([key]) => key.startsWith(prefixOf(seen)))
    .map(([, claim]): unknown => claim)
    .find((claim) => v.is(claimSchema, claim));
}

async function makeClaim(message: ChatMessage, seen: RolledPool, choice: PushChoice) {
  const { pool, roll } = await throwDice(pushThrow(seen, choice), message.blind);
  const claim = { pool: writePool(pool), roll: JSON.stringify(roll) };
  const claims = { [prefixOf(seen) + foundry.utils.randomID()]: claim };
  await message.update({ flags: { [MODULE_ID]: { claims } } });
  requireUnpushed(message, seen);
  const first = firstClaim(message, seen);
  if (!first) throw new Refusal("cardCancelled");
  if (first.roll !== claim.roll || first.pool !== claim.pool) throw new Refusal("alreadyPushed");
  return claim;
}

/** Two browsers that commit one claim write the same data. The card keeps its author and its mode. */
async function commit(message: ChatMessage, seen: RolledPool, claim: Claim): Promise<void> {
  const pool = readPool(claim.pool);
  if (!pool) throw new Refusal("alreadyPushed");
  if (poolOf(message)?.pushes !== seen.pushes) return;
  // Whoever may not see a card gets one placeholder for each roll, and could count the pushes.
  const hidden = message.blind || message.whisper.length > 0;
  await message.update({
    content: poolContent(pool),
    ...(!hidden && { rolls: [...message.toObject().rolls, claim.roll] }),
    flags: { [MODULE_ID]: { pool: claim.pool, claims: null } },
  });
}
