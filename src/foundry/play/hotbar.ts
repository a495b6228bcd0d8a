import { Refusal, refusing } from "../../refusal.ts";
import { host } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import type { Table } from "../tables/family.ts";

const SLOTS = Array.from({ length: 50 }, (_, i) => i + 1);

/** A chat macro, since a player may be barred from scripts. Asking twice makes no second one. */
export async function addToHotbar(table: Table): Promise<void> {
  const command = `/zone ${table.uuid}`;
  const macroIn = (slot: number) => game.macros.get(game.user.hotbar[slot] ?? "");
  let slot = SLOTS.find((each) => macroIn(each)?.command === command);
  if (slot === undefined) {
    slot = SLOTS.find((each) => !macroIn(each));
    if (slot === undefined) throw new Refusal("hotbarFull");
    const macro = await macroFor(table, command).catch(refusing("writeFailed"));
    await game.user.assignHotbarMacro(macro, slot).catch(refusing("writeFailed"));
  }
  host().tell(say("Play.OnHotbar", { table: table.name, slot }));
}

async function macroFor({ name, img }: Table, command: string): Promise<Macro.Implementation> {
  const made = game.macros.find((macro) => macro.command === command && macro.isAuthor);
  if (made) return made;
  if (!Macro.canUserCreate(game.user)) throw new Refusal("mayNotMakeMacro");
  const macro = await Macro.create({ name, type: "chat", command, ...(img && { img }) });
  if (!macro) throw new Refusal("macroCancelled");
  return macro;
}
