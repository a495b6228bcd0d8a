import { enrichHTML, rollInline } from "../apps/text-editor.js";
import { v14 } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { element, escapeHTML, parse } from "../core/html.js";
import { modeKey, modes, settings } from "../core/settings.js";
import { Roll } from "../dice/roll.js";
import { Document, levels } from "./document.js";

/** (T: client/documents/chat-message, `applyRollMode`) */
export function applyMode(data, mode) {
  if (mode === "roll" || mode === undefined) mode = settings.get("core", modeKey);
  const kind = ["public", "gm", "blind", "self", "public"][modes.indexOf(mode)];
  if (!kind) throw new Error(`"${mode}" is not a ${modeKey} of this version.`);
  const gms = ChatMessage.getWhisperRecipients("GM").map(({ id }) => id);
  if (kind === "public") data.whisper = [];
  else if (kind === "self") data.whisper = [game.user.id];
  else if (!data.whisper?.length) data.whisper = gms;
  data.blind = kind === "blind";
  return data;
}

/** Rolls are stored as JSON strings. */
function withRollsAsText(data) {
  if (!data.rolls) return data;
  return {
    ...data,
    rolls: data.rolls.map((it) => (typeof it === "string" ? it : JSON.stringify(it))),
  };
}

/** `create` does not apply the user's mode. (#11442; T: client/documents/chat-message) */
export class ChatMessage extends Document {
  static creatorRole = 1;

  static getSpeaker({ actor, alias } = {}) {
    const name = alias ?? actor?.name ?? game.user.name;
    return { scene: null, token: null, actor: actor?.id ?? null, alias: name };
  }
  static getSpeakerActor(speaker) {
    return game.actors.get(speaker?.actor) ?? null;
  }
  static getWhisperRecipients(name) {
    return game.users.filter((user) =>
      name.toUpperCase() === "GM" ? user.isGM : user.name === name,
    );
  }

  constructor(data, options) {
    super(withRollsAsText(data), options);
  }
  adopt(source) {
    super.adopt(source);
    this.rolls = source.rolls.map((roll) => Roll.fromJSON(roll));
    this.author = game.users.get(source.author) ?? null;
  }
  update(changes, options) {
    return super.update(withRollsAsText(changes), options);
  }
  /** Inline rolls are stored already rolled. (#8492) */
  async beforeCreate() {
    const author = this._source.author ?? game.user.id;
    const content = await rollInline(String(this.content));
    this.adopt({ ...this._source, author, content, timestamp: Date.now() });
  }
  getUserLevel(user) {
    return user === this.author ? levels.OWNER : levels.NONE;
  }
  /** Unconfirmed (check: gmCard). */
  canUserModify(user, action) {
    const isAnothers = (this._source.author ?? user.id) !== user.id;
    return (user.isGM || !isAnothers) && super.canUserModify(user, action);
  }

  get alias() {
    return this.speaker.alias ?? this.author?.name ?? "";
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  /** Everyone sees that a private roll was made. */
  get visible() {
    return (
      this.whisper.length === 0 ||
      this.isRoll ||
      this.isAuthor ||
      this.whisper.includes(game.user.id)
    );
  }
  /** `blind` hides only a roll from its author. (check: hiddenCard, whisperedRoll) */
  get isContentVisible() {
    if (!this.isRoll || this.whisper.length === 0) return this.visible;
    return this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }

  async #content() {
    const isPrivate = !this.isContentVisible;
    // Core shows the dice unless the content has elements of its own, and one placeholder for each
    // hidden roll. Both are unconfirmed (check: ownCard, hiddenCard).
    if (this.isRoll && (isPrivate || parse(this.content).content.childElementCount === 0)) {
      return (await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate })))).join("");
    }
    return enrichHTML(this.content);
  }

  /** The hook gets an element that is not in the page yet. (T: client/hooks) */
  async renderHTML() {
    const flavor = this.isContentVisible
      ? this.flavor
      : `${escapeHTML(this.alias)} rolled privately`;
    const privacy = `${this.whisper.length > 0 ? "whisper" : ""} ${this.blind ? "blind" : ""}`;
    const html =
      element(`<li class="chat-message message flexcol ${privacy}" data-message-id="${this.id}">
      <header class="message-header"><span class="message-sender">${escapeHTML(this.alias)}</span>
      <span class="flavor-text">${flavor}</span></header>
      <div class="message-content">${await this.#content()}</div></li>`);
    Hooks.callAll("renderChatMessageHTML", this, html);
    if (game.system.id === "dnd5e") await this.#finishAsDnd5e(html);
    return html;
  }

  /**
   * From 6.0 a roll's card is drawn anew after core's hook. (5e `75d93a1`:
   * module/documents/chat-message.mjs, templates/chat/parts/card-rolls.hbs)
   */
  async #finishAsDnd5e(html) {
    await Promise.resolve();
    if (["attack", "check", "save"].includes(this.type)) {
      const total = this.isContentVisible ? this.rolls[0].total : "?";
      html.querySelector(".message-content").innerHTML = `<div class="chat-card"></div>
        <section class="icon-row"><button type="button" class="dice-roll">${total}</button></section>
        <div class="targets-tray"></div>`;
    }
    Hooks.callAll("dnd5e.renderChatMessage", this, html);
  }
}

// (5e: module/dice/basic-roll.mjs)
if (v14) ChatMessage.applyMode = applyMode;
else Object.assign(ChatMessage, { applyRollMode: applyMode, applyMode: undefined });
