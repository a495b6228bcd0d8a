import { Tokenizer } from "htmlparser2";
import { parseEntities } from "parse-entities";

const ESCAPES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => ESCAPES[character] ?? character);
}

export interface Tag {
  readonly name: string;
  readonly closes: boolean;
  readonly attributes: Record<string, string>;
  /** Its place in the HTML. */
  readonly at: number;
  /** The text between the tag before and this one. */
  readonly before: string;
}

/**
 * The tags as written, and a nameless one at the end. No tree is built, since deep nesting would
 * cost quadratic time.
 */
export function tagsOf(html: string): Tag[] {
  const tags: Tag[] = [];
  let before = "";
  let attribute = "";
  let attributes = {} as Tag["attributes"];
  const onTag = (closes: boolean) => (at: number, end: number) => {
    const name = html.slice(at, end).toLowerCase();
    tags.push({ name, closes, attributes: (attributes = {}), at, before });
    before = "";
  };
  const skip = () => undefined;
  const callbacks: ConstructorParameters<typeof Tokenizer>[1] = {
    onopentagname: onTag(false),
    onclosetag: onTag(true),
    onend: () => {
      onTag(true)(html.length, html.length);
    },
    ontext: (start, end) => (before += decodeEntities(html.slice(start, end).replace(/\s+/g, " "))),
    onattribname: (start, end) => (attribute = html.slice(start, end).toLowerCase()),
    onattribdata: (start, end) => (attributes[attribute] = html.slice(start, end)),
    onselfclosingtag: () => (attributes["/"] = "/"),
    ...{ ontextentity: skip, onattribentity: skip, onattribend: skip, onopentagend: skip },
    ...{ oncdata: skip, oncomment: skip, ondeclaration: skip, onprocessinginstruction: skip },
  };
  const tokenizer = new Tokenizer({ decodeEntities: false }, callbacks);
  // A "<" that no ">" follows, as in "HP <half", is text.
  html = html.replace(/(?<=^|>)[^>]*$/, (rest) => rest.replaceAll("<", "&lt;"));
  tokenizer.write(html);
  tokenizer.end();
  return tags;
}

export function decodeEntities(text: string): string {
  return text.replace(/&#?\w+;/g, decoded);
}

/** In a browser this asks the browser, which spares the module a table of 2,000 entities. */
function decoded(text: string): string {
  return text.includes("&") ? parseEntities(text) : text;
}

const USUAL_ENTITY = new RegExp(
  "^(?:[AEIOUaeiou](?:grave|acute|circ|uml)|[Yy]acute|yuml|[ANOano]tilde|[Aa]ring|[Cc]cedil|" +
    "[Oo]slash|[Ss]caron|(?:AE|ae|OE|oe|sz)lig|ETH|eth|THORN|thorn|quot|amp|apos|[lg][te]|" +
    "(?:nb|en|em|thin)sp|iexcl|cent|pound|curren|yen|brvbar|sect|uml|copy|ord[fm]|[lr]s?aquo|not|" +
    "shy|reg|macr|deg|plusmn|sup[123]|acute|micro|para|middot|cedil|frac(?:14|12|34)|iquest|times|" +
    "divide|hyphen|[nm]dash|[lr][sd]quo|(?:sb|bd)quo|[Dd]agger|bull|hellip|[Pp]rime|euro|trade|" +
    "[lurdh]arr|minus|ne|equiv)$",
);

/** Stored fingerprints and format 1's outcomes were made with just these, so none may be added. */
export function decodeUsualEntities(text: string): string {
  return text.replace(/&(#x[\da-f]+|#\d+|\w+);/gi, (entity, name: string) => {
    if (USUAL_ENTITY.test(name)) return decoded(entity);
    const code = name.startsWith("#") && Number(`0${name.slice(1)}`);
    return code && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
}

const BREAK = /^(?:br|p|div|li|tr|h[1-6]|blockquote|hr|section)\b/i;

/** What a tag puts between the words on either side of it. */
export function gapAt({ name, closes }: Pick<Tag, "name" | "closes">): string {
  if (BREAK.test(name)) return "\n";
  return closes && /^t[dh]$/i.test(name) ? " " : "";
}

export function tidyLines(text: string): string {
  const lines = text.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
  return lines.filter(Boolean).join("\n");
}

/**
 * The words that a reader sees, a line for each paragraph. Stored fingerprints are made from them,
 * so what counts as a tag here must not follow a parser's judgement.
 */
export function htmlToText(html: string, decode = decodeEntities): string {
  const text = html
    .replace(/\s+/g, " ")
    .replace(/<(\/?)([a-z!][^<>]*)>/gi, (_, slash: string, name: string) =>
      gapAt({ name, closes: slash !== "" }),
    );
  return tidyLines(decode(text));
}

export function textToHtml(text: string): string {
  return text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => `<p>${escapeHtml(line)}</p>`)
    .join("");
}
