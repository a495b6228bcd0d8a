import { attempt, Refusal } from "../../refusal.ts";
import { chanceView } from "../numbers.ts";
import type { Panel } from "../screen.ts";
import { explain, say } from "../words.ts";
import { checkLine, openedCheck, type ReadoutCheck } from "./check.ts";
import { likelihood } from "./likelihood.ts";
import { fewestPrayerDice, lineOf, type Line } from "./line.ts";
import { openedRoll } from "./opened.ts";
import type { Choices, LinePart, ReadoutRoll } from "./roll.ts";

declare module "../templates.ts" {
  interface Views {
    "readout/readout": { readout: ReturnType<typeof readoutView> | null };
  }
}

/** What a readout is about. With `words`, it says "likely" in place of a number. */
export type Subject = { words: boolean } & ({ check: ReadoutCheck } | { roll: ReadoutRoll });

/** What one viewer has set. The host keeps it, so that it is still there when a card is redrawn. */
export interface ViewerState {
  choices: Partial<Choices>;
}

/** One line of odds, which opens to their details. It is empty while there is no `subject`. */
export function readoutPanel(viewer: ViewerState, subject: () => Subject | null): Panel {
  const choose = (change: Partial<Choices>) => (viewer.choices = { ...viewer.choices, ...change });
  return {
    template: "readout/readout",
    view() {
      const shown = subject();
      return { readout: shown && readoutView(shown, viewer.choices) };
    },
    actions: {
      toggle(summary, screen) {
        // Another readout of the same roll may have been opened in the meantime.
        const fold = summary.parentElement as HTMLDetailsElement;
        choose({ open: !fold.open });
        screen.update();
        // A card is usually the last in the log, so it opens past the bottom edge.
        if (fold.open) fold.scrollIntoView({ block: "nearest" });
      },
    },
    fields: {
      need: ({ value }) => choose({ need: Number(value) }),
      extraDice: ({ value }) => choose({ extraDice: Number(value) }),
      resolve: ({ value }) => choose({ resolve: value ? Number(value) : undefined }),
      against: ({ value }) => choose({ against: value }),
    },
    attach({ root }) {
      // On some systems' cards a click anywhere folds the dice.
      for (const type of ["click", "change"]) {
        root.addEventListener(type, (event) => {
          event.stopPropagation();
        });
      }
    },
  };
}

/** What the viewer has set, and for the rest what the roll starts with. */
export function choicesFor(roll: ReadoutRoll, set: Partial<Choices>): Choices {
  const extraDice = Math.max(set.extraDice ?? 0, fewestPrayerDice(roll));
  return { need: roll.need, ...set, extraDice };
}

function readoutView(subject: Subject, set: Partial<Choices>) {
  const { words } = subject;
  if ("check" in subject) {
    const { check } = subject;
    return { ...lineView(checkLine(check), words), opened: set.open && openedCheck(check, words) };
  }
  const { roll } = subject;
  const choices = choicesFor(roll, set);
  const counted = attempt(() => lineOf(roll, choices));
  // A pool past the limit gets the reason in place of numbers.
  const line = counted instanceof Refusal ? { lead: explain(counted), parts: [] } : counted;
  return { ...lineView(line, words), opened: set.open && openedRoll(roll, choices, line, words) };
}

function lineView({ lead, parts }: Line, words: boolean) {
  return { lead, parts: parts.map((part) => partView(part, words)) };
}

function partView(part: LinePart, words: boolean) {
  if (typeof part === "string") return { before: part };
  if ("warning" in part) return { before: say(`Readout.Warning.${part.warning}`), warns: true };
  const { name, chance, data, warns } = part;
  const sentence = say(`Readout.Figure.${name}.${words ? "Words" : "Exact"}`, data);
  const [before, after] = sentence.split("{chance}");
  if (words) return { before, value: likelihood(chance), after, warns };
  const { percent, detail } = chanceView(chance, 0);
  return { before, value: percent, detail, after, warns };
}
