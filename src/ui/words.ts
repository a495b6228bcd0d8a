import { english, fillIn, Refusal, type Details, type Note } from "../refusal.ts";

export interface Language {
  /** A BCP 47 tag, for numbers, lists and plurals. */
  readonly locale: string;
  /** The unfilled sentence for a key under `ZONES_AND_ODDS`. Without one, it ends in the key. */
  sentence(key: string): string;
}

const ENGLISH: Language = { locale: "en", sentence: english };
let language = ENGLISH;

export function setLanguage(chosen: Language): void {
  language = chosen;
}

export function locale(): string {
  return language.locale;
}

/** For a key that only some languages have. */
export function sentenceIfAny(key: string): string | undefined {
  const sentence = language.sentence(key);
  return sentence.endsWith(key) ? undefined : sentence;
}

/** Plain text, never HTML: a template escapes it. */
export function say(key: string, data: Details = {}): string {
  const sentence = language.sentence(key);
  if (!sentence.includes("{")) return sentence;
  const shown = Object.entries(data).map(
    ([name, value]) => [name, typeof value === "number" ? decimal(value) : value] as const,
  );
  return fillIn(sentence, Object.fromEntries(shown));
}

/** Every digit and no grouping, with the language's decimal sign: as one would type it. */
export function decimal(value: number): string {
  return String(value).replace(".", perLocale(decimalSign));
}

/** For a key with `one` and `other` beneath it, and any further forms that a language needs. */
export function sayCount(key: string, count: number, data: Details = {}): string {
  const form = `${key}.${perLocale(pluralRules).select(count)}`;
  return say(sentenceIfAny(form) ? form : `${key}.other`, { count, ...data });
}

export function sayList(items: readonly string[]): string {
  return perLocale(listFormat).format(items);
}

export function sayNote({ code, data }: Pick<Note, "code" | "data">): string {
  return say(`Note.${code}`, translated(data));
}

/** The sentence for anything caught. */
export function explain(error: unknown): string {
  if (error instanceof Refusal) return sayRefusal(error);
  return say("Unexpected", { message: error instanceof Error ? error.message : String(error) });
}

type Cause = Pick<Refusal, "code" | "data">;

function sayRefusal({ code, data }: Cause): string {
  return say(`Refusal.${code}`, translated(data));
}

/** Data is in English. What `because` and `refusalQuoting` put there has a translation beside it. */
function translated(data: Details): Details {
  const { cause, translation } = data as { cause?: Cause; translation?: Details };
  return { ...data, ...translation, ...(cause && { reason: sayRefusal(cause) }) };
}

/** For a refusal that quotes our own words, such as a field's label. Its `message` stays English. */
export function refusalQuoting(code: string, data: () => Details): Refusal {
  const chosen = language;
  const translation = data();
  language = ENGLISH;
  try {
    const plain = data();
    const differs = Object.keys(plain).some((name) => plain[name] !== translation[name]);
    return new Refusal(code, differs ? { ...plain, translation } : plain);
  } finally {
    language = chosen;
  }
}

const decimalSign = (tag: string) =>
  new Intl.NumberFormat(tag).formatToParts(0.5).find(({ type }) => type === "decimal")?.value ??
  ".";
const pluralRules = (tag: string) => new Intl.PluralRules(tag);
const listFormat = (tag: string) => new Intl.ListFormat(tag);
const formatters = new WeakMap<object, { tag: string; formatter: unknown }>();

/** Intl's formatters are slow to make, and a chat log asks for thousands of numbers. */
export function perLocale<Formatter>(make: (tag: string) => Formatter): Formatter {
  let kept = formatters.get(make);
  if (kept?.tag !== language.locale) {
    kept = { tag: language.locale, formatter: make(language.locale) };
    formatters.set(make, kept);
  }
  return kept.formatter as Formatter;
}
