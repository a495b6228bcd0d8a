import * as v from "valibot";
import { Refusal } from "../refusal.ts";
import { DIRECTIONS, type Design } from "./design.ts";

export const MODULE_ID = "zones-and-odds";

/** Raise it with any change to `Design`, and upgrade the older ones in `readStored`. */
export const FORMAT = 1;

const whole = v.pipe(v.number(), v.safeInteger());
const optionalText = v.optional(v.string());
const direction = v.picklist(DIRECTIONS);

// Strict objects, so that a field we do not know is reported rather than dropped on the next save.
const outcomeSchema = v.strictObject({
  text: v.pipe(v.string(), v.nonEmpty()),
  description: optionalText,
  img: optionalText,
  link: v.optional(v.strictObject({ uuid: v.string(), type: v.string() })),
  native: v.optional(
    v.strictObject({
      name: v.string(),
      html: v.string(),
      flags: v.optional(v.record(v.string(), v.unknown())),
    }),
  ),
  moods: v.optional(v.array(v.string())),
  table: v.optional(v.lazy(() => designSchema)),
  quiet: v.optional(v.boolean()),
  steps: v.optional(whole),
  direction: v.optional(direction),
});

const zoneSchema = v.strictObject({
  name: v.string(),
  ranges: v.array(
    v.pipe(
      v.strictTuple([whole, whole]),
      v.check(([low, high]) => low <= high),
    ),
  ),
  outcomes: v.array(outcomeSchema),
  sharing: v.optional(v.picklist(["byTotal", "equal", "together"])),
  asked: v.optional(v.number()),
});

const hexSchema = v.strictObject({
  text: v.string(),
  description: optionalText,
  blocked: v.array(direction),
});

const designSchema: v.GenericSchema<Design> = v.strictObject({
  name: v.string(),
  formula: v.string(),
  zones: v.array(zoneSchema),
  secret: v.optional(v.boolean()),
  cover: v.optional(
    v.strictObject({ img: optionalText, html: optionalText, replacement: v.optional(v.boolean()) }),
  ),
  tension: v.optional(
    v.strictObject({ start: v.pipe(whole, v.minValue(1)), automatic: v.boolean() }),
  ),
  journey: v.optional(v.strictObject({ distance: v.nullable(v.pipe(whole, v.minValue(1))) })),
  flower: v.optional(
    v.strictObject({
      hexes: v.pipe(v.array(hexSchema), v.length(19)),
      start: v.pipe(whole, v.minValue(0), v.maxValue(18)),
    }),
  ),
});

/** For what a macro passes as a design. */
export function asDesign(data: unknown): Design {
  return parseOr("notADesign", designSchema, data);
}

/** A design as a table's flag and the browser's storage keep it. */
export interface Stored {
  readonly design: Design;
  /** Of the rows that the design produced, where there are any. */
  readonly fingerprint?: string;
}

/** One string, because Foundry merges objects and would keep the keys that an edit removed. */
export function writeStored(stored: Stored): string {
  return JSON.stringify({ format: FORMAT, ...stored });
}

/** Refuses a newer format and damaged data; the caller leaves those untouched. */
export function readStored(text: unknown): Stored {
  const json = v.pipe(
    v.string(),
    v.parseJson(),
    v.looseObject({ format: v.pipe(whole, v.minValue(1)) }),
  );
  const data = parseOr("damagedDesign", json, text);
  if (data.format > FORMAT)
    throw new Refusal("newerFormat", { format: data.format, known: FORMAT });
  return parseOr(
    "damagedDesign",
    v.object({ design: designSchema, fingerprint: optionalText }),
    data,
  );
}

/** Our part of a document's flags. */
export function ownFlags(
  flags: Readonly<Record<string, unknown>>,
): Readonly<Record<string, unknown>> {
  const own = flags[MODULE_ID];
  return typeof own === "object" && own !== null ? (own as Record<string, unknown>) : {};
}

/** The design in a table's flags, or `null` if the table is not ours. */
export function storedIn(flags: Readonly<Record<string, unknown>>): Stored | null {
  const { design } = ownFlags(flags);
  return design === undefined ? null : readStored(design);
}

function parseOr<Input, Output>(
  code: string,
  schema: v.GenericSchema<Input, Output>,
  data: unknown,
): Output {
  try {
    return v.parse(schema, data, { abortEarly: true });
  } catch {
    // Tables carried inside tables without end overflow the stack; that is bad data too.
    throw new Refusal(code);
  }
}
