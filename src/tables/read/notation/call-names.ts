import { isCallable } from "../../design/call-names.ts";
import { callsIn } from "../../design/calls.ts";
import { nameKey } from "../../design/tags.ts";
import type { Line } from "../raw-table.ts";

export function callableName(name: string): string {
  const safe = name.replaceAll("{", "(").replaceAll("}", ")");
  return !name || isCallable(safe) ? safe : `(${safe})`;
}

/** The names in braces anywhere in the input, as `nameKey` gives them. */
export function calledNames(lines: readonly Line[]): Set<string> {
  const calls = lines.flatMap(({ text, declares }) => callsIn(declares?.always ?? text));
  return new Set(calls.map(({ name }) => nameKey(name)));
}
