import { onTestFinished, vi } from "vitest";
import { subjectOf, SystemCards } from "../../src/foundry/readout/cards.ts";
import { readoutPanel } from "../../src/ui/readout/panel.ts";
import { render, textOf } from "../calculator/html.js";
import { users } from "../host/world.js";

const DEFAULTS = {
  "zones-and-odds.showReadout": true,
  "zones-and-odds.readoutAudience": "everyone",
  "zones-and-odds.readoutWording": "exact",
};
const OBSERVER = 2;

class Actor {
  constructor(data) {
    Object.assign(this, data, { uuid: `Actor.${data._id}` });
  }
  get hasPlayerOwner() {
    return this.ownership[users.roller] > OBSERVER;
  }
  testUserPermission({ id, isGM }) {
    return isGM || (this.ownership[id] ?? this.ownership.default) >= OBSERVER;
  }
}

/**
 * One user's chat log, with as much of Foundry as a readout asks about. Who may see a message is as
 * in `test/host/documents`. It lasts until the next log is opened.
 */
export function openLog({ system, user = "gm", settings = {}, actors = [] }) {
  const me = { id: users[user], isGM: user === "gm" };
  const values = { ...DEFAULTS, ...settings };
  const messages = new Map();
  const known = actors.map((data) => new Actor(data));
  const byUuid = (uuid) => known.find((actor) => actor.uuid === uuid);
  const get = (scope, key) => values[`${scope}.${key}`];
  vi.stubGlobal("game", { system: { id: system }, user: me, settings: { get }, messages });
  vi.stubGlobal("Actor", Actor);
  vi.stubGlobal("fromUuidSync", byUuid);
  vi.stubGlobal("ChatMessage", { getSpeakerActor: (speaker) => byUuid(`Actor.${speaker?.actor}`) });
  onTestFinished(() => vi.unstubAllGlobals());
  const cards = new SystemCards();

  /** Draws a message, and gives its readout. */
  return function post({ _id = `message-${messages.size}`, ...data }) {
    const { author = users.gm, whisper = [], blind = false, rolls = [], flags = {} } = data;
    const isAuthor = author === me.id;
    const message = {
      ...data,
      id: _id,
      timestamp: messages.size,
      author: { isGM: author === users.gm },
      isAuthor,
      rolls,
      flags,
      isContentVisible: whisper.length === 0 || whisper.includes(me.id) || (isAuthor && !blind),
      toObject: () => structuredClone({ ...data, _id, author, whisper, blind, rolls, flags }),
    };
    messages.set(_id, message);
    const card = cards.read(message);
    const panel = card && readoutPanel(card, () => subjectOf(card));
    const html = () => (panel ? render(panel.template, panel.view()) : "");
    return {
      data,
      isVisible: message.isContentVisible,
      html,
      /** "" if there is no readout. */
      line: () => textOf(/<summary.*<\/summary>/s.exec(html())?.[0] ?? ""),
      choose: (choices) => Object.assign(card.choices, choices),
    };
  };
}
