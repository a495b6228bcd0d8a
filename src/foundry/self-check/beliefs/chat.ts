import { randomId } from "../../../tables/design/ids.ts";
import { readersOf } from "../../compat.ts";
import { findsOn } from "../../play/finds.ts";
import { chancesOn } from "../../play/native-card.ts";
import { recordOf } from "../../play/record.ts";
import { rollTable } from "../../play/roller.ts";
import { expectSame, present, rolled, waitFor, type Beliefs } from "../belief.ts";

const THREE = "1d1 + 2";

async function countIn(message: ChatMessage, selector: string): Promise<number> {
  return (await message.renderHTML()).querySelectorAll(selector).length;
}

export const CHAT: Beliefs = {
  async ownCard(samples) {
    const { message } = await rollTable(await samples.table());
    const card = await message.renderHTML();
    await waitFor(() => card.querySelector(".zo-card button"));
    expectSame(card.querySelectorAll(".dice-formula").length, 0);
  },
  rollModes() {
    const gms = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
    const modes = [
      ["public", []],
      ["gm", gms],
      ["blind", gms],
      ["self", [game.user.id]],
    ] as const;
    for (const [mode, whisper] of modes) {
      const data = readersOf(mode);
      const found = [mode, data.whisper?.toSorted() ?? [], data.blind ?? false];
      expectSame(found, [mode, whisper.toSorted(), mode === "blind"]);
    }
  },
  async hiddenCard({ mark }) {
    // Never stored, and whispered to nobody who exists.
    const message = new ChatMessage.implementation({
      author: game.user.id,
      content: `<p>${mark}</p>`,
      rolls: [await rolled(THREE), await rolled(THREE)],
      whisper: [randomId()],
      blind: true,
    });
    const card = await message.renderHTML();
    const placeholders = card.querySelectorAll(".dice-roll").length;
    expectSame([card.textContent.includes(mark), placeholders], [false, 2]);
  },
  async whisperedRoll() {
    const data = { author: randomId(), rolls: [await rolled(THREE)] };
    const reads = (id: string) =>
      new ChatMessage.implementation({ ...data, whisper: [id] }).isContentVisible;
    expectSame([game.user.id, randomId()].map(reads), [true, false]);
  },
  gmCard() {
    const player = game.users.find(({ isGM }) => !isGM);
    if (!player) return "untried";
    const card = new ChatMessage.implementation({ author: game.user.id, whisper: [player.id] });
    expectSame(card.canUserModify(player, "create") || card.canUserModify(player, "update"), false);
    return "held";
  },
  async nativeCard(samples) {
    const table = await samples.nativeTable();
    const message = await samples.posted(() => table.drawMany(2));
    expectSame([message.flags.core?.RollTable, chancesOn(message).length], [table.id, 2]);
  },
  async nativeFinds(samples) {
    const description = `[[${THREE}]] @UUID[Actor.none]`;
    const table = await samples.nativeTable("1d1", [[1, 1, { description }]]);
    const message = await samples.posted(() => table.draw());
    expectSame(findsOn(message), [{ uuid: "Actor.none", count: 3 }]);
  },
  async privateDraw(samples) {
    const table = await samples.linkTo(await samples.table({ secret: true }));
    await samples.posted(() => table.draw());
    expectSame(samples.meantFor.length > 0, true);
  },
  async sheetDraws(samples) {
    const { sheet } = await samples.table();
    if (!(sheet instanceof foundry.applications.api.ApplicationV2)) return "untried";
    const { element } = await sheet.render({ force: true });
    const press = () => element.querySelector<HTMLElement>("[data-action=drawResult]")?.click();
    return present(recordOf(await samples.posted(press).finally(() => sheet.close())));
  },
  async plainRoll(samples) {
    const roll = await rolled(THREE);
    const message = await samples.posted(() => roll.toMessage({ flavor: samples.mark }));
    expectSame(message.content, "3");
  },
  async addedRoll({ mark }) {
    const data = { content: `<p>${mark}</p>`, rolls: [await rolled(THREE)] };
    const message = present(await ChatMessage.create(data));
    await message.update({ rolls: [...message.rolls, await rolled(THREE)] });
    expectSame(
      message.rolls.map(({ total }) => total),
      [3, 3],
    );
  },
  async command(samples) {
    const typed = `<p>/odds 1d2[${samples.mark}]&gt;=2</p>`;
    // The v13 types lack this method.
    const log = ui.chat as unknown as { processMessage(text: string): Promise<unknown> };
    const message = await samples.posted(() => log.processMessage(typed));
    expectSame(await countIn(message, ".zo-odds-card"), 1);
  },
  async chatMacro(samples) {
    const command = `/zone ${(await samples.table()).uuid}`;
    const macro = present(await Macro.create({ name: samples.mark, type: "chat", command }));
    expectSame(await countIn(await samples.posted(() => macro.execute()), ".zo-card"), 1);
  },
  async journalLinks(samples) {
    const text = `<p>[[/odds 1d2&gt;=2]] [[/zone ${(await samples.table()).uuid}]]</p>`;
    const holder = Object.assign(document.createElement("div"), { hidden: true });
    holder.innerHTML = await foundry.applications.ux.TextEditor.implementation.enrichHTML(text);
    document.body.append(holder);
    try {
      expectSame(holder.querySelectorAll(".zo-chance").length, 1);
      await samples.posted(() => holder.querySelector<HTMLElement>(".zo-table-link")?.click());
    } finally {
      holder.remove();
    }
  },
};
