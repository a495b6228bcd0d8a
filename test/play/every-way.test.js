import fc from "fast-check";
import Handlebars from "handlebars";
import { expect, test } from "vitest";
import { htmlToText } from "../../src/tables/html.ts";
import { compile } from "../../src/tables/native/compile.ts";
import { cardView, hiddenTables } from "../../src/ui/table-card/card-view.ts";
import { compileTemplates, render } from "../../src/ui/templates.ts";
import { list } from "../procedures/designs.js";
import { ID, join, settled, users } from "../saving/clients.js";

// Random tables, rolled in every way by several users, beside a model that knows only which cards
// stand and what each of them says. `SEEDS=500` tries more worlds.

compileTemplates(Handlebars);

const NAMES = ["Alder", "Birch", "Cedar"];
const PLAYERS = ["player", "roller"];
const [NONE, LIMITED, OBSERVER, OWNER] = [0, 1, 2, 3];
const STOCK = 2;

/** All that Foundry's methods gave their caller. */
const returned = (...draws) => ({
  results: draws.flatMap(({ results }) => results.map((row) => row.toObject())),
});

const WAYS = {
  command: (client, table) => client.Hooks.call("chatMessage", undefined, `/zone ${table.name}`),
  macro: (client, table) => client.rollTable(table.uuid),
  button(client, table) {
    const entries = [];
    client.Hooks.callAll("getRollTableContextOptions", { collection: client.game.tables }, entries);
    const entry = entries.find(({ label }) => label === "Roll with odds");
    entry.onClick(undefined, { dataset: { entryId: table.id } });
  },
  draw: async (_client, table) => returned(await table.draw()),
  drawMany: async (_client, table) => returned(await table.drawMany(1)),
  async sheet(_client, table) {
    const rolled = await table.roll();
    return returned(rolled, await table.draw(rolled));
  },
};

const right = fc.constantFrom(NONE, LIMITED, OBSERVER, OBSERVER, OWNER);
const randomTables = fc.tuple(
  ...NAMES.map((name, index) =>
    fc.record({
      name: fc.constant(name),
      isSet: fc.constantFrom(false, false, false, true),
      isJourney: fc.boolean(),
      // With no plain outcome it runs out.
      hasPlain: fc.constantFrom(true, true, false),
      rights: fc.record({ player: right, roller: right }),
      calls: fc.subarray(NAMES.slice(index + 1)),
      links: fc.subarray(NAMES.slice(index + 1), { maxLength: Math.min(1, 2 - index) }),
    }),
  ),
);

const randomRoll = fc.record({
  kind: fc.constant("roll"),
  name: fc.constantFrom(...NAMES, NAMES[0]),
  user: fc.constantFrom("gm", "secondTab", ...PLAYERS, ...PLAYERS),
  way: fc.constantFrom(...Object.keys(WAYS)),
  mode: fc.constantFrom("public", "public", "public", "public", "gm", "blind", "self"),
});
const randomSteps = fc.array(
  fc.oneof(
    { weight: 6, arbitrary: randomRoll },
    { weight: 2, arbitrary: fc.record({ kind: fc.constant("reroll"), pick: fc.nat(9) }) },
    { weight: 1, arbitrary: fc.record({ kind: fc.constant("reveal"), pick: fc.nat(9) }) },
    fc.record({ kind: fc.constant("undo"), name: fc.constantFrom(...NAMES) }),
  ),
  { minLength: 12, maxLength: 20 },
);

const idOf = (name) => name.padEnd(16, "0");
const uuidOf = (name) => `RollTable.${idOf(name)}`;
/** Every outcome of a table begins with it. */
const wordOf = (name) => `${name.toLowerCase()}word`;

function sourcesOf({ name, isSet, isJourney, hasPlain, rights, calls, links }) {
  const word = wordOf(name);
  const texts = [
    `${word} unique [stock ${STOCK}]`,
    ...(hasPlain ? [`${word} plain`] : []),
    ...calls.map((to) => `${word} with {${to}}`),
    ...links.map(() => `${word} link`),
  ];
  const design = list(name, texts, {
    id: idOf(name),
    secret: isSet,
    calls: calls.map((to) => ({ name: to, id: idOf(to) })),
    ...(isJourney && { journey: { distance: null } }),
  });
  const outcomes = design.zones.map(({ outcomes }) => Object.assign(outcomes[0], { steps: 1 }));
  if (links[0]) outcomes.at(-1).link = { uuid: uuidOf(links[0]), type: "RollTable" };
  const ownership = Object.fromEntries(PLAYERS.map((each) => [users[each], rights[each]]));
  const [main] = compile(design);
  return { ...main, _id: idOf(name), ownership: { default: NONE, ...ownership } };
}

