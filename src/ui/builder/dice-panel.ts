import { spellFormula } from "../../dice/spelling.ts";
import { attempt, Refusal } from "../../refusal.ts";
import { curveOf, D66, diceName, spellRanges } from "../../tables/design/curve.ts";
import { rowPerTotal } from "../../tables/design/numbered-rows.ts";
import type { Design, Range, Sharing, Zone } from "../../tables/design/schema.ts";
import { moveTotals, removeZone } from "../../tables/design/zones.ts";
import { readTotals } from "../../tables/read/notation/totals.ts";
import { optionsView } from "../fields.ts";
import { Pages } from "../pages.ts";
import type { Panel } from "../screen.ts";
import { countCurves, formulasOf, isUncounted } from "../slow/curves.ts";
import { explain, say } from "../words.ts";
import { changeDice } from "./aside.ts";
import type { Editor } from "./editor.ts";
import { withZone, zoneOf } from "./places.ts";
import { endProcedure, offerProcedure } from "./procedure-question.ts";

declare module "../templates.ts" {
  interface Views {
    "builder/dice-and-zones": ReturnType<typeof diceView>;
  }
}

const USUAL_DICE = ["2d6", "3d6", "1d8+1d12", "1d6", "1d20", "1d100", "d66"];
const SHARINGS: readonly Sharing[] = ["byTotal", "equal", "together"];

/** What was typed stays in its field after a refusal. */
interface DiceForm {
  dice?: string;
  totals: string;
  /** The index of the zone that is to get the totals. */
  to: number;
  counting?: boolean;
  refused?: { field: "dice" | "totals"; refusal: Refusal };
}

/** The dice, the zones' names and totals, and how each zone is shared. */
export function dicePanel(editor: Editor): Panel {
  const pages = new Pages(25);
  const form: DiceForm = { totals: "", to: 0 };

  /** Makes a step to undo, or shows beside `field` why it cannot. */
  const step = (field: "dice" | "totals", name: string, next: (design: Design) => Design) => {
    const design = attempt(() => next(editor.design));
    form.refused = design instanceof Refusal ? { field, refusal: design } : undefined;
    if (!(design instanceof Refusal)) editor.change(design, name);
  };
  const typedDice = () => {
    const typed = form.dice?.trim() ?? editor.design.formula;
    return /^1?d66$/i.test(typed) ? D66 : spellFormula(typed);
  };
  const changeZone = (field: HTMLElement, change: Partial<Zone>) => {
    editor.change(withZone(editor.design, zoneOf(field), change));
  };

  return {
    template: "builder/dice-and-zones",
    view: () => diceView(editor, form, pages),
    fields: {
      dice: ({ value }) => (form.dice = value),
      totals: ({ value }) => (form.totals = value),
      to: ({ value }) => (form.to = Number(value)),
      secret({ checked }) {
        editor.change({ ...editor.design, secret: checked || undefined });
      },
      async procedure({ checked }) {
        if (checked) await offerProcedure(editor);
        else editor.change(endProcedure(editor.design), "Builder.Step.Procedure");
      },
      name(field) {
        changeZone(field, { name: field.value.trim() });
      },
      sharing(field) {
        changeZone(field, { sharing: SHARINGS.find((each) => each === field.value) });
      },
    },
    actions: {
      page: pages.turn,
      async dice() {
        const formula = attempt(typedDice);
        const formulas = formulasOf(editor.design.aside?.dice);
        if (typeof formula === "string") formulas.push(formula);
        if (formulas.some(isUncounted)) {
          form.counting = true;
          form.refused = undefined;
          await countCurves(formulas).finally(() => (form.counting = false));
          // Other dice may have been typed meanwhile.
          if (attempt(typedDice) !== formula) return;
        }
        step("dice", "Builder.Step.Dice", (design) => {
          if (formula instanceof Refusal) throw formula;
          const moved = formula === design.formula ? design : changeDice(design, formula);
          form.dice = undefined;
          return moved;
        });
      },
      move() {
        step("totals", "Builder.Step.Move", (design) => {
          const ranges = totalsToMove(form.totals, design.formula);
          form.totals = "";
          return moveTotals(design, ranges, form.to);
        });
      },
      rows() {
        step("dice", "Builder.Step.Rows", rowPerTotal);
      },
      add(_, screen) {
        const { zones } = editor.design;
        form.to = zones.length;
        pages.show(zones.length);
        const zone = { name: say("Builder.NewZone"), ranges: [], outcomes: [] };
        editor.change({ ...editor.design, zones: [...zones, zone] }, "Builder.Step.Add");
        screen.focus("[data-field=totals]");
      },
      remove(button, screen) {
        editor.change(removeZone(editor.design, zoneOf(button)), "Builder.Step.Remove");
        if (!screen.focus(`#${button.id}:enabled`)) screen.focus("[data-do=add]");
      },
    },
  };
}

function diceView({ id, design }: Editor, form: DiceForm, pages: Pages) {
  const { zones, formula } = design;
  const { items, pager } = pages.of(zones);
  const curve = curveOf(formula);
  // The list holds only this page's zones, and totals must go to the one that it shows.
  if (!items.some(([index]) => index === form.to)) form.to = items[0]?.[0] ?? 0;
  return {
    ...form,
    problem: form.refused && explain(form.refused.refusal),
    id,
    design,
    pager,
    dice: form.dice ?? diceName(formula),
    usualDice: USUAL_DICE,
    onlyZone: zones.length === 1,
    zones: items.map(([index, { name, ranges, sharing }]) => {
      const totals = curve.spell(ranges);
      const zone = name || totals;
      return {
        index,
        name,
        label: zone,
        totals: totals || say("Builder.NoTotals"),
        nameLabel: say("Builder.ZoneName", { zone }),
        sharingLabel: say("Builder.ZoneSharing", { zone }),
        removeLabel: say("Builder.RemoveZone", { zone }),
        options: optionsView(SHARINGS, sharing, (each) => say(`Builder.Sharing.${each}`)),
      };
    }),
  };
}

/** "4", "3-5", "2, 12" or "10+". */
function totalsToMove(typed: string, formula: string): readonly Range[] {
  const curve = curveOf(formula);
  const read = readTotals(typed.trim().replace(/(?<=\d)\s+(?=\d)/g, ","))?.ranges ?? [];
  const ranges = read.map(([low, high]): Range => [
    low,
    high === Infinity ? Math.max(low, curve.highest) : high,
  ]);
  if (
    ranges.length === 0 ||
    !ranges.every(([low, high]) => low <= high && Number.isFinite(high - low))
  ) {
    throw new Refusal("unreadableTotals", { typed });
  }
  const off = ranges.filter((range) => curve.waysIn([range]) === 0n);
  if (off.length === 0) return ranges;
  const dice = diceName(formula);
  const { lowest: low, highest: high } = curve;
  throw new Refusal("totalsOffTheDice", { totals: spellRanges(off), dice, low, high });
}
