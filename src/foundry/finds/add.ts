import * as v from "valibot";
import { Refusal, refusing } from "../../refusal.ts";
import { parse } from "../../systems/message.ts";
import { systemOf } from "../../systems/registry.ts";
import { inOurFlags, MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { viewedLevel } from "../compat.ts";
import { withLock } from "../tables/lock.ts";
import { tokensFor } from "./tokens.ts";

// Adding a card's find to the game, and taking it back. Both run under the lock, so that two GMs
// take turns, and in the browser of the GM who asked, whose view, selection and permissions count.

const MOST_DOCUMENTS = 100;
const LARGEST_QUANTITY = 1_000_000;

/** It has a flag of its own, so it outlasts a reroll or an Undo of the roll. */
const addedSchema = v.object({
  uuid: v.string(),
  name: v.string(),
  count: v.number(),
  /** The UUID of the scene or the actor that got it. */
  holder: v.string(),
  ids: v.array(v.string()),
});
export type Added = v.InferOutput<typeof addedSchema>;

export function addedBy(message: ChatMessage): Added[] {
  return parse(v.array(addedSchema), ownFlags(message.flags).added) ?? [];
}

async function record(message: ChatMessage, added: Added[]): Promise<void> {
  const updated = await message.update({ flags: inOurFlags({ added }) });
  if (!updated) throw new Refusal("findCancelled");
}

/** A card's author can write any ids into it, but cannot put this on somebody else's document. */
const markOf = ({ id }: ChatMessage, uuid: string) => [id, uuid].join();

/** What is left of the tokens or items that were made. A copy has the mark too, but another id. */
async function stillThere(message: ChatMessage, { uuid, holder, ids }: Added) {
  const parent = await documentAt(holder);
  const all = parent instanceof Scene ? parent.tokens : parent instanceof Actor ? parent.items : [];
  return [...all].filter(
    ({ id, flags }) => ids.includes(id ?? "") && ownFlags(flags).find === markOf(message, uuid),
  ) as TokenDocument.Stored[];
}

export function documentAt(uuid: string) {
  return fromUuid(uuid).catch(() => null) as Promise<Actor | Item | Scene | null>;
}

/** Places an actor's tokens on a scene, or gives an item to an actor: all of it or nothing. */
export function add(message: ChatMessage, uuid: string, count: number, holder: Scene | Actor) {
  return withLock(async () => {
    const before = addedBy(message);
    if (before.some((each) => each.uuid === uuid)) throw new Refusal("findAdded");
    const source = await documentAt(uuid);
    if (!(source instanceof Actor || source instanceof Item)) throw new Refusal("findGone");
    const added: Added = { uuid, name: source.name, count, holder: holder.uuid, ids: [] };
    let imported: Actor | undefined;
    try {
      let data: object[];
      if (source instanceof Item) data = await itemsFor(source, count);
      else {
        checked(count);
        const actor = inWorld(source) ?? (imported = await importActor(source));
        if (!actor) throw new Refusal("findCancelled");
        data = await tokensFor(actor, count, holder as Scene, {
          ...viewedLevel(),
          ...(message.whisper.length > 0 && { hidden: true }),
        });
      }
      for (const each of data) {
        foundry.utils.setProperty(each, `flags.${MODULE_ID}.find`, markOf(message, uuid));
      }
      const type = holder instanceof Scene ? "Token" : "Item";
      // Items in a container name it by the id that they came with.
      const made = await (holder as Scene).createEmbeddedDocuments(type as "Token", data, {
        keepId: true,
      });
      added.ids = made.map(({ id }) => id);
      if (added.ids.length < data.length) throw new Refusal("findCancelled");
      await record(message, [...before, added]);
    } catch (error) {
      await remove(message, added);
      await imported?.delete();
      throw error;
    }
  }).catch(refusing("writeFailed"));
}

/** An imported actor stays, since other tokens may stand for it by now. */
export function takeBack(message: ChatMessage, added: Added) {
  return withLock(async () => {
    await remove(message, added);
    const all = addedBy(message);
    // Another GM may have taken it back already, and even added it anew.
    const others = all.filter(({ ids }) => String(ids) !== String(added.ids));
    if (others.length < all.length) await record(message, others);
  }).catch(refusing("writeFailed"));
}

export function joinCombat(message: ChatMessage, added: Added) {
  return withLock(async () => {
    const tokens = await stillThere(message, added);
    if (tokens.length === 0) throw new Refusal("findGone");
    return TokenDocument.implementation.createCombatants(tokens.filter((each) => !each.inCombat));
  });
}

/** Foundry takes a deleted token out of the combat itself. */
async function remove(message: ChatMessage, added: Added): Promise<void> {
  const left = await stillThere(message, added);
  const ids = left.map(({ id }) => id);
  const deleted = await left[0]?.parent?.deleteEmbeddedDocuments(left[0].documentName, ids);
  if (deleted && deleted.length < ids.length) throw new Refusal("findCancelled");
}

/** A copy that has been renamed is the GM's own creature by now. */
function inWorld(actor: Actor) {
  if (!actor.pack) return actor;
  return game.actors.find(
    ({ name, _stats }) => _stats.compendiumSource === actor.uuid && name === actor.name,
  );
}

function importActor(actor: Actor) {
  return Actor.implementation.create(game.actors.fromCompendium(actor, { clearFolder: true }));
}

/** One item with the quantity, where the system has one for its kind, or else copies. */
async function itemsFor(item: Item, count: number): Promise<object[]> {
  const { quantity = "", unpack } = systemOf(game.system.id) ?? {};
  const withContents = unpack?.[item.type];
  // Some systems make this call keep the id, which would clash with an item that the actor has.
  const data = { ...game.items.fromCompendium(item), _id: null };
  const path = `system.${quantity}`;
  if (quantity && !withContents && foundry.utils.hasProperty(data, path)) {
    foundry.utils.setProperty(data, path, checked(count, LARGEST_QUANTITY));
    return [data];
  }
  const copy = async () => withContents?.(item) ?? structuredClone(data);
  return (await Promise.all(Array.from({ length: checked(count) }, copy))).flat();
}

function checked(count: number, most = MOST_DOCUMENTS): number {
  if (Number.isInteger(count) && count >= 1 && count <= most) return count;
  throw new Refusal("findCount", { most });
}
