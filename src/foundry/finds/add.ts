import * as v from "valibot";
import { Refusal, refusing } from "../../refusal.ts";
import { at, parse } from "../../systems/message.ts";
import { systemOf } from "../../systems/registry.ts";
import { inOurFlags, MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { viewedLevel } from "../compat.ts";
import { withLock } from "../tables/lock.ts";
import { loadDocument } from "../uuid.ts";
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
  holderName: v.string(),
  /** The tokens or items that were made. One that has no quantity counts as 1. */
  quantityById: v.record(v.string(), v.number()),
});
export type Added = v.InferOutput<typeof addedSchema>;

export function addedBy(message: ChatMessage): Added[] {
  return parse(v.array(addedSchema), ownFlags(message.flags).added) ?? [];
}

type Made = TokenDocument | Item;

const idOf = ({ id }: Made) => id ?? "";

/** An update that a hook cancels does not throw. */
async function change(document: { update(changes: object): Promise<unknown> }, changes: object) {
  if (!(await document.update(changes))) throw new Refusal("findCancelled");
}

function record(message: ChatMessage, added: Added[]): Promise<void> {
  return change(message, { flags: inOurFlags({ added }) });
}

/** A card's author can write any ids into it, but cannot put this on somebody else's document. */
const markOf = ({ id }: ChatMessage, uuid: string) => [id, uuid].join();

const MARK = `flags.${MODULE_ID}.find`;

/** What is left of the tokens or items that were made. A copy has the mark too, but another id. */
async function stillThere(message: ChatMessage, { uuid, holder, quantityById }: Added) {
  const parent = await loadDocument(holder);
  const all = parent instanceof Scene ? parent.tokens : parent instanceof Actor ? parent.items : [];
  return [...all].filter(
    (each) => idOf(each) in quantityById && ownFlags(each.flags).find === markOf(message, uuid),
  );
}

export async function actorOrItem(uuid: string): Promise<Actor | Item | undefined> {
  const found = await loadDocument(uuid);
  return found instanceof Actor || found instanceof Item ? (found as Actor | Item) : undefined;
}

/** How much of what was added has since been used up, moved or deleted. */
export async function howMuchIsGone(message: ChatMessage, added: Added) {
  const left = await stillThere(message, added);
  if (left.length === 0) return "all";
  const isWhole = Object.entries(added.quantityById).every(([id, quantity]) =>
    left.some((each) => each.id === id && quantityOf(each) >= quantity),
  );
  return isWhole ? "none" : "some";
}

/** Places an actor's tokens on a scene, or gives an item to an actor: all of it or nothing. */
export function add(message: ChatMessage, uuid: string, count: number, holder: Scene | Actor) {
  return withLock(async () => {
    const before = addedBy(message);
    if (before.some((each) => each.uuid === uuid)) throw new Refusal("findAdded");
    const source = await actorOrItem(uuid);
    const mark = markOf(message, uuid);
    let imported: Actor | undefined;
    let made: Made[] = [];
    try {
      if (source instanceof Item && holder instanceof Actor) {
        const data = (await itemsFor(source, count)) as Item.CreateData[];
        for (const each of data) foundry.utils.setProperty(each, MARK, mark);
        // Items in a container name it by the id that they came with.
        made = await holder.createEmbeddedDocuments("Item", data, { keepId: true });
        // A system may make other items than it is handed: pf2e swaps a kit for its contents.
        if (made.length === 0) throw new Refusal("findCancelled");
        for (const item of made) {
          if (ownFlags(item.flags).find !== mark) await change(item, { [MARK]: mark });
        }
      } else if (source instanceof Actor && holder instanceof Scene) {
        checkCount(count);
        const actor = inWorld(source) ?? (imported = await importActor(source));
        if (!actor) throw new Refusal("findCancelled");
        const data = await tokensFor(actor, count, holder, {
          ...viewedLevel(),
          ...(message.whisper.length > 0 && { hidden: true }),
        });
        for (const each of data) foundry.utils.setProperty(each, MARK, mark);
        made = await holder.createEmbeddedDocuments("Token", data);
        if (made.length < count) throw new Refusal("findCancelled");
      } else throw new Refusal("findGone");
      const added = {
        uuid,
        name: source.name,
        count,
        holder: holder.uuid,
        holderName: holder.name,
        quantityById: Object.fromEntries(made.map((each) => [idOf(each), quantityOf(each)])),
      };
      await record(message, [...before, added]);
    } catch (error) {
      await deleteAll(made);
      await imported?.delete();
      throw error;
    }
  }).catch(refusing("writeFailed"));
}

/** An imported actor stays, since other tokens may stand for it by now. */
export function takeBack(message: ChatMessage, added: Added) {
  return withLock(async () => {
    for (const each of await stillThere(message, added)) {
      // A player may have merged their own stack into ours. That much stays, and is ours no more.
      const own = quantityOf(each) - (added.quantityById[idOf(each)] ?? 0);
      if (own > 0) await change(each, { [quantityPath()]: own, [MARK]: "" });
    }
    await deleteAll(await stillThere(message, added));
    if ((await howMuchIsGone(message, added)) !== "all") throw new Refusal("findCancelled");
    const all = addedBy(message);
    // Another GM may have taken it back already, and even added it anew.
    const idsOf = ({ quantityById }: Added) => Object.keys(quantityById).join();
    const others = all.filter((each) => idsOf(each) !== idsOf(added));
    if (others.length < all.length) await record(message, others);
  }).catch(refusing("writeFailed"));
}

export function joinCombat(message: ChatMessage, added: Added) {
  return withLock(async () => {
    const left = await stillThere(message, added);
    const tokens = left.filter((each) => each instanceof TokenDocument);
    if (tokens.length === 0) throw new Refusal("findGone");
    return TokenDocument.implementation.createCombatants(tokens.filter((each) => !each.inCombat));
  });
}

/** Foundry takes a deleted token out of the combat itself. */
async function deleteAll(made: Made[]): Promise<void> {
  const parent = made[0]?.parent;
  const ids = made.map(idOf);
  if (parent instanceof Scene) await parent.deleteEmbeddedDocuments("Token", ids);
  else await parent?.deleteEmbeddedDocuments("Item", ids);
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

/** Empty for a system whose quantities we do not know. */
function quantityPath(): string {
  const path = systemOf(game.system.id)?.quantity;
  return path ? `system.${path}` : "";
}

function quantityOf(made: Made): number {
  const quantity = Number(at(made.toObject(), ...quantityPath().split(".")) ?? 1);
  return Number.isFinite(quantity) ? quantity : 1;
}

/** One item with the quantity, where the system has one for its kind, or else copies. */
async function itemsFor(item: Item, count: number): Promise<object[]> {
  const withContents = systemOf(game.system.id)?.unpack?.[item.type];
  // Some systems make this call keep the id, which would clash with an item that the actor has.
  const copy = () => ({ ...game.items.fromCompendium(item), _id: foundry.utils.randomID() });
  const stack = copy();
  if (!withContents && foundry.utils.hasProperty(stack, quantityPath())) {
    checkCount(count, LARGEST_QUANTITY);
    foundry.utils.setProperty(stack, quantityPath(), count);
    return [stack];
  }
  checkCount(count);
  const copies = Array.from({ length: count }, async () => withContents?.(item) ?? copy());
  return (await Promise.all(copies)).flat();
}

function checkCount(count: number, most = MOST_DOCUMENTS): void {
  if (!Number.isInteger(count) || count < 1 || count > most) {
    throw new Refusal("findCount", { most });
  }
}
