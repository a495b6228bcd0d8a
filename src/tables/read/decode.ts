import {
  getBOMEncoding,
  labelToName,
  legacyHookDecode,
  TextDecoder,
} from "@exodus/bytes/encoding-browser.js";
import { detect } from "chardet";
import { Refusal } from "../../refusal.ts";
import { checkSize, MOST_BYTES } from "./limits.ts";
import type { Notes } from "./notes.ts";

/** How zip archives, the old Office formats and RTF begin. */
const OFFICE = /^(?:PK[^\P{Cc}\s]|ÐÏ\p{Cc}à|\{\\rtf)/u;
/** The detector would take seconds over a whole file. */
const SAMPLED_BYTES = 2 ** 16;

/** A file's likeliest encoding, by its name in the Encoding Standard. */
export function encodingOf(bytes: Uint8Array): string {
  try {
    // A short text in UTF-8 may look more like something else to the detector.
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return "UTF-8";
  } catch {
    const label = getBOMEncoding(bytes) ?? detect(bytes.subarray(0, SAMPLED_BYTES));
    return labelToName(label ?? "") ?? "UTF-8";
  }
}

export function decodeFile(bytes: Uint8Array, encoding: string): string {
  checkSignature(String.fromCharCode(...bytes.subarray(0, 8)));
  return tidied(legacyHookDecode(bytes, encoding));
}

/** Text with "\n" line ends, from whatever was passed. */
export function decode(input: unknown, notes: Notes): string {
  const text = typeof input === "string" ? fromString(input) : fromBytes(input, notes);
  const lost = text.indexOf("\uFFFD");
  if (lost >= 0) notes.add("lostCharacters", { line: text.slice(0, lost).split("\n").length });
  return text;
}

function fromString(text: string): string {
  checkSize(text.length);
  if (text.length > MOST_BYTES / 3) checkSize(new TextEncoder().encode(text).length);
  checkSignature(text);
  return tidied(text);
}

function fromBytes(input: unknown, notes: Notes): string {
  const view = input instanceof ArrayBuffer ? new DataView(input) : input;
  if (!ArrayBuffer.isView(view)) throw new Refusal("inputIsNotText");
  checkSize(view.byteLength);
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  const encoding = encodingOf(bytes);
  if (encoding !== "UTF-8") notes.add("readAsEncoding", { encoding });
  return decodeFile(bytes, encoding);
}

function checkSignature(start: string): void {
  if (start.startsWith("%PDF-")) throw new Refusal("fileIsPdf");
  if (OFFICE.test(start)) throw new Refusal("fileIsOffice");
}

function tidied(text: string): string {
  // Old editors end a file with Ctrl-Z, and the clipboard may end it with a null.
  let end = text.length;
  while (end > 0 && "\0\u001a".includes(text.charAt(end - 1))) end--;
  const body = text.slice(0, end);
  if (body.includes("\0")) throw new Refusal("fileIsNotText");
  return (
    body
      .replace(/\r+\n|[\r\v\f\u0085\u2028\u2029]\r*/g, (ends) =>
        ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length),
      )
      // Text from a terminal has codes for its colours.
      .replace(/\p{Cc}(?<!\s)\[[\d;]*m/gu, "")
      .replace(/^[\uFEFF\u200B]+|^ï»¿/gm, "")
  );
}