const recordOf = (message) => message.flags[ID].roll;
const cardOf = (message) => JSON.parse(recordOf(message).card);
const linesOf = (draws, prefix = "") =>
  draws.flatMap((draw, i) => [
    { ...draw, id: `${prefix}${i}` },
    ...draw.calls.flatMap((call, j) => linesOf(call.draws, `${prefix}${i}.${j}.`)),
  ]);

/** What a card says that it took from a table: of the stock, and steps of the journey. */
function takenFrom({ name, isJourney }, message) {
  const lines = linesOf(cardOf(message).draws);
  const words = JSON.stringify(lines.map(({ results }) => results));
  return {
    stock: words.split(`${wordOf(name)} unique`).length - 1,
    steps: isJourney ? lines.filter((line) => line.name === name).length : 0,
  };
}

/** The card as this client shows it. */
function shownTo(client, message) {
  const card = cardOf(message);
  const view = cardView(card, { hidden: hiddenTables(card, client.worldPlay) });
  return { view, text: htmlToText(render("table-card/card", view)) };
}

const viewsOf = (lines) => lines.flatMap((line) => [line, ...viewsOf(line.lines ?? [])]);

class Game {
  /** By the id of a message that counts, the earlier ones that had moved each table. */
  earlier = new Map();
  revealed = new Set();
  /** By user, what their macros were given and why they were refused. */
  answers = { gm: [], secondTab: [], player: [], roller: [] };

  constructor(tables, clients, seen) {
    Object.assign(this, { tables, clients, seen, gm: clients.gm });
  }

  get messages() {
    return this.gm.game.messages.contents;
  }

  get standing() {
    return this.messages.filter((message) => !recordOf(message).undone);
  }

  table(name) {
    return this.tables.find((each) => each.name === name);
  }

  privateBehind(name) {
    const table = this.table(name);
    const next = [...table.calls, ...table.links].flatMap((to) => this.privateBehind(to));
    return table.isSet ? [table, ...next] : next;
  }

  stored(name) {
    return JSON.parse(this.gm.table(name).flags[ID].play ?? '{"now":{},"past":[],"changes":0}');
  }

  noteEarlier(message) {
    const moving = (table) =>
      this.standing.filter((each) => {
        const { stock, steps } = takenFrom(table, each);
        return each.id !== message.id && stock + steps > 0;
      });
    return Object.fromEntries(this.tables.map((table) => [table.name, moving(table)]));
  }

  async roll({ name, user, way, mode }) {
    const client = this.clients[user];
    const rightOn = ({ rights }) => rights[user] ?? OWNER;
    const mayRoll = rightOn(this.table(name)) > NONE;
    // Only a command and a macro can ask for a table that is not in the sidebar.
    if (!mayRoll && !["command", "macro"].includes(way)) return;
    const { length } = this.messages;
    await client.game.settings.set("core", "messageMode", mode);
    const answer = await client.does(async () => {
      try {
        const { total, hex, results } = (await WAYS[way](client, client.table(name))) ?? {};
        return JSON.stringify([total, hex, results]);
      } catch (error) {
        if (error.name !== "Refusal") throw error;
        return error.message;
      }
    });
    this.answers[user].push(answer);
    const [message, ...more] = this.messages.slice(length);
    expect(more).toEqual([]);
    if (!mayRoll) expect(message).toBeUndefined();
    else if (!message) expect(this.stored(name).now.used).toEqual({ "0-0": STOCK });
    if (!message) return;

    const secrets = this.privateBehind(name);
    const isKept = secrets.some((table) => rightOn(table) < OBSERVER);
    expect([message.whisper.length > 0, message.blind]).toEqual([
      secrets.length > 0 || mode !== "public",
      isKept || mode === "blind",
    ]);
    this.earlier.set(message.id, this.noteEarlier(message));
    this.seen.add(`${way} by ${PLAYERS.includes(user) ? "a player" : "the GM"}`);
  }

  async reroll({ pick }) {
    const message = this.standing.at(pick % 3 ? -1 : -2);
    if (!message) return;
    const lines = linesOf(cardOf(message).draws);
    const refusal = await this.gm.does(() =>
      this.gm.reroll(message, lines[pick % lines.length].id).catch(({ code }) => code),
    );
    expect([undefined, "changedSinceRoll", "movedSinceLine"]).toContain(refusal);
    if (refusal) return;
    this.revealed.delete(message.id);
    this.seen.add("reroll");
  }

