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

const storedSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.array(v.string())), []);

/** The values that are on, from the JSON in which a host keeps them. */
export function readSwitches(stored: unknown): string[] {
  return v.parse(storedSchema, stored);
}

/** It holds in every table that declares the value, until it is changed. */
export async function setSwitch(host: PlayHost, values: Switch, value: string): Promise<void> {
  if (!host.isGm()) {
    if (valueOn(values, host.when()) === value) return;
    throw new Refusal("onlyGmSwitches", { value });
  }
  const others = host.when().filter((each) => !values.map(nameKey).includes(nameKey(each)));
  await host.setWhen([value, ...others].slice(0, MOST_VALUES));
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
