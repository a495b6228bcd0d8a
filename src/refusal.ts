import en from "../lang/en.json";

/** What a sentence's `{placeholders}` are filled with. */
export type Details = Readonly<Record<string, unknown>>;

/** Something worth telling that does not stop the work. */
export interface Note {
  readonly code: string;
  readonly data: Details;
  readonly message: string;
}

/** A sentence of ours as a value of another's data, so that each reader gets it in their language. */
export interface Quote {
  readonly sentence: string;
  readonly data: Details;
}

export function quote(key: string, data: Details = {}): Quote {
  return { sentence: key, data };
}

export function isQuote(value: unknown): value is Quote {
  return typeof (value as Partial<Quote> | null | undefined)?.sentence === "string";
}

/** One pass, so that braces in a user's own text are never taken for placeholders. */
export function fillIn(
  sentence: string,
  data: Details,
  asText: (value: unknown) => string,
): string {
  return sentence.replace(/\{(\w+)\}/g, (placeholder, name: string) =>
    name in data ? asText(data[name]) : placeholder,
  );
}

/** What a file of `lang` has for a key under `ZONES_AND_ODDS`. */
export function sentenceIn(file: { ZONES_AND_ODDS?: unknown }, key: string): string | undefined {
  let entry = file.ZONES_AND_ODDS;
  for (const step of key.split(".")) entry = (entry as Details | undefined)?.[step];
  return typeof entry === "string" ? entry : undefined;
}

/** The English sentence for a key, or the key if there is none. */
export function english(key: string, data: Details = {}): string {
  return fillIn(sentenceIn(en, key) ?? key, data, (value) =>
    isQuote(value) ? english(value.sentence, value.data) : String(value),
  );
}

/** The one error that we throw on purpose. A host words it again from `code` and `data`. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: string,
    readonly data: Details = {},
  ) {
    super(english(`Refusal.${code}`, data));
  }
}

/** The data for a sentence whose `{reason}` is another refusal. */
export function because({ code, data }: Refusal): Details {
  return { reason: quote(`Refusal.${code}`, data) };
}

export function note(code: string, data: Details = {}): Note {
  return { code, data, message: english(`Note.${code}`, data) };
}

/** For work whose refusal is an answer to show, such as a preview of half-typed input. */
export function attempt<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    return refusalIn(error);
  }
}

/** For `catch`, where a refusal is expected. Any other error is thrown on. */
export function refusalIn(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** For `catch`, where others' code may fail: the error becomes the `{reason}` of a refusal. */
export function refusing(code: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof Refusal) throw error;
    throw new Refusal(code, { reason: error instanceof Error ? error.message : String(error) });
  };
}
