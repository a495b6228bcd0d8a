import { joined, listen, request } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { strict, strictClass } from "../core/strict.js";
import { classes, Collection, store } from "./collection.js";
import { embedded } from "./schemas.js";

/** (T: client/documents/collections/compendium-collection) */
export class CompendiumCollection {
  #loaded = new Set();
  #indexed = [];
  visible = true;

  static async createCompendium({ type, label }) {
    const id = `world.${label.toLowerCase()}`;
    await request("pack", { id, pack: { id, type, label } });
    return packs.get(id);
  }
  async deleteCompendium() {
    await request("pack", { id: this.collection });
  }
  /**
   * The copy has no folder, the pack's own ownership, and nothing that names its original.
   * (T: client/documents/abstract/client-document, `toCompendium`)
   */
  importDocument(document, { keepId = false } = {}) {
    const copy = { ...document.toObject(), folder: null, ownership: { default: 0 }, _stats: {} };
    return classes[this.documentName].create(copy, { pack: this.collection, keepId });
  }

  constructor({ id, type = "RollTable", label = id, locked = false }) {
    Object.assign(this, { collection: id, documentName: type, title: label, locked });
    const packageType = id.startsWith("world.") ? "world" : "module";
    this.metadata = strict("a pack's metadata", { packageType });
  }
  get #all() {
    return store(this.documentName, this.collection);
  }
  get folders() {
    return store("Folder", this.collection);
  }
  /**
   * An index entry is plain data with a few fields: it has no rows or methods, and only those flags
   * that CONFIG listed when `getIndex` was called (check: compendium).
   */
  get index() {
    return new Collection(
      this.#all.map(({ _id, name, img, uuid, _source }) => {
        const entry = { _id, name, img, uuid, folder: _source.folder };
        for (const [, scope, key] of this.#indexed) {
          const value = _source.flags[scope]?.[key];
          if (value !== undefined) ((entry.flags ??= {})[scope] ??= {})[key] = value;
        }
        return [_id, entry];
      }),
    );
  }
  get indexed() {
    return this.#indexed.length > 0;
  }
  async getIndex() {
    const fields = CONFIG[this.documentName].compendiumIndexFields;
    this.#indexed = fields.map((field) => field.split("."));
    return this.index;
  }
  /** Only a document that has been fetched is at hand. */
  get(id) {
    return this.#loaded.has(id) ? this.#all.get(id) : undefined;
  }
  async getDocument(id) {
    this.#loaded.add(id);
    return this.get(id) ?? null;
  }
  getDocuments() {
    return Promise.all(this.#all.map(({ id }) => this.getDocument(id)));
  }
  async configure({ locked }) {
    await request("lock", { pack: this.collection, locked });
  }
}
strictClass(CompendiumCollection);

/** (T: client/documents/abstract/world-collection; common/data/fields, `compendiumSource`) */
for (const type of ["RollTable", "Actor", "Item"]) {
  store(type).fromCompendium = (document) => ({
    ...document.toObject(),
    folder: null,
    ownership: { default: 0 },
    _stats: { compendiumSource: document.pack && document.uuid },
  });
}

export const packs = new Collection(
  joined.packs.map((pack) => [pack.id, new CompendiumCollection(pack)]),
);

listen("pack", ({ id, pack }) => {
  if (pack) packs.set(id, new CompendiumCollection(pack));
  else packs.delete(id);
  // The sidebar's list of compendiums is drawn afresh (check: compendium).
  Hooks.callAll("renderCompendiumDirectory");
});
listen("lock", ({ pack, locked }) => void (packs.get(pack).locked = locked));

function locate(uuid) {
  const [, packId, type, id, rowId] =
    /^(?:Compendium\.([^.]+\.[^.]+)\.)?(\w+)\.(\w+)(?:\.\w+\.(\w+))?$/.exec(uuid) ?? [];
  const inner = (found) => (rowId ? found?.[embedded[type].field].get(rowId) : found) ?? null;
  return { pack: packs.get(packId), holder: packId ? packs.get(packId) : store(type), id, inner };
}

/** (T: client/utils/helpers) */
export async function fromUuid(uuid) {
  const [, token] = /^(Scene\.\w+\.Token\.\w+)\.Actor\.\w+$/.exec(uuid) ?? [];
  if (token) return (await fromUuid(token))?.actor ?? null;
  const { pack, holder, id, inner } = locate(uuid);
  return inner(pack ? await pack.getDocument(id) : holder?.get(id));
}

/** For a compendium's document that has not been fetched, this gives its index entry. */
export function fromUuidSync(uuid) {
  const { pack, holder, id, inner } = locate(uuid);
  const found = holder?.get(id);
  if (found || !pack) return inner(found);
  return pack.index.has(id) ? { ...pack.index.get(id), pack: pack.collection } : null;
}
