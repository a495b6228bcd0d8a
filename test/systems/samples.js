import { readdirSync, readFileSync } from "node:fs";

function samplesIn(name) {
  const folder = new URL(`../data/${name}/`, import.meta.url);
  return readdirSync(folder).flatMap((file) =>
    JSON.parse(readFileSync(new URL(file, folder), "utf8")).map((each) => ({
      ...each,
      system: file.replace(".json", ""),
    })),
  );
}

/** Every sample message of a Year Zero system, with the id of its system. */
export const samples = samplesIn("rolls");

/**
 * A message of dnd5e 5.x as 6.0 stores it. (foundryvtt/dnd5e, module/data/chat-message/:
 * `roll-message-data.mjs` e36e631, `save-…` c6e015a, `check-…` d4ac13f, `attack-…` 5c0a544)
 */
export function asDnd5e6({ flags, ...message }) {
  const { roll, originatingMessage: origin = null, targets = [], requestResult } = flags.dnd5e;
  const { ability = "dex", skillId: skill = null, toolId: tool = null } = roll;
  const check = ["check", { ability, skill, tool }];
  const [type, system] = {
    ability: check,
    skill: check,
    tool: check,
    save: ["save", { ability, type: "ability" }],
    death: ["save", { type: "death" }],
  }[roll.type] ?? [roll.type, {}];
  const kept = requestResult ? { dnd5e: { requestResult } } : {};
  return { ...message, type, system: { ...system, origin, targets }, flags: kept };
}

const asStarfinder = ({ flags, ...message }) => ({ ...message, flags: { sf2e: flags.pf2e } });

/** The same for the systems that have checks: dnd5e's in both shapes, and Pathfinder's twice. */
export const checks = samplesIn("checks").flatMap((each) => {
  const { system, id, message } = each;
  if (system === "dnd5e") return [each, { ...each, id: `${id} (6.0)`, message: asDnd5e6(message) }];
  if (system === "pf2e") return [each, { ...each, system: "sf2e", message: asStarfinder(message) }];
  return [each];
});

/** A copy of one sample's message. `change` may alter it, and its roll as an object. */
export function sample(system, id, change = () => {}) {
  const message = structuredClone(
    [...samples, ...checks].find((it) => it.system === system && it.id === id).message,
  );
  const roll = JSON.parse(message.rolls[0]);
  change(message, roll);
  return { ...message, rolls: [JSON.stringify(roll)] };
}

/** A player who looks at a card. `others` are actors by UUID, and `messages` by id. */
export function viewer({
  actor = null,
  observes = true,
  others = {},
  messages = {},
  isGM = false,
} = {}) {
  const find = (uuid) => others[uuid] ?? actor;
  return {
    isGM,
    actor: find,
    observedActor: (uuid) => (observes ? find(uuid) : null),
    message: (id) => messages[id] ?? null,
  };
}

const REMOVED = Symbol("removed");
const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "list" : typeof value);

/** Every copy of `value` with one field removed or of another type, inside rolls' JSON too. */
export function* damaged(value, path = "") {
  for (const wrong of [REMOVED, null, 3, "3", true, [], {}]) {
    if (typeOf(wrong) !== typeOf(value)) yield [`${path} = ${String(wrong)}`, wrong];
  }
  if (/^\.rolls\.\d+$/.test(path) && typeof value === "string") {
    for (const [where, roll] of damaged(JSON.parse(value), `${path}!`)) {
      if (roll !== REMOVED) yield [where, JSON.stringify(roll)];
    }
  }
  if (typeof value !== "object" || value === null) return;
  for (const key of Object.keys(value)) {
    for (const [where, inner] of damaged(value[key], `${path}.${key}`)) {
      yield [where, withField(value, key, inner)];
    }
  }
}

function withField(value, key, inner) {
  if (Array.isArray(value)) return value.with(Number(key), inner).filter((it) => it !== REMOVED);
  const copy = { ...value, [key]: inner };
  if (inner === REMOVED) delete copy[key];
  return copy;
}
