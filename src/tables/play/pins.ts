import * as v from "valibot";

const storedSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.array(v.string())), []);

/** The UUIDs of a user's pinned tables, from the JSON in which a host keeps them. */
export function readPins(stored: unknown): string[] {
  return v.parse(storedSchema, stored);
}

export function withPinToggled(pins: readonly string[], uuid: string): string[] {
  return pins.includes(uuid) ? pins.filter((each) => each !== uuid) : [...pins, uuid];
}
