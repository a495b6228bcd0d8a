import { ratio, type Ratio } from "../../dice/ratio.ts";
import { cached } from "../cached.ts";
import { D66 } from "./curve.ts";
import { outcomesOf } from "./outcomes.ts";
import type { Design, Outcome } from "./schema.ts";

/** `{30%: 1d4 x Gems}`. Without a table of that name it is text. */
export interface Call {
  readonly kind: "call";
  /** With its braces. */
  readonly typed: string;
  readonly name: string;
  /** A number or a formula. */
  readonly count: string;
  readonly different: boolean;
  readonly chance?: Ratio;
}

/** A stretch of an outcome in a procedure. `text` has lost its backslashes. */
export type TextPart =
  | { readonly kind: "text"; readonly typed: string; readonly text: string }
  | { readonly kind: "dice"; readonly typed: string; readonly formula: string }
  | Call;

/** Without a count only the usual dice are taken, so that "a T34" stays a tank. */
const DIE = String.raw`(?:\d{1,4}[dwt](?:[1-9]\d{0,3}|%)(?:[kd][hl]\d{1,3})?|[dwt](?:100|[123]0|12|66|[23468]|%))`;
const NUMBER = String.raw`(?:\d{1,3}(?:[,.\u00a0\u202f]\d{3})+|\d{1,9})`;
/** Money and distances are often written without a space: `3d6gp`, `1d6x10ft`. */
const END = String.raw`(?![.,]\d|(?!(?:[gscep]p|ft|hp|km|m)\b)[\p{L}\p{N}])`;
export const DICE = String.raw`${DIE}(?: ?[-+−] ?${DIE}| ?[-+−×x*] ?${NUMBER}){0,8}${END}`;

const FOUNDRYS = String.raw`(?:\[\[.{1,400}?\]\](?!\])|@\w{1,40}\[[^\]]{1,400}\])(?:\{[^{}]*\})?`;
const TOKEN = new RegExp(
  [
    String.raw`\\(?<escaped>[[{\\]|${DICE})`,
    String.raw`${FOUNDRYS}|https?://\S+|\( ?${DICE} ?\)`,
    String.raw`\{(?<call>[^{}]{1,400})\}`,
    String.raw`(?<![\p{L}\p{N}_]|\d[.,])(?<dice>${DICE})`,
  ].join("|"),
  "giu",
);
const CALL = new RegExp(
  String.raw`^(?:(?<percent>\d{1,9}(?:[.,]\d{1,2})?) ?% ?: ?)?` +
    String.raw`(?:(?<count>[-−]?(?:${DIE}|\d{1,9})(?: ?[-+−*] ?(?:${DIE}|\d{1,9}))*)` +
    String.raw`(?: ?(?:[x×] )?(?<different>different) | ?x | ?× ?))?(?<name>.+)$`,
  "iu",
);

export function readParts(typed: string): TextPart[] {
  if (!/[{\\]|[dwt][\d%]/i.test(typed)) return typed ? [{ kind: "text", typed, text: typed }] : [];
  const parts: TextPart[] = [];
  const addText = (piece: string, text = piece) => {
    const last = parts.at(-1);
    const before = last?.kind === "text" && parts.pop() ? last : { typed: "", text: "" };
    parts.push({ kind: "text", typed: before.typed + piece, text: before.text + text });
  };
  let end = 0;
  for (const { 0: token, index, groups = {} } of typed.matchAll(TOKEN)) {
    if (index > end) addText(typed.slice(end, index));
    end = index + token.length;
    const call = groups.call && readCall(token, groups.call);
    if (call) parts.push(call);
    else if (groups.dice) parts.push({ kind: "dice", typed: token, formula: formulaOf(token) });
    else addText(token, groups.escaped);
  }
  if (end < typed.length) addText(typed.slice(end));
  return parts;
}

function readCall(typed: string, inner: string): Call | undefined {
  const groups = CALL.exec(inner.replace(/\s+/g, " ").trim())?.groups ?? {};
  const { percent, count = "1", different, name } = groups;
  if (!name) return undefined;
  const [whole = "", decimals = ""] = percent?.split(/[.,]/) ?? [];
  const chance = percent && ratio(BigInt(whole + decimals), 100n * 10n ** BigInt(decimals.length));
  return {
    kind: "call",
    typed,
    name,
    count: formulaOf(count),
    different: Boolean(different),
    ...(chance && { chance }),
  };
}

function formulaOf(dice: string): string {
  const formula = dice
    .toLowerCase()
    .replace(/[\s,.]/g, "")
    .replace(/[x×]/g, "*")
    .replaceAll("−", "-")
    .replace(/[wt]/g, "d")
    .replace("d%", "d100");
  return formula === "d66" ? D66 : formula.replace(/(?<!\d)d(?=\d)/g, "1d");
}

export function callsIn(typed: string): Call[] {
  return typed.includes("{") ? readParts(typed).filter((part) => part.kind === "call") : [];
}

/** The texts of an outcome in which calls and dice are read. */
export function textsOf({ text, then, moods = [] }: Outcome): string[] {
  return [text, ...(then === undefined ? [] : [then]), ...moods];
}

const calls = new WeakMap<Design, { call: Call; text: string }[]>();

/** Every call that a design makes itself, with the text that holds it. */
export function callsOf(design: Design): readonly { call: Call; text: string }[] {
  if (!design.procedure) return [];
  return cached(calls, design, () =>
    [...outcomesOf(design).flatMap(textsOf), design.always ?? ""].flatMap((text) =>
      callsIn(text).map((call) => ({ call, text })),
    ),
  );
}

/** For a reader's eyes: calls and dice as typed, without the backslashes. */
export function unescaped(typed: string): string {
  return typed.includes("\\")
    ? readParts(typed)
        .map((part) => (part.kind === "text" ? part.text : part.typed))
        .join("")
    : typed;
}

/** Outside a procedure, a backslash is text. */
export function shownText(typed: string, { procedure }: Design): string {
  return procedure ? unescaped(typed) : typed;
}

/** Plain text as a procedure must hold it, for none of it to be read as a call or as dice. */
export function escapeParts(text: string, kinds = { calls: true, dice: true }): string {
  const tokens = new RegExp(TOKEN);
  let typed = "";
  let end = 0;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    const { escaped, call, dice } = token.groups ?? {};
    if (!escaped && !(call && kinds.calls) && !(dice && kinds.dice)) continue;
    typed += `${text.slice(end, token.index)}\\`;
    end = token.index;
    // What follows an escaped backslash or brace is read afresh.
    if (!dice) tokens.lastIndex = end + 1;
  }
  return typed + text.slice(end);
}
