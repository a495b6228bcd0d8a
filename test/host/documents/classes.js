import { JournalSheet, sheetOf } from "../screen/sheets.js";
import { ChatMessage } from "./chat-message.js";
import { classes, store } from "./collection.js";
import { Document } from "./document.js";
import { RollTable, TableResult } from "./roll-table.js";
import { Actor, Combat, Combatant, Scene, Token } from "./scene.js";
import { User } from "./user.js";

class Item extends Document {}
class JournalEntryPage extends Document {}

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
  Combat,
  Combatant,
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
