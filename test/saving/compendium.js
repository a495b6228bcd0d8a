import { randomId } from "../../src/tables/design/ids.ts";
import { join } from "./clients.js";

/** With `oneByOne`, the module does all that it does about one table before the next one comes. */
async function inTurn(client, items, oneByOne, create) {
  if (!oneByOne) return client.does(() => create(items));
  const made = [];
  for (const item of items) made.push(...(await client.does(() => create([item]))));
  return made;
}

/** Exports tables, to a new compendium unless `pack` names one. Resolves to their copies. */
export async function intoCompendium(gm, tables, { keepId = false, oneByOne, pack } = {}) {
  const target =
    gm.game.packs.get(pack) ??
    (await gm.foundry.documents.collections.CompendiumCollection.createCompendium({
      type: "RollTable",
      label: randomId(),
    }));
  const create = (some) => Promise.all(some.map((each) => target.importDocument(each, { keepId })));
  return inTurn(gm, tables, oneByOne, create);
}

/** Imports a compendium's tables into the world, and resolves to their copies. */
export function outOfCompendium(gm, tables, { keepId = false, oneByOne } = {}) {
  return inTurn(gm, tables, oneByOne, (some) =>
    gm.RollTable.createDocuments(
      some.map((each) => gm.game.tables.fromCompendium(each)),
      { keepId },
    ),
  );
}

/** The GM of a new world, which has this compendium, locked, and no tables of its own. */
export function worldWith(gm, pack) {
  const { stores, packs } = gm.world.saved();
  return join({
    packs: [{ ...packs.find(({ id }) => id === pack), locked: true }],
    stores: { world: { User: stores.world.User }, [pack]: stores[pack] },
  });
}

/**
 * Takes tables into a compendium, locks it, and imports them again: into a new world with
 * `elsewhere` or `keepId`, and otherwise beside their originals. Resolves to the GM of that world
 * as `client`, and to the tables in the compendium (`packed`) and in the world (`copies`), in order.
 */
export async function throughCompendium(gm, tables, { elsewhere, ...options } = {}) {
  const exported = await intoCompendium(gm, tables, options);
  const { pack } = exported[0];
  await gm.game.packs.get(pack).configure({ locked: true });
  const client = elsewhere || options.keepId ? await worldWith(gm, pack) : gm;
  const packed = await Promise.all(exported.map(({ uuid }) => client.fromUuid(uuid)));
  return { client, packed, copies: await outOfCompendium(client, packed, options) };
}
