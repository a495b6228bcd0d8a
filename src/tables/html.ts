import { decodeHTML } from "entities/decode";
import { escapeUTF8 } from "entities/escape";

/** An apostrophe is spelt as in the rows that are stored already. */
export function escapeHtml(text: string): string {
  return escapeUTF8(text).replaceAll("&apos;", "&#x27;");
}

/** Only those with their semicolon: "Pen&notes" has none. */
export function decodeEntities(text: string): string {
  return text.replace(/&#?\w+;/g, (entity) => decodeHTML(entity));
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
    if (USUAL_ENTITY.test(name)) return decodeHTML(entity);
    const code = name.startsWith("#") && Number(`0${name.slice(1)}`);
    return code && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
}

const BREAK = /^(?:br|p|div|li|tr|h[1-6]|blockquote|hr|section)\b/i;

/** What a tag puts between the words on either side of it. */
export function gapAt(name: string, closes: boolean): string {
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
      gapAt(name, slash !== ""),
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

/** Foundry's `@UUID[…]{Label}` as its label, in plain or escaped text. Without one it stays, or is `unlabelled`. */
export function withLabels(text: string, unlabelled?: string): string {
  const link = /@\w+\[[^\]<>]+\](?:\{([^{}<>]*)\})?/g;
  return text.replace(link, (whole, label?: string) => label ?? unlabelled ?? whole);
}
