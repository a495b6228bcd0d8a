import * as v from "valibot";
import { Refusal } from "../../refusal.ts";
import { MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { reachOf } from "../../tables/play/play-host.ts";
import { privateTables } from "../../tables/play/privacy.ts";
import { host } from "../../ui/host.ts";
import { mount } from "../../ui/screen.ts";
import { asText } from "../../ui/table-card/card-view.ts";
import { rollCard } from "../../ui/table-card/record.ts";
import { render } from "../../ui/templates.ts";
import { explain, say } from "../../ui/words.ts";
import { postCard } from "../chat.ts";
import { gmJob } from "../queries.ts";
import type { Table } from "../tables/family.ts";
import { inFocusedWindow } from "../window.ts";
import { keepPlace } from "./cards.ts";
import { foundryRoller } from "./dice.ts";
import { worldPlay } from "./host.ts";
import { observesNone } from "./privacy.ts";
import { cardOf } from "./record.ts";
import { postRoll } from "./roller.ts";
import { writer } from "./store.ts";

declare module "../../ui/templates.ts" {
  interface Views {
    "ask/dialog": { players: Pick<User.Stored, "id" | "name" | "active">[]; hint: string };
    "ask/card": ReturnType<typeof askView>;
  }
}

/** The flag of a card that asks one player for one roll. */
const askSchema = v.object({
  table: v.string(),
  name: v.string(),
  player: v.string(),
  blind: v.boolean(),
  rolled: v.optional(v.boolean()),
});
type Ask = v.InferOutput<typeof askSchema>;

/** Lets a GM pick players, and whispers each a card of their own. */
export async function askPlayers({ uuid, name }: Table): Promise<void> {
  const players = game.users
    .filter(({ isGM }) => !isGM)
    .sort((a, b) => Number(b.active) - Number(a.active) || a.name.localeCompare(b.name));
  if (players.length === 0) throw new Refusal("noPlayers");
  const { tables } = await reachOf(worldPlay, { uuid });
  const blind = privateTables(tables).length > 0;
  const ticked: unknown = await foundry.applications.api.DialogV2.wait({
    ...inFocusedWindow(),
    window: { title: say("Ask.Title", { table: name }) },
    position: { width: 340 },
    content: render("ask/dialog", { players, hint: say(blind ? "Ask.BlindHint" : "Ask.Hint") }),
    buttons: [
      {
        action: "ask",
        label: say("Ask.Send"),
        default: true,
        callback: (_event, { form }) =>
          players.filter(({ id }) => form?.querySelector(`[value="${id}"]:checked`)),
      },
    ],
  });
  if (!Array.isArray(ticked)) return;
  if (ticked.length === 0) throw new Refusal("nobodyAsked");
  for (const { id: player } of ticked as User.Stored[]) {
    const ask = { table: uuid, name, player, blind };
    await postCard({
      content: asText(`<div class="zo zo-card zo-ask">${render("ask/card", askView(ask))}</div>`),
      flags: { ask },
      mode: "gm",
      alsoTo: player,
      // The selected token may be one that the players have not met.
      speaker: { alias: game.user.name },
    });
  }
}

/** Anyone can write such a flag, but only a GM can write on a GM's card. */
function askOn({ author, flags }: ChatMessage): Ask | undefined {
  const { ask } = ownFlags(flags);
  return author?.isGM && v.is(askSchema, ask) ? ask : undefined;
}

/** Without a `reader`, for a world with the module off. A private table's name may be a spoiler. */
function askView({ name, player, blind, rolled }: Ask, reader?: User) {
  return {
    name: blind && !reader?.isGM ? say("Ask.Blind") : name,
    sentence: say(rolled ? "Ask.Rolled" : "Ask.Open", { player: game.users.get(player)?.name }),
    mayRoll: !rolled && reader?.id === player,
  };
}

export function showAsk(message: ChatMessage, element: HTMLElement): void {
  const ask = askOn(message);
  const root = element.querySelector<HTMLElement>(".zo-ask");
  if (!ask || !root) return;
  mount(root, {
    template: "ask/card",
    view: () => askView(ask, game.user),
    actions: { roll: () => askJob(message.id ?? "") },
  });
  keepPlace(message, root);
}

/**
 * The check, the roll and the mark are one job, so that no second press comes between them. The
 * roll has the asking card's id, so its own card shows that it was made even if the mark is lost.
 */
const askJob = gmJob("ask", v.string(), async (id, player) => {
  if (!game.user.isGM) throw new Refusal("askedWithoutGm");
  const message = game.messages.get(id);
  const ask = message && askOn(message);
  if (ask?.player !== player.id || ask.rolled || cardOf(id)) throw new Refusal("notAsked");
  await rollFor(player, ask.table, id).catch((error: unknown) => {
    // The reason may tell of a table or a state that the player is not to know.
    host().tell(say("Ask.Refused", { player: player.name, reason: explain(error) }), "warning");
    throw new Refusal("askedRollRefused");
  });
  await message?.update({ flags: { [MODULE_ID]: { ask: { rolled: true } } } });
});

function rollFor(player: User.Stored, table: string, rollId: string): Promise<unknown> {
  const own = foundryRoller();
  const roller: typeof own = {
    ...own,
    rollId,
    mode: "gm",
    mayObserve: observesNone,
    // Every other job would wait while the GM was asked to enter the player's dice by hand.
    dice: (formula, how) => own.dice(formula, { ...how, again: true }),
  };
  // This is a job already, and must not wait for another.
  const inJob = { ...worldPlay, send: writer.handle.bind(writer) };
  const sender = { speaker: { alias: player.name }, askedOf: player.id };
  return rollCard(inJob, table, {}, roller, (card, played) =>
    postRoll(card, played, sender, {}, table),
  );
}
