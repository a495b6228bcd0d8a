import type { Totals } from "../raw-table.ts";
import { plain } from "./totals.ts";

const LOCALES = "en de fr es it pt nl sv da nb fi pl cs ru".split(" ");

let months: Map<string, number> | undefined;

function monthOf(word: string): number | undefined {
  if (!months) {
    // Excel's German has an abbreviation of its own.
    months = new Map([["mrz", 3]]);
    for (const locale of LOCALES) {
      const format = new Intl.DateTimeFormat(locale, { month: "long", timeZone: "UTC" });
      for (let month = 12; month >= 1; month--) {
        const name = format.format(Date.UTC(2001, month - 1, 1)).toLowerCase();
        for (const key of [name, name.slice(0, 4), name.slice(0, 3)]) {
          if (!months.has(key)) months.set(key, month);
        }
      }
    }
  }
  return months.get(word.toLowerCase());
}

const TIME = /[ T]\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]M)?$/i;
const DAY_FIRST = /^(\d{1,2})[-./ ]{1,2}(\p{L}{3,10})\.?(?:[-/ ]\d{2,4})?$/u;
const MONTH_FIRST = /^(\p{L}{3,10})[-./ ]{1,2}(\d{1,2})(?:,? \d{4})?$/u;
const YEAR_FIRST = /^(?:\d{4}[-/.年])?(\d{1,2})月(\d{1,2})日$|^\d{4}[-/.](\d{1,2})[-/.](\d{1,2})$/;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](?:\d{4}|\d\d)$|^(\d{1,2})\.(\d{1,2})\.$/;

/**
 * The range that a spreadsheet turned into this date. Whether it took "3-5" for March or for May,
 * the two numbers survive, and a range always runs upwards.
 */
export function readDate(cell: string): Totals | undefined {
  if (cell.length > 32 || !/\d/.test(cell) || /^\d+$/.test(cell)) return undefined;
  const text = plain(cell).trim().replace(TIME, "");
  const found = [DAY_FIRST, MONTH_FIRST, YEAR_FIRST, YEAR_LAST]
    .map((form) => form.exec(text))
    .find(Boolean);
  const [first, second] = (found?.slice(1) ?? [])
    .filter(Boolean)
    .map((part) => (/^\d/.test(part) ? Number(part) : monthOf(part)));
  return first && second ? between(first, second, cell) : undefined;
}

/** The days from 2000 to 2050, as a date shows once its cell is formatted as a number again. */
export function readSerialDate(cell: string): Totals | undefined {
  const serial = /^\d{5}$/.test(cell) ? Number(cell) : 0;
  if (serial < 36526 || serial > 55153) return undefined;
  const date = new Date(Date.UTC(1899, 11, 30 + serial));
  return between(date.getUTCMonth() + 1, date.getUTCDate(), cell);
}

function between(first: number, second: number, date: string): Totals {
  return { ranges: [[Math.min(first, second), Math.max(first, second)]], date };
}
