import { english, fillIn, Refusal, type Details, type Note } from "../refusal.ts";

export interface Language {
  /** A BCP 47 tag, for numbers, lists and plurals. */
  readonly locale: string;
  /** The unfilled sentence for a key under `ZONES_AND_ODDS`. */
  sentence(key: string): string;
}

let language: Language = { locale: "en", sentence: english };

export function setLanguage(chosen: Language): void {
  language = chosen;
}

export function locale(): string {
  return language.locale;
}

/** Plain text, never HTML: a template escapes it. */
export function say(key: string, data: Details = {}): string {
  return fillIn(language.sentence(key), data);
}

/** For a key with `one` and `other` beneath it, and any further forms that a language needs. */
export function sayCount(key: string, count: number, data: Details = {}): string {
  const form = `${key}.${perLocale(pluralRules).select(count)}`;
  return say(language.sentence(form).endsWith(form) ? `${key}.other` : form, { count, ...data });
}

export function sayList(items: readonly string[]): string {
  return perLocale(listFormat).format(items);
}

export function sayNote({ code, data }: Pick<Note, "code" | "data">): string {
  return say(`Note.${code}`, data);
}

/** The sentence for anything caught. */
export function explain(error: unknown): string {
  if (error instanceof Refusal) return say(`Refusal.${error.code}`, error.data);
  return say("Unexpected", { message: error instanceof Error ? error.message : String(error) });
}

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
