import * as v from "valibot";
import { Refusal } from "../../refusal.ts";
import { withCarried } from "../design/outcomes.ts";
import { nameKey } from "../design/tags.ts";
import type { Rollable } from "../draw/rollable.ts";
import { valuesOn } from "../draw/situation.ts";
import type { PlayHost } from "./play-host.ts";

/** The values of one `When:` line. The first is the default. */
export type Switch = readonly string[];

/** A world forgets the oldest values past this many. */
const MOST_VALUES = 200;

/** Each once, however many of these tables declare it. */
export function switchesOf(tables: readonly Pick<Rollable, "design">[]): Switch[] {
  const designs = tables.flatMap(({ design }) => (design ? withCarried(design) : []));
  const all = designs.flatMap(({ switches = [] }) => switches);
  return [...new Map(all.map((values) => [values.map(nameKey).join("\n"), values])).values()];
}

export function valueOn(values: Switch, when: readonly string[]): string | undefined {
  return valuesOn({ switches: [values] }, when)[0]?.[0];
}

const turnedOnSchema = v.union([v.string(), v.object({ value: v.string(), roll: v.string() })]);
/** A value that is on, with the hidden roll that turned it on, if one did. */
export type TurnedOn = v.InferOutput<typeof turnedOnSchema>;

const storedSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.array(turnedOnSchema)), []);

/** The values that are on, from the JSON in which a host keeps them. */
export function readSwitches(stored: unknown): TurnedOn[] {
  return v.parse(storedSchema, stored);
}

export function valueOf(entry: TurnedOn): string {
  return typeof entry === "string" ? entry : entry.value;
}

export function rollOf(entry?: TurnedOn): string[] {
  return typeof entry === "object" ? [entry.roll] : [];
}

/** What rolls go by, whether or not this user knows of it. */
export function turnedOn(host: PlayHost): readonly TurnedOn[] {
  return host.turnedOn?.() ?? host.when();
}

/** The hidden rolls that have set these tables' switches as they are. */
export function rollsBehindSwitches(host: PlayHost, tables: readonly Rollable[]): string[] {
  const entries = turnedOn(host);
  if (entries.flatMap(rollOf).length === 0) return [];
  return switchesOf(tables).flatMap((values) => rollOf(entries.find((each) => isOf(values, each))));
}

function isOf(values: Switch, entry: TurnedOn): boolean {
  return values.map(nameKey).includes(nameKey(valueOf(entry)));
}

/** It holds in every table that declares the value, until it is changed. `roll` is a hidden one. */
export async function setSwitch(
  host: PlayHost,
  values: Switch,
  value: string,
  roll?: string,
): Promise<void> {
  const isOn = valueOn(values, host.when()) === value;
  if (isOn && (roll || !host.isGm())) return;
  if (!host.isGm()) throw new Refusal("onlyGmSwitches", { value });
  // Behind a hidden value, the open one stays for those who do not know the roll.
  const others = turnedOn(host).filter(
    (each) => !isOf(values, each) || (roll && typeof each === "string"),
  );
  await host.setWhen([roll ? { value, roll } : value, ...others].slice(0, MOST_VALUES));
}

/** "night, full moon" or "night full moon" as values of these switches, if all of it is. */
export function readValues(
  typed: string,
  switches: readonly Switch[],
): [Switch, string][] | undefined {
  const keyOf = (text: string) => nameKey(text.replaceAll(",", " ").trim());
  const rest = keyOf(typed);
  if (!rest) return [];
  const longestFirst = switches
    .flatMap((values) => values.map((value): [Switch, string] => [values, value]))
    .filter(([, value]) => keyOf(value) && `${rest} `.startsWith(`${keyOf(value)} `))
    .sort(([, a], [, b]) => b.length - a.length);
  const [first] = longestFirst;
  const others = first && readValues(rest.slice(keyOf(first[1]).length), switches);
  return first && others && [first, ...others];
}
