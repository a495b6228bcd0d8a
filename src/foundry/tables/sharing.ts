import { Refusal, refusing } from "../../refusal.ts";
import type { Design } from "../../tables/design/schema.ts";
import type { StoreAction } from "../../ui/builder/table-store.ts";
import { host } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import type { Table } from "./family.ts";

const OBSERVER = 2;

/** An offer to share a world's table that no player can see. */
export function sharingOffer(uuid: string, { id, secret }: Design): StoreAction[] {
  const table = game.tables.get(id);
  const players = game.users.filter(({ isGM }) => !isGM);
  if (table?.uuid !== uuid || !game.user.isGM || secret || players.length === 0) return [];
  if (players.some((player) => table.testUserPermission(player, "LIMITED"))) return [];
  const notice = say("Saving.Share.See.Notice");
  return [{ notice, label: say("Saving.Share.See.Button"), run: () => share(table) }];
}

async function share(table: Table): Promise<void> {
  const levels: Record<string, number> = { default: 0, ...table.ownership };
  const lower = Object.keys(levels).filter((user) => (levels[user] ?? 0) < OBSERVER);
  if (lower.length === 0) return;
  const ownership = Object.fromEntries(lower.map((user) => [user, OBSERVER]));
  const updated = await table
    .update({ ownership } as RollTable.UpdateData)
    .catch(refusing("writeFailed"));
  if (!updated) throw new Refusal("writeCancelled");
  host().tell(say("Saving.Share.Done", { name: table.name }));
}
