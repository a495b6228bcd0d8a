import stringify from "safe-stable-stringify";

/** The same text for equal data, whatever the order of its fields. An undefined one is left out. */
export function dataKey(data: unknown): string {
  return stringify(data) ?? "";
}

export function sameData(a: unknown, b: unknown): boolean {
  return a === b || dataKey(a) === dataKey(b);
}
