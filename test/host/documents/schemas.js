import { coreVersion, joined } from "../core/connection.js";
import { cleanHTML } from "../core/html.js";
import { onlyKnown } from "../core/strict.js";

const common = { _id: null, flags: {}, _stats: {} };
const listed = { ...common, name: "", folder: null, sort: 0, ownership: { default: 0 } };
const typed = { ...listed, type: "base", img: "icons/svg/item-bag.svg", system: {} };

/** Fields with their defaults. (T: common/documents/*) */
export const schemas = {
  RollTable: {
    ...listed,
    img: "icons/svg/d20-grey.svg",
    description: "",
    formula: "",
    results: [],
    replacement: true,
    displayRoll: true,
  },
  TableResult: {
    ...common,
    type: "text",
    name: "",
    description: "",
    img: null,
    // Not null: a row that never had a link has no such field.
    documentUuid: undefined,
    range: [],
    weight: 1,
    drawn: false,
  },
  ChatMessage: {
    ...common,
    type: "base",
    system: {},
    style: 0,
    author: null,
    timestamp: 0,
    flavor: "",
    content: "",
    speaker: {},
    whisper: [],
    blind: false,
    rolls: [],
    sound: null,
    emote: false,
  },
  Actor: { ...typed, items: [], prototypeToken: {} },
  Item: typed,
  Folder: {
    ...common,
    name: "",
    type: "",
    folder: null,
    sort: 0,
    color: null,
    sorting: "a",
    description: "",
  },
  JournalEntry: { ...listed, pages: [] },
  JournalEntryPage: { ...common, name: "", type: "text", text: {}, title: {}, sort: 0 },
  Macro: { ...listed, type: "chat", author: null, img: null, scope: "global", command: "" },
  Scene: {
    ...listed,
    active: false,
    navigation: true,
    width: 4000,
    height: 3000,
    padding: 0.25,
    grid: { type: 1, size: 100 },
    tokens: [],
  },
  Token: {
    ...common,
    name: "",
    actorId: null,
    actorLink: false,
    delta: {},
    x: 0,
    y: 0,
    elevation: 0,
    width: 1,
    height: 1,
    hidden: false,
    // (T14: common/documents/token)
    ...(joined.version >= 14 && { level: "defaultLevel0000" }),
  },
  Combat: { ...common, combatants: [] },
  Combatant: { ...common, tokenId: null, hidden: false },
  User: { ...common, name: "", role: 1, hotbar: {} },
};

/** Each parent's field of rows, and their type. */
export const embedded = {
  RollTable: { field: "results", type: "TableResult" },
  JournalEntry: { field: "pages", type: "JournalEntryPage" },
  Scene: { field: "tokens", type: "Token" },
  Combat: { field: "combatants", type: "Combatant" },
  Actor: { field: "items", type: "Item" },
};

/** Foundry drops an unknown field in silence; here it is a mistake worth hearing of. */
export function withDefaults(type, data) {
  onlyKnown(`a ${type}`, data, Object.keys(schemas[type]));
  const source = { ...structuredClone(schemas[type]), ...data };
  source._stats = { coreVersion, compendiumSource: null, duplicateSource: null, ...source._stats };
  const rows = embedded[type];
  if (rows) source[rows.field] = source[rows.field].map((row) => withDefaults(rows.type, row));
  // String fields are trimmed by default. (T: common/data/fields, `StringField`)
  if (typeof source.name === "string") source.name = source.name.trim();
  return source;
}

const rowRules = {
  type: (type) => type === "text" || type === "document",
  range: (range) => range.length === 2 && range.every(Number.isInteger) && range[0] <= range[1],
  weight: (weight) => Number.isInteger(weight) && weight >= 1,
  documentUuid: (uuid) => uuid === undefined || uuid === null || /\.[a-zA-Z0-9]{16}$/.test(uuid),
};
const messageRules = {
  rolls: (rolls) => rolls.every((roll) => JSON.parse(roll).evaluated), // (#7833)
  whisper: (ids) => ids.every((id) => typeof id === "string"),
};
const rules = { TableResult: rowRules, ChatMessage: messageRules, Combat: {}, Combatant: {} };

export function validate(type, source) {
  const checks = {
    _id: (id) => id === null || /^[a-zA-Z0-9]{16}$/.test(id),
    ...(rules[type] ?? { name: (name) => typeof name === "string" && name !== "" }),
  };
  for (const [field, holds] of Object.entries(checks)) {
    if (holds(source[field])) continue;
    throw new Error(`${type} validation errors: ${field} is ${JSON.stringify(source[field])}`);
  }
  const rows = embedded[type];
  if (rows) for (const row of source[rows.field]) validate(rows.type, row);
}

/** What the server does to HTML fields. (T: common/data/fields, `HTMLField`) */
export function sanitise(type, data) {
  for (const field of ["description", "content", "flavor"]) {
    if (data[field]) data[field] = cleanHTML(data[field]);
  }
  if (data.text?.content) data.text.content = cleanHTML(data.text.content);
  const rows = embedded[type];
  if (rows) for (const row of data[rows.field] ?? []) sanitise(rows.type, row);
  return data;
}
