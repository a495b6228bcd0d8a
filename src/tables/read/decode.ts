import { Refusal } from "../../refusal.ts";
import { MOST_ROWS } from "../design/schema.ts";
import { checkLineCount, checkRowCount, checkSize, MOST_BYTES, MOST_LINES } from "./limits.ts";
import type { Notes } from "./notes.ts";
import type { Line } from "./raw-table.ts";

/** Some releases of Node 20 decode this range as Latin-1, which would lose dashes and quotes. */
const WINDOWS_1252 = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

/** How zip archives, the old Office formats and RTF begin. */
const OFFICE = /^(?:PK[^\P{Cc}\s]|ÐÏ\p{Cc}à|\{\\rtf)/u;

/** Text with "\n" line ends, from whatever was passed. */
export function decode(input: unknown, notes: Notes): string {
  const text = typeof input === "string" ? checked(input) : fromBytes(asBytes(input), notes);
  if (text.startsWith("%PDF-")) throw new Refusal("fileIsPdf");
  if (OFFICE.test(text)) throw new Refusal("fileIsOffice");
  // Old editors end a file with Ctrl-Z, and the clipboard may end it with a null.
  let end = text.length;
  while (end > 0 && "\0\u001a".includes(text.charAt(end - 1))) end--;
  if (text.slice(0, end).includes("\0")) throw new Refusal("fileIsNotText");
  const tidy = text
    .slice(0, end)
    .replace(/\r+\n|[\r\v\f\u0085\u2028\u2029]\r*/g, (ends) =>
      ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length),
    )
    // Text from a terminal has codes for its colours.
    .replace(/\p{Cc}(?<!\s)\[[\d;]*m/gu, "")
    .replace(/^[\uFEFF\u200B]+|^ï»¿/gm, "");
  if (tidy.includes("\uFFFD")) notes.add("lostCharacters", { line: lineOf(tidy, "\uFFFD") });
  return tidy;
}

export function toLines(text: string): Line[] {
  const lines = text.split("\n", MOST_LINES + 1);
  checkLineCount(lines.length);
  // Numbers that only ever rise are the rows of one table, whatever the format.
  let rising = 0;
  let last = -1;
  let most = 0;
  for (const [digits] of lines.length > MOST_ROWS ? text.matchAll(/(?<=^[|" ]{0,2})\d+/gm) : []) {
    rising = Number(digits) > last ? rising + 1 : 1;
    last = Number(digits);
    most = Math.max(most, rising);
  }
  checkRowCount(most);
  return lines.map((line, i) => ({ number: i + 1, text: line }));
}

function lineOf(text: string, sought: string): number {
  return text.slice(0, text.indexOf(sought)).split("\n").length;
}

function checked(text: string): string {
  checkSize(text.length);
  if (text.length > MOST_BYTES / 3) checkSize(new TextEncoder().encode(text).length);
  return text;
}

function asBytes(input: unknown): Uint8Array {
  if (ArrayBuffer.isView(input)) {
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  }
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new Refusal("inputIsNotText");
}

function fromBytes(bytes: Uint8Array, notes: Notes): string {
  checkSize(bytes.length);
  const wide = wideEncoding(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const lenient = new TextDecoder().decode(bytes);
    const broken = lenient.split("\uFFFD").length - 1;
    const sound = lenient.replace(/[\0-\x7f\uFFFD]+/g, "").length;
    // UTF-8 that was cut short or has a stray byte is still UTF-8.
    if (sound > 2 * broken || (bytes[0] === 0xef && bytes[1] === 0xbb)) return lenient;
    notes.add("readAsWindows1252");
    return Array.from(bytes, (byte) =>
      byte >= 0x80 && byte < 0xa0 ? WINDOWS_1252.charAt(byte - 0x80) : String.fromCharCode(byte),
    ).join("");
  }
}

/** Without a mark, UTF-16 shows by the zero that goes with every digit, space and line end. */
function wideEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const start = bytes.subarray(0, 2000);
  const zeros = (side: number) => start.filter((byte, i) => byte === 0 && i % 2 === side).length;
  const even = zeros(0);
  const odd = zeros(1);
  if (Math.max(even, odd) < Math.max(2, start.length / 50, 4 * Math.min(even, odd))) return;
  return odd > even ? "utf-16le" : "utf-16be";
}
