import { spellFormula } from "../../dice/spelling.ts";
import { attempt, Refusal } from "../../refusal.ts";
import { curveOf, D66, diceName, spellRanges } from "../../tables/design/curve.ts";
import type { Design, Range, Sharing, Zone } from "../../tables/design/schema.ts";
import { rowPerTotal } from "../../tables/design/numbered-rows.ts";
import { moveTotals, onDice, removeZone } from "../../tables/design/zones.ts";
import { readTotals } from "../../tables/read/notation/totals.ts";
import { reporting } from "../host.ts";
import { pageOf } from "../pages.ts";
import { onActions } from "../old-panel.ts";
import { closest } from "../events.ts";
import { explain, say } from "../words.ts";
import { countCurves, isUncounted } from "../worker/curves.ts";
import { withZone, zoneOf } from "./places.ts";
import { offerProcedure } from "./procedure-question.ts";
import { asPlainTable } from "./procedure.ts";
import type { Editor, Section } from "./section.ts";
import { render } from "../templates.ts";

const USUAL_DICE = ["2d6", "3d6", "1d8+1d12", "1d6", "1d20", "1d100", "d66"];
const SHARINGS: readonly Sharing[] = ["byTotal", "equal", "together"];

/** The dice, the zones' names and totals, and how each zone is shared. */
export function zonesSection(editor: Editor, id: string): Section {
  let page = 0;
  let counting = false;
  /** What was typed stays in its field after a refusal. */
  const form = { dice: undefined as string | undefined, totals: "", to: 0 };
  let refused: { field: "dice" | "totals"; text: string } | undefined;

  /** An action that makes a step to undo, or shows beside `field` why it cannot. */
  const step = (field: "dice" | "totals", name: string, next: (design: Design) => Design) => () => {
    const design = attempt(() => next(editor.design));
    refused = design instanceof Refusal ? { field, text: explain(design) } : undefined;
    if (design instanceof Refusal) editor.redraw(section);
    else editor.replace(design, name);
  };

  const typedDice = () => {
    const typed = form.dice?.trim() ?? editor.design.formula;
    return /^1?d66$/i.test(typed) ? D66 : spellFormula(typed);
  };

  const countInWorker = (formula: string) => {
    counting = true;
    refused = undefined;
    editor.redraw(section);
    return countCurves([formula]).finally(() => (counting = false));
  };

  const actions = {
    async dice() {
      const formula = attempt(typedDice);
      const isLong = typeof formula === "string" && isUncounted(formula);
      if (isLong) await countInWorker(formula);
      // Other dice may have been typed meanwhile.
      if (isLong && attempt(typedDice) !== formula) {
        editor.redraw(section);
        return;
      }
      step("dice", say("Builder.Step.Dice"), (design) => {
        if (formula instanceof Refusal) throw formula;
        const moved = formula === design.formula ? design : onDice(design, formula);
        form.dice = undefined;
        return moved;
      })();
    },
    move: step("totals", say("Builder.Step.Move"), (design) => {
      const ranges = totalsToMove(form.totals, design.formula);
      form.totals = "";
      return moveTotals(design, ranges, Math.min(form.to, design.zones.length - 1));
    }),
    rows: step("dice", say("Builder.Step.Rows"), rowPerTotal),
    add({ ownerDocument }: HTMLElement) {
      const { zones } = editor.design;
      form.to = zones.length;
      page = Infinity;
      const zone = { name: say("Builder.NewZone"), ranges: [], outcomes: [] };
      editor.replace({ ...editor.design, zones: [...zones, zone] }, say("Builder.Step.Add"));
      ownerDocument.getElementById(`${id}-totals`)?.focus();
    },
    remove(button: HTMLElement) {
      const { ownerDocument } = button;
      editor.replace(removeZone(editor.design, zoneOf(button)), say("Builder.Step.Remove"));
      if (ownerDocument.activeElement === ownerDocument.body) {
        ownerDocument.getElementById(`${id}-add`)?.focus();
      }
    },
    page(button: HTMLElement) {
      page = Number(button.dataset.to);
      editor.redraw(section);
    },
  };

  const section: Section = {
    id: "zones",
    title: "Builder.ZonesTitle",
    controls() {
      const { zones, formula, secret, procedure } = editor.design;
      const { items, pager } = pageOf(zones, { page, size: 25, list: "zones", id: `${id}-zones` });
      const curve = curveOf(formula);
      const labelOf = ({ name, ranges }: Zone) => name || curve.spell(ranges);
      return render("builder/dice-and-zones", {
        id,
        secret,
        procedure,
        pager,
        refused,
        counting,
        dice: form.dice ?? diceName(formula),
        totals: form.totals,
        usualDice: USUAL_DICE,
        onlyZone: zones.length === 1,
        zones: items.map(([index, zone]) => ({
          index,
          name: zone.name,
          label: labelOf(zone),
          totals: curve.spell(zone.ranges) || say("Builder.NoTotals"),
          chosen: index === form.to,
          nameLabel: say("Builder.ZoneName", { zone: labelOf(zone) }),
          sharingLabel: say("Builder.ZoneSharing", { zone: labelOf(zone) }),
          removeLabel: say("Builder.RemoveZone", { zone: labelOf(zone) }),
          sharings: SHARINGS.map((value) => ({
            value,
            label: say(`Builder.Sharing.${value}`),
            chosen: value === zone.sharing,
          })),
        })),
      });
    },
    attach(body) {
      onActions(body, actions);
      body.addEventListener("input", (event) => {
        const field = event.target as HTMLInputElement & HTMLSelectElement;
        const { design } = editor;
        const name = field.dataset.field;
        const value = field.value;
        const inZone = (change: Partial<Zone>) => withZone(design, zoneOf(field), change);
        if (name === "dice" || name === "totals") form[name] = value;
        if (name === "to") form.to = Number(value);
        if (name === "secret") editor.change({ ...design, secret: field.checked || undefined });
        if (name === "procedure" && field.checked) reporting(() => offerProcedure(editor));
        else if (name === "procedure")
          editor.replace(asPlainTable(design), say("Builder.Step.Procedure"));
        if (name === "name") editor.change(inZone({ name: value.trim() }));
        if (name === "sharing")
          editor.change(inZone({ sharing: SHARINGS[field.selectedIndex - 1] }));
      });
      body.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || !closest(event, "input")) return;
        event.preventDefault();
        closest(event, ".zo-row")?.querySelector("button")?.click();
      });
    },
  };
  return section;
}

/** "4", "3-5", "2, 12" or "10+". */
function totalsToMove(typed: string, formula: string): readonly Range[] {
  const curve = curveOf(formula);
  const read = readTotals(typed.trim().replace(/(?<=\d)\s+(?=\d)/g, ","))?.ranges ?? [];
  const ranges = read.map(([low, high]): Range => [
    low,
    high === Infinity ? Math.max(low, curve.totals.at(-1) ?? low) : high,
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
  const low = curve.totals[0];
  const high = curve.totals.at(-1);
  throw new Refusal("totalsOffTheDice", { totals: spellRanges(off), dice, low, high });
}
