// What a world holds. `client` is anything with a `world`: a page of the stand-in, or one in Node.
import { nativeChances } from "../tables/native-draw.js";

export const NAME = "Tomb encounters";
export const RARE = `${NAME} – Rare`;
export const COPY = `${NAME} (Copy)`;

export const tables = (client, pack) => client.world.documents("RollTable", pack);
export const named = (client, name = NAME, pack) =>
  tables(client, pack).find((each) => each.name === name);
export const names = (client, pack) =>
  tables(client, pack)
    .map(({ name }) => name)
    .sort();
export const rowAt = (table, total) => table.results.find(({ range }) => range[0] === total);

/** By Foundry's rules, from the stored rows alone. */
export function chances(client, name = NAME) {
  return nativeChances([named(client, name), ...tables(client)]);
}

/** Everything stored, in an order that does not depend on how it came to be. */
export function snapshot(client) {
  const sorted = (list) => list.toSorted((a, b) => a._id.localeCompare(b._id));
  const plain = (each) => ({
    ...each,
    _stats: null,
    ...(each.results && { results: sorted(each.results).map(plain) }),
  });
  return sorted([...tables(client), ...client.world.documents("Folder")]).map(plain);
}
