import { listen, request } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { difference, expand, merge } from "../core/merge.js";
import { onlyKnown } from "../core/strict.js";
import { asSent, randomID } from "../core/utils.js";
import { classes, store } from "./collection.js";
import { embedded, sanitise, validate, withDefaults } from "./schemas.js";

// (T: common/abstract/backend, client/data/client-backend)

const knownOptions = "parent pack keepId keepEmbeddedIds render renderSheet diff zones-and-odds";

function siblings(type, { parent, pack }) {
  return parent ? parent[embedded[parent.documentName].field] : store(type, pack);
}

function existing(type, id, options) {
  const found = siblings(type, options).get(id);
  if (!found) throw new Error(`${type} "${id}" does not exist!`);
  return found;
}

/** Invalid data is reported and passed over; the call does not throw. */
function isValid(type, source) {
  try {
    validate(type, source);
    return true;
  } catch (error) {
    console.error(error);
    return false;
  }
}

async function send(action, type, pending, { parent, pack, ...options }) {
  onlyKnown("the options of a write", options, knownOptions.split(" "));
  if (pack && game.packs.get(pack).locked) {
    throw new Error(`You may not ${action} documents in the locked compendium "${pack}".`);
  }
  if (pending.some(({ target }) => !target.canUserModify(game.user, action))) {
    throw new Error(`User ${game.user.name} lacks permission to ${action} ${type}`);
  }
  if (pending.length === 0) return;
  const holder = parent && {
    ...embedded[parent.documentName],
    type: parent.documentName,
    id: parent.id,
  };
  const entries = pending.map(({ entry }) => sanitise(type, entry));
  await request("write", { action, type, pack, parent: holder, entries, options });
}

export async function create(Class, data, options) {
  const type = Class.documentName;
  const rows = embedded[type]?.field;
  const pending = [];
  for (const given of data) {
    const target = new Class(options.keepId ? given : { ...asSent(given), _id: null }, options);
    await target.beforeCreate();
    if (!isValid(type, target._source)) continue;
    if (!Hooks.call(`preCreate${type}`, target, given, options, game.user.id)) continue;
    const entry = target.toObject();
    entry._id ??= randomID();
    // The types disagree on this option's default, so take the one that breaks links.
    for (const row of entry[rows] ?? [])
      row._id = (options.keepEmbeddedIds && row._id) || randomID();
    if (entry.ownership) entry.ownership[game.user.id] = 3;
    pending.push({ target, entry });
  }
  await send("create", type, pending, options);
  return pending.map(({ entry }) => siblings(type, options).get(entry._id));
}

export async function update(Class, updates, options) {
  const type = Class.documentName;
  const rows = embedded[type];
  const pending = [];
  for (const given of updates) {
    const target = existing(type, given._id, options);
    const changes = expand(asSent(given));
    if (!Hooks.call(`preUpdate${type}`, target, changes, options, game.user.id)) continue;
    if (rows && changes[rows.field]) {
      changes[rows.field] = changes[rows.field].map((row) =>
        target[rows.field].has(row._id)
          ? row
          : withDefaults(rows.type, { _id: randomID(), ...row }),
      );
    }
    const entry = options.diff === false ? changes : difference(target._source, changes);
    if (Object.keys(entry).length === 0) continue;
    if (!isValid(type, withDefaults(type, merge(target.toObject(), entry)))) continue;
    pending.push({ target, entry: { ...entry, _id: target.id } });
  }
  await send("update", type, pending, options);
  return pending.map(({ target }) => target);
}

export async function remove(Class, ids, options) {
  const type = Class.documentName;
  const pending = ids
    .map((_id) => ({ target: existing(type, _id, options), entry: { _id } }))
    .filter(({ target }) => Hooks.call(`preDelete${type}`, target, options, game.user.id));
  await send("delete", type, pending, options);
  return pending.map(({ target }) => target);
}

/** Tells the stand-in's own views, which Foundry renders again without a hook. */
export const changes = new EventTarget();

listen("write", ({ action, type, pack, parent: holder, entries, sources, options, userId }) => {
  const parent = holder ? store(holder.type, pack).get(holder.id) : null;
  const collection = siblings(type, { parent, pack });
  const documents = entries.map((entry, index) => {
    if (action === "create") collection.set(entry._id, new classes[type](entry, { parent, pack }));
    const target = collection.get(entry._id);
    if (action === "update") target.adopt(withDefaults(type, sources[index]));
    if (action === "delete") collection.delete(entry._id);
    return target;
  });
  if (parent) parent._source[holder.field] = collection.map((row) => row._source);
  documents.forEach((target, index) => {
    const changed = action === "update" ? [entries[index]] : [];
    Hooks.callAll(action + type, target, ...changed, { ...options, parent, pack }, userId);
  });
  changes.dispatchEvent(new CustomEvent(holder?.type ?? type, { detail: { action, documents } }));
});
