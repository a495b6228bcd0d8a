import { merge } from "../core/merge.js";
import { JournalSheet, sheetOf } from "../screen/sheets.js";
import { ChatMessage } from "./chat-message.js";
import { classes, store } from "./collection.js";
import { Document } from "./document.js";
import { RollTable, TableResult } from "./roll-table.js";
import { User } from "./user.js";

class Actor extends Document {
  /** (T: client/documents/actor) */
  getRollData() {
    return this.system;
  }
  /** (T: client/documents/abstract/client-document) */
  get hasPlayerOwner() {
    return game.users.contents.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
}
class Item extends Document {}
class JournalEntryPage extends Document {}
class Scene extends Document {}

/** (T: client/documents/token) */
class Token extends Document {
  /**
   * An unlinked token stores how its actor differs. That `updateActor` fires for it is
   * unconfirmed (check: tokenActor).
   */
  get actor() {
    const base = game.actors.get(this.actorId) ?? null;
    if (!base || this.actorLink) return base;
    const own = new Actor(merge(base.toObject(), this.delta), { parent: this });
    own.update = async (changes) => {
      await this.update({ delta: changes });
      Hooks.callAll("updateActor", this.actor, changes, {}, game.user.id);
    };
    return own;
  }
}

class JournalEntry extends Document {
  static creatorRole = 2;

  get sheet() {
    return sheetOf(this, JournalSheet);
  }
}

/** (T: client/documents/folder) */
class Folder extends Document {
  get contents() {
    const inside = ({ _source }) => _source.folder === this.id;
    if (!this.pack) return store(this.type).filter(inside);
    return game.packs.get(this.pack).index.filter(({ folder }) => folder === this.id);
  }
  getSubfolders(recursive = false) {
    const inner = store("Folder", this.pack).filter(({ _source }) => _source.folder === this.id);
    return recursive ? inner.flatMap((folder) => [folder, ...folder.getSubfolders(true)]) : inner;
  }
  get depth() {
    return (this.folder?.depth ?? 0) + 1;
  }
  /** (T: common/constants, `FOLDER_MAX_DEPTH`; a compendium allows one level fewer) */
  async beforeCreate() {
    if (this.depth > (this.pack ? 3 : 4)) throw new Error("Folders may not be nested so deeply.");
  }
}

/** (T: client/documents/macro) */
class Macro extends Document {
  static creatorRole = 1;

  async beforeCreate() {
    this.updateSource({ author: game.user.id });
  }
  adopt(source) {
    super.adopt(source);
    this.author = game.users.get(source.author) ?? null;
  }
  get isAuthor() {
    return this.author === game.user;
  }
  execute() {
    if (this.type === "chat") return ui.chat.processMessage(this.command);
    return new Function(`return (async () => {${this.command}\n})()`)();
  }
}

const all = {
  Actor,
  ChatMessage,
  Folder,
  Item,
  JournalEntry,
  JournalEntryPage,
  Macro,
  RollTable,
  Scene,
  TableResult,
  Token,
  User,
};
export const documentClasses = Object.assign(classes, all);
