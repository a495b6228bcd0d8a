import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../data/rolls/", import.meta.url);

/** Every sample message, with the id of its system. */
export const samples = readdirSync(folder).flatMap((file) =>
  JSON.parse(readFileSync(new URL(file, folder), "utf8")).map((each) => ({
    ...each,
    system: file.replace(".json", ""),
  })),
);

/** A copy of one sample's message. `change` may alter it, and its roll as an object. */
export function sample(system, id, change = () => {}) {
  const message = structuredClone(
    samples.find((it) => it.system === system && it.id === id).message,
  );
  const roll = JSON.parse(message.rolls[0]);
  change(message, roll);
  return { ...message, rolls: [JSON.stringify(roll)] };
}
