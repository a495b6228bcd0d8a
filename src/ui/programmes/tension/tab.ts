import { toChance } from "../../../dice/chance.ts";
import { ZERO, type Ratio } from "../../../dice/ratio.ts";
import { twoDice } from "../../../dice/spelling.ts";
import { cached } from "../../../tables/cached.ts";
import { outcomesOf } from "../../../tables/design/outcomes.ts";
import type { Design } from "../../../tables/design/schema.ts";
import {
  type Tension,
  tension as tensionProgramme,
  TENSION_DICE,
} from "../../../tables/programmes/tension/tension.ts";
import { tensionSteps, type TensionStep } from "../../../tables/programmes/tension/steps.ts";
import type { Work } from "../../../dice/work.ts";
import { withOutcomeAt } from "../../builder/places.ts";
import { chanceView, percent } from "../../numbers.ts";
import { pageOf } from "../../pages.ts";
import { say, sayList } from "../../words.ts";
import {
  outcomeRows,
  ROWS_A_PAGE,
  someOf,
  wholeNumberIn,
  type TabHost,
  type LiveParts,
  type Tab,
} from "../tab.ts";

/** The second die's steps, and the chances at each, with a modifier to try. */
export function tensionTab(host: TabHost): Tab {
  const { editor, id } = host;
  let modifier = 0;
  let page = 0;
  const set = (tension: Tension | undefined) => {
    editor.change({ ...editor.design, tension });
  };
  const adjust = (change: Partial<Tension>) => {
    set(editor.design.tension && { ...editor.design.tension, ...change });
  };

  function* live(design: Design): Work<LiveParts> {
    const { tension } = design;
    const problem = tension && tensionProgramme.problem(tension, design);
    if (problem) throw problem;
    if (!tension && modifier === 0) return {};
    const steps = yield* tensionSteps(design, modifier);
    const cells = (chance: (step: TensionStep) => Ratio | undefined) =>
      steps.map((step) => chanceView(toChance(chance(step) ?? ZERO), 1));
    const texts = [...(steps[0]?.chances.keys() ?? [])];
    const { items, pager } = pageOf(texts, {
      page,
      size: ROWS_A_PAGE,
      list: "steps",
      id: `${id}-steps`,
    });
    const rows = items.map(([, text]) => ({
      text,
      cells: cells(({ chances }) => chances.get(text)),
    }));
    const context = {
      rows,
      pager,
      heads: steps.map(({ die }) => ({
        name: stepName(die, modifier),
        start: die && die === tension?.start,
      })),
      resets: tension?.automatic && cells(({ eventful }) => eventful),
      warnings: [
        ...quietWarnings(design),
        ...fallWarnings(steps),
        ...stepWarnings(steps, modifier),
      ],
    };
    return { main: ["programmes/tension/steps", context] };
  }

  return {
    title: "Programmes.Tension.Title",
    template: "programmes/tension/tab",
    context() {
      const { tension } = editor.design;
      const dice = TENSION_DICE.map((die) => ({
        die,
        name: stepName(die, 0),
        chosen: die === tension?.start,
      }));
      const list = tension && outcomeRows(host, ({ quiet }) => ({ quiet }));
      return { tension, dice, modifier: modifier || "", ...list };
    },
    live,
    turnTo: (to) => (page = to),
    fields: {
      on({ checked }) {
        // Starting on the table's own die leaves its chances as they were.
        const own = twoDice(editor.design.formula)?.second;
        const start = TENSION_DICE.find((die) => die === own) ?? 6;
        set(checked ? { start, automatic: false } : undefined);
      },
      start: ({ value }) => {
        adjust({ start: Number(value) });
      },
      automatic: ({ checked }) => {
        adjust({ automatic: checked });
      },
      quiet(field) {
        editor.change(
          withOutcomeAt(editor.design, field, () => ({ quiet: field.checked || undefined })),
        );
      },
      modifier(field) {
        modifier = wholeNumberIn(field) ?? 0;
        host.refresh();
      },
    },
  };
}

function stepName(die: number | undefined, modifier: number): string {
  if (die) return say("Programmes.Tension.Die", { die });
  return modifier < 0 ? `−${-modifier}` : `+${modifier}`;
}

function quietWarnings(design: Design): string[] {
  const outcomes = outcomesOf(design);
  if (!design.tension?.automatic || outcomes.length === 0) return [];
  if (outcomes.every(({ quiet }) => quiet)) return [say("Programmes.Tension.AllQuiet")];
  return outcomes.some(({ quiet }) => quiet) ? [] : [say("Programmes.Tension.NoneQuiet")];
}

/** The whole point of tension is that something gets likelier, and a table's totals can undo that. */
function fallWarnings(steps: readonly TensionStep[]): string[] {
  const at = ({ die, eventful }: TensionStep) =>
    say("Programmes.Tension.ChanceAt", {
      chance: percent(toChance(eventful), 1),
      step: stepName(die, 0),
    });
  const value = (step?: TensionStep) => (step ? toChance(step.eventful).value : NaN);
  const isLower = (i: number) => value(steps[i]) < value(steps[i - 1]);
  const falling = steps.filter((_, i) => isLower(i) || isLower(i + 1));
  return falling.length > 0
    ? [say("Programmes.Tension.Falls", { chances: sayList(falling.map(at)) })]
    : [];
}

/** Steps that share a warning share a line, or a modifier would bring ten of them. */
function stepWarnings(steps: readonly TensionStep[], modifier: number): string[] {
  const lost = new Map<string, string[]>();
  const piles = new Map<string, string[]>();

  for (const { die, impossible, pile } of steps) {
    const step = stepName(die, modifier);
    if (impossible.length > 0) cached(lost, someOf(impossible), () => []).push(step);
    if (!pile) continue;
    const chance = percent(toChance(pile.chance), 1);
    const end = say(`Programmes.Tension.End.${pile.end}`, { total: pile.total });
    cached(piles, end, () => []).push(say("Programmes.Tension.ChanceAt", { chance, step }));
  }
  return [
    ...[...lost].map(([outcomes, at]) =>
      say("Programmes.Tension.Impossible", { outcomes, steps: sayList(at) }),
    ),
    ...[...piles].map(([end, at]) => say("Programmes.Tension.Pile", { end, chances: sayList(at) })),
  ];
}
