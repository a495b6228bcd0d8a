import { Refusal } from "../refusal.ts";
import { MOST_IN_TERM, type Comparison, type Place } from "./formula.ts";

const MAX_FORMULA_LENGTH = 200;
const ZERO = "0".charCodeAt(0);

/** What word processors and phones put in place of the plain signs. Each is one character. */
const PLAIN_SIGNS: Readonly<Record<string, string>> = { "−": "-", "–": "-", "×": "*", "÷": "/" };

const COMPARISONS: readonly (readonly [string, Comparison])[] = [
  [">=", ">="],
  ["<=", "<="],
  ["≥", ">="],
  ["≤", "<="],
  ["==", "="],
  [">", ">"],
  ["<", "<"],
  ["=", "="],
];

/** The text before the first `#` outside [flavour text], and the comment after it. */
export function splitComment(text: string): [string, string] {
  const at = text.includes("#") ? withoutFlavour(text).indexOf("#") : -1;
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1).trim()];
}

/** With spaces in place of each [flavour text], so that positions stay as they were. */
export function withoutFlavour(text: string): string {
  return text.replace(/\[[^\]]*\]?/g, (flavour) => " ".repeat(flavour.length));
}

/** Dice that `forFoundry` has split. Only as one term are they within the limits and quick to count. */
function rejoined(text: string): string {
  return text.replace(
    /\(999(d[\dFc]+)((?:\+999\1)*)\+(\d{1,3})\1\)/g,
    (_, die: string, middle: string, rest: string) =>
      `(${middle.split("+").length * MOST_IN_TERM + Number(rest)}${die})`,
  );
}

/** Steps through a formula, passing over spaces, [flavour text] and a # comment. */
export class Scanner {
  /** Just past the last thing taken. */
  at = 0;
  readonly #typed: string;
  readonly #plain: string;

  constructor(typed: unknown) {
    if (typeof typed !== "string") throw new Refusal("formulaNotText");
    if (typed.length > MAX_FORMULA_LENGTH) {
      throw new Refusal("formulaTooLong", { length: typed.length, limit: MAX_FORMULA_LENGTH });
    }
    this.#typed = rejoined(typed);
    this.#plain = splitComment(this.#typed)[0].replace(
      /[A-ZДК−–×÷]/g,
      (sign) => PLAIN_SIGNS[sign] ?? sign.toLowerCase(),
    );
    if (this.done) throw new Refusal("formulaEmpty");
  }

  /** Where the next thing starts. */
  get next(): number {
    return this.#skip(this.at);
  }

  get done(): boolean {
    return this.next >= this.#plain.length;
  }

  /** The next character, or "" at the end. */
  peek(): string {
    return this.#plain.charAt(this.next);
  }

  take(word: string): boolean {
    let at = this.at;
    for (let letter = 0; letter < word.length; letter++) {
      at = this.#skip(at);
      if (this.#plain.charCodeAt(at++) !== word.charCodeAt(letter)) return false;
    }
    this.at = at;
    return true;
  }

  /** Takes what a sticky pattern matches, with no spaces passed over inside it. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.next;
    const found = pattern.exec(this.#plain)?.[0];
    if (found !== undefined) this.at = pattern.lastIndex;
    return found;
  }

  /** A space ends a number, so that `2d6 3` is a mistake and not a die of 63 faces. */
  number(): number | undefined {
    const start = this.next;
    let end = start;
    let value = 0;
    for (; ; end++) {
      const digit = this.#plain.charCodeAt(end) - ZERO;
      if (!(digit >= 0 && digit <= 9)) break;
      value = value * 10 + digit;
    }
    if (end === start) return undefined;
    this.at = end;
    if (this.#plain[end] === ".") throw this.#refuseAt("formulaNotWhole", start, /^[\d.]+/);
    if (!Number.isSafeInteger(value)) throw this.refuseSince("formulaNumberTooLarge", start);
    return value;
  }

  comparison(): Comparison | undefined {
    return COMPARISONS.find(([sign]) => this.take(sign))?.[1];
  }

  since(start: number): Place {
    return { text: this.#typed.slice(start, this.at), position: start + 1 };
  }

  refuseSince(code: string, start: number): Refusal {
    return new Refusal(code, { ...this.since(start) });
  }

  requireEnd(): void {
    if (!this.done) throw this.unexpected();
  }

  /** The refusal for whatever comes next, named as closely as we can. */
  unexpected(start = this.next): Refusal {
    if (start >= this.#plain.length) {
      return new Refusal("formulaEndsEarly", { position: start + 1 });
    }
    const rest = this.#plain.slice(start);
    if (/^[<>=≥≤]/.test(rest)) return this.#refuseAt("formulaComparison", start, /^[<>=≥≤]+/);
    if (rest.startsWith("@")) return this.#refuseAt("formulaVariable", start, /^@\{?[\w.]*\}?/);
    return this.#refuseAt("formulaUnexpected", start, /^(\p{L}+|\d+|.)/su);
  }

  #refuseAt(code: string, start: number, extent: RegExp): Refusal {
    return new Refusal(code, {
      text: extent.exec(this.#typed.slice(start))?.[0],
      position: start + 1,
    });
  }

  #skip(from: number): number {
    for (let at = from; ; at++) {
      if (this.#plain[at] === "[") {
        const close = this.#plain.indexOf("]", at);
        if (close < 0) throw new Refusal("formulaUnclosed", { text: "[", position: at + 1 });
        at = close;
      } else if (!this.#isSpace(at)) return at;
    }
  }

  /** Only characters beyond ASCII need the slower pattern. */
  #isSpace(at: number): boolean {
    const code = this.#plain.charCodeAt(at);
    return code <= 32 || (code > 126 && /[\s\u200b]/.test(this.#plain.charAt(at)));
  }
}