  async reveal({ pick }) {
    const message = this.messages[pick % this.messages.length];
    if (!message) return;
    await this.gm.does(() => message.update({ whisper: [], blind: false }));
    this.revealed.add(message.id);
  }

  /** Resolves to whether it took a roll back. */
  async undo({ name }) {
    const { changes, past } = this.stored(name);
    const { length } = this.standing;
    const request = { kind: "undo", table: uuidOf(name), seen: changes };
    const answer = await this.gm.does(() => this.gm.worldPlay.send(request).catch((e) => e.code));
    expect([true, "changedSinceRoll"]).toContain(answer);
    const isUndone = answer === true && past.length > 0;
    expect(this.standing).toHaveLength(isUndone ? length - 1 : length);
    if (isUndone) this.seen.add("undo");
    return isUndone;
  }

  checkState() {
    for (const table of this.tables) {
      const taken = this.standing.map((message) => takenFrom(table, message));
      const sum = (key) => taken.reduce((all, each) => all + each[key], 0);
      const { used = {}, progress = 0 } = this.stored(table.name).now;
      expect([used["0-0"] ?? 0, progress], table.name).toEqual([sum("stock"), sum("steps")]);
      expect(sum("stock")).toBeLessThanOrEqual(STOCK);
    }
  }

  checkScreenOf(user) {
    const client = this.clients[user];
    const reads = ({ id }) => client.game.messages.get(id).isContentVisible;
    const visible = this.messages.filter(reads);
    const screen = [
      ...visible
        .filter(({ id }) => !this.revealed.has(id))
        .flatMap((message) => [message.content, shownTo(client, message).text]),
      ...client.user.told,
      ...this.answers[user],
    ].join("\n");
    for (const { name, rights } of this.tables.filter(({ isSet }) => isSet)) {
      if (rights[user] < OBSERVER) expect(screen).not.toContain(wordOf(name));
      // A command is quoted back to whoever typed it.
      const unasked = screen.replaceAll(`“${name}”.`, "").replaceAll(`/zone ${name}`, "");
      if (rights[user] === NONE) expect(unasked).not.toContain(name);
    }

    const isAllOpen = visible.length === this.messages.length;
    for (const message of visible) {
      const lines = viewsOf([shownTo(client, message).view.only]).filter(({ results }) => results);
      const draws = linesOf(cardOf(message).draws);
      for (const [i, { name, results, foot, state, dice }] of lines.entries()) {
        const hasChance = results.some(({ outcomes }) => outcomes.some(({ chance }) => chance));
        const figures = hasChance || Boolean(foot || state);
        const isCertain = draws[i].results.every(({ chance }) => chance.fraction === "1/1");
        if (isAllOpen && !isCertain) expect(figures).toBe(true);
        if (this.earlier.get(message.id)[name].every(reads)) continue;
        expect([figures, dice], name).toEqual([false, ""]);
        this.seen.add("state kept from a player");
      }
    }
  }
}

test("stock, cards and Undo agree however a table is rolled, and players read nothing hidden", async () => {
  const seen = new Set();
  const holds = async (tables, steps) => {
    const gm = await join();
    const options = { keepId: true, keepEmbeddedIds: true };
    await gm.does(() => gm.RollTable.createDocuments(tables.map(sourcesOf), options));
    const { world } = gm;
    const clients = { gm, secondTab: await join({ world }) };
    for (const user of PLAYERS) clients[user] = await join({ world, user });
    const game = new Game(tables, clients, seen);
    try {
      for (const step of steps) {
        await game[step.kind](step);
        await settled();
        game.checkState();
        for (const user of PLAYERS) game.checkScreenOf(user);
      }
      // In the end, everything can be taken back.
      for (let isLeft = true; isLeft;) {
        isLeft = false;
        for (const name of NAMES) isLeft ||= await game.undo({ name });
        game.checkState();
      }
      for (const name of NAMES) {
        expect(game.stored(name).now).toEqual({});
        expect(game.stored(name).hiddenRolls ?? []).toEqual([]);
      }
    } finally {
      for (const client of Object.values(clients)) await client.leave();
    }
  };
  await fc.assert(fc.asyncProperty(randomTables, randomSteps, holds), {
    seed: 19,
    numRuns: Number(process.env.SEEDS ?? 16),
    endOnFailure: true,
  });
  const ways = Object.keys(WAYS).flatMap((way) => [`${way} by a player`, `${way} by the GM`]);
  expect(seen).toEqual(new Set([...ways, "reroll", "undo", "state kept from a player"]));
});
