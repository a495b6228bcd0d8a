import { TOMB } from "../tables/tomb.js";
import { join } from "./clients.js";

export * from "./clients.js";
export * from "./stored.js";

export async function withTomb(options, text = TOMB) {
  const gm = await join(options);
  await gm.does(() => gm.createTable(text));
  return gm;
}

/** As Foundry's own sheet would. */
export function editRow(client, name, total, changes) {
  const row = client.table(name).results.find(({ range }) => range[0] === total);
  return client.does(() => row.update(changes));
}

export const update = (client, name, changes) =>
  client.does(() => client.table(name).update(changes));
export const remove = (client, name, ...answers) =>
  client.does(() => client.table(name).delete(), ...answers);
export const duplicate = (client, name) => client.does(() => client.table(name).duplicate());
export const withModuleOff = ({ world }) => join({ world, user: "assistant", module: false });
