import { expand, merge } from "../core/merge.js";
import { strictClass, unmodelled } from "../core/strict.js";
import { asSent, getProperty } from "../core/utils.js";
import { classes, Collection, store } from "./collection.js";
import { embedded, validate, withDefaults } from "./schemas.js";
import { create, remove, update } from "./writes.js";

export const levels = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

/** (T: common/abstract/document, client/documents/abstract/client-document) */
export class Document {
  /** The least role that may create or delete one. */
  static creatorRole = 3;

  static get documentName() {
    const base = Object.getPrototypeOf(this);
    return base === Document ? this.name : base.documentName;
  }
  /** The class that packages have configured. */
  static get implementation() {
    return classes[this.documentName];
  }
  static canUserCreate(user) {
    return user.role >= this.creatorRole;
  }
  static async create(data, options) {
    if (Array.isArray(data)) return this.createDocuments(data, options);
    return (await this.createDocuments([data], options))[0];
  }
  static createDocuments(data, options = {}) {
    return create(this.implementation, data, options);
  }
  static updateDocuments(changes, options = {}) {
    return update(this, changes, options);
  }
  static deleteDocuments(ids, options = {}) {
    return remove(this, ids, options);
  }

  constructor(data, { parent = null, pack = null } = {}) {
    Object.defineProperties(this, { parent: { value: parent }, pack: { value: pack } });
    const rows = embedded[this.documentName];
    if (rows) this[rows.field] = new Collection();
    this.adopt(withDefaults(this.documentName, expand(asSent(data))));
  }

  /** Takes new source data. A row that stays is the same object as before, as in Foundry. */
  adopt(source) {
    this._source = source;
    const rows = embedded[this.documentName];
    for (const [field, value] of Object.entries(source)) {
      if (field !== rows?.field) this[field] = structuredClone(value);
    }
    if ("folder" in source) {
      const get = () => store("Folder", this.pack).get(source.folder) ?? null;
      Object.defineProperty(this, "folder", { get, set() {}, enumerable: false });
    }
    if (!rows) return;
    const before = new Map(this[rows.field].entries());
    this[rows.field].clear();
    source[rows.field].forEach((row, index) => {
      const kept = before.get(row._id);
      kept?.adopt(row);
      const child = kept ?? new classes[rows.type](row, { parent: this, pack: this.pack });
      this[rows.field].set(row._id ?? index, child);
    });
  }

  /** What a class adds to pending data. */
  async beforeCreate() {}

  get id() {
    return this._id;
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get uuid() {
    const holder = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [holder, this.documentName, this.id].filter(Boolean).join(".");
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  /** A compendium's default lets players observe. (T: common/packages/base-package) */
  getUserLevel(user) {
    if (this.parent) return this.parent.getUserLevel(user);
    if (this.pack) return levels.OBSERVER;
    const { ownership = {} } = this._source;
    return ownership[user.id] ?? ownership.default ?? levels.NONE;
  }
  testUserPermission(user, level) {
    return user.isGM || this.getUserLevel(user) >= (levels[level] ?? level);
  }
  /** This says nothing of a compendium's lock. */
  canUserModify(user, action) {
    const owns = this.testUserPermission(user, "OWNER");
    if (this.parent || action === "update") return owns;
    return this.constructor.canUserCreate(user) && (action === "create" || owns);
  }

  toObject() {
    return structuredClone(this._source);
  }
  toJSON() {
    return this.toObject();
  }
  /** (T: common/data/fields, `duplicateSource`) */
  clone(changes, { save, addSource }) {
    if (!save) unmodelled("a clone that is not saved");
    const _stats = addSource ? { duplicateSource: this.uuid } : {};
    const copy = { ...this.toObject(), ...changes, _stats };
    return this.constructor.create(copy, { pack: this.pack, keepEmbeddedIds: true });
  }
  toDragData() {
    return { type: this.documentName, uuid: this.uuid };
  }
  updateSource(changes) {
    const merged = merge(this.toObject(), expand(asSent(changes)));
    const source = withDefaults(this.documentName, merged);
    validate(this.documentName, source);
    this.adopt(source);
    return changes;
  }

  /** Resolves to `undefined` if a hook cancels it, and also if nothing would change. */
  async update(changes, options) {
    const where = { ...options, parent: this.parent, pack: this.pack };
    return (await update(this.constructor, [{ ...changes, _id: this.id }], where))[0];
  }
  async delete(options) {
    const where = { ...options, parent: this.parent, pack: this.pack };
    return (await remove(this.constructor, [this.id], where))[0];
  }
  createEmbeddedDocuments(type, data, options) {
    return create(this.#rowClass(type), data, { ...options, parent: this, pack: this.pack });
  }
  updateEmbeddedDocuments(type, changes, options) {
    return update(this.#rowClass(type), changes, { ...options, parent: this, pack: this.pack });
  }
  deleteEmbeddedDocuments(type, ids, options) {
    return remove(this.#rowClass(type), ids, { ...options, parent: this, pack: this.pack });
  }
  #rowClass(type) {
    if (embedded[this.documentName]?.type !== type) unmodelled(`${type} in ${this.documentName}`);
    return classes[type];
  }

  getFlag(scope, key) {
    return getProperty(this.flags[activeScope(scope)], key);
  }
  async setFlag(scope, key, value) {
    return this.update({ flags: { [activeScope(scope)]: { [key]: value } } });
  }
  async unsetFlag(scope, key) {
    return this.update({ [`flags.${activeScope(scope)}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }
}
strictClass(Document);

function activeScope(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) {
    return scope;
  }
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}
