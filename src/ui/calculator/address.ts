import { Refusal } from "../../refusal.ts";
import { checksum, percentDecoded } from "../../tables/link/encoding.ts";
import { checkInEnglish } from "./check/text.ts";
import { formOf } from "./forms.ts";
import { inEnglish } from "./odds-words.ts";
import { withRank, withRanksMoved } from "./reference/ranks.ts";
import { changeOf, VIEWS, type CalculatorState } from "./state.ts";

// The address holds the shown form's fields by their names, which no language changes. Unlike the
// question as one would type it, they also bring back a form that is half filled in. What is typed
// into a field is put in English words, which every language reads.

const VERSION = "1";

/** The game comes first, since choosing it resets the rest. */
function fieldsOf(state: CalculatorState): Record<string, string | number> {
  // Addresses of version 1 hold the fields of every reference table, shown or not.
  if (state.view === "reference") return { game: state.pool.game, ...state.reference };
  // The check's text already says what a preset's fields do.
  const fields = formOf({ ...state, rankFormula: withRank(state.rankFormula, "rank") })
    .flat()
    .filter(({ name }) => !name.startsWith("preset"));
  return Object.fromEntries(fields.map(({ name, value }) => [name, value]));
}

/** The fragment, without its "#", that opens the calculator on the shown question. */
export function questionFragment(state: CalculatorState): string {
  const fields = new URLSearchParams({ odds: VERSION, view: state.view });
  for (const [name, value] of Object.entries(fieldsOf(state))) {
    fields.append(name, (name === "check" ? checkInEnglish : inEnglish)(String(value)));
  }
  // "3d6 >= 11" without its last character is still a question, so a cut must be noticed.
  fields.append("sum", checksum(fields.toString()));
  // A chat would set what stands between two stars in italics.
  return fields.toString().replaceAll("*", "%2A");
}

/** The state that shows a fragment's question. Refuses one that is not exactly as it was made. */
export function withFragment(state: CalculatorState, fragment: string): CalculatorState {
  const unwrapped = fragment.replace(/(?:%0D|%0A|%20|\s)+/gi, "").replaceAll("&amp;", "&");
  const fields = [fragment, unwrapped, percentDecoded(unwrapped)].map(checkedFields).find(Boolean);
  if (!fields) throw new Refusal("questionLinkDamaged");
  const view = VIEWS.find((known) => known === fields.get("view"));
  if (fields.get("odds") !== VERSION || !view) throw new Refusal("linkNewer");
  const given = [...fields].filter(([name]) => name !== "odds" && name !== "view");
  const shown = given.reduce<CalculatorState>(
    (before, [name, value]) => ({ ...before, ...changeOf(before, name, value) }),
    { ...state, view },
  );
  // A game or a field that we do not know would be passed over, and another question answered.
  const taken = fieldsOf(shown);
  if (given.some(([name, value]) => String(taken[name]) !== value)) throw new Refusal("linkNewer");
  return shown;
}

/** Ignores what follows the checksum, such as the full stop of a sentence around the link. */
function checkedFields(fragment: string): URLSearchParams | undefined {
  const [, query, sum] = /^(.*?)&sum=([\da-f]{8})/s.exec(fragment) ?? [];
  const fields = new URLSearchParams(query);
  return checksum(fields.toString()) === sum ? withRanksMoved(fields) : undefined;
}
