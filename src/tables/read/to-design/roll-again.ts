import { english } from "../../../refusal.ts";
import { isCallable } from "../../design/call-names.ts";
import { mapTexts } from "../../design/map-texts.ts";
import { outcomesOf } from "../../design/outcomes.ts";
import { asCall } from "../../design/roll-again-words.ts";
import type { Design } from "../../design/schema.ts";
import { excerpt, type Notes } from "../notes.ts";

/** Makes "Roll twice" and its kin calls of the table itself. */
export function withRollsAgain(design: Design, notes: Notes): Design {
  const name = isCallable(design.name) ? design.name : english("Import.ThisTable");
  const calls = new Map(outcomesOf(design).map(({ text }) => [text, asCall(text, name)]));
  const changed = [...calls].filter(([, call]) => call);
  // With nothing else to come up, the roll would never end.
  if (changed.length === 0 || changed.length === calls.size) return design;
  for (const [text, call] of changed) notes.add("readAsRollAgain", { text: excerpt(text), call });
  const called = mapTexts(design, (text) => calls.get(text) ?? text);
  return { ...called, calls: [...(design.calls ?? []), { name, id: design.id }] };
}
