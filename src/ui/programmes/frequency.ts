import { Refusal } from "../../refusal.ts";
import { curveOf, diceName } from "../../tables/design/curve.ts";
import type { Design, Range } from "../../tables/design/schema.ts";
import { fitRanges } from "../../tables/fit/fit.ts";
import { addPercents } from "../../tables/fit/percents.ts";
import { falls } from "../../tables/fit/rising.ts";
import { risingWithTension } from "../../tables/programmes/tension/rising.ts";
import { finish, type Work } from "../../dice/work.ts";
import { chanceView, number } from "../numbers.ts";
import { pageOf } from "../pages.ts";
import { say, sayCount } from "../words.ts";
import { remembering } from "../background.ts";
import { ROWS_A_PAGE, someOf, type TabHost, type LiveParts, type ListedTab } from "./tab.ts";
import {
  fittedZone,
  isBlank,
  labelOf,
  newTarget,
  readPercent,
  targetsOf,
  type Target,
} from "./targets.ts";

const USUAL_DICE = ["2d6", "3d6", "1d20", "1d100"];

/** Percentages in, totals out. The table changes only when the user takes the fit. */
export function frequencyTab(host: TabHost): ListedTab {
  const { editor, id } = host;
  const fit = remembering(fitRanges);
  let targets: Target[] = [];
  let formula = "";
  let readFrom = "";

  /** What was typed here lasts until the table's dice or zones are rearranged elsewhere. */
  const follow = ({ design } = editor) => {
    const fresh = targetsOf(design);
    const shape = JSON.stringify([design.formula, fresh]);
    if (shape === readFrom) return;
    readFrom = shape;
    formula = design.formula;
    targets = fresh.length > 0 ? fresh : [newTarget()];
  };

  const page = () => pageOf(targets, { page: host.page, size: ROWS_A_PAGE, list: "outcomes", id });
  const indexAt = (control: HTMLElement) =>
    Number(control.closest<HTMLElement>("[data-target]")?.dataset.target);

  const read = (design: Design) => {
    const listed = targets.filter((target) => !isBlank(target));
    const percents = listed.map((target) => {
      const text = labelOf(target, design);
      if (!text) throw new Refusal("targetWithoutText", { target: targets.indexOf(target) + 1 });
      return readPercent(text, target.percent);
    });
    const zones = listed.map((target, i) => fittedZone(target, design, percents[i] ?? 0));
    const rising = risingWithTension({ ...design, formula }, zones);
    return { listed, percents, zones, rising, rest: addPercents([100, -addPercents(percents)]) };
  };

  function* live(design: Design): Work<LiveParts> {
    const { listed, percents, rising, rest } = read(design);
    if (listed.length === 0) return {};
    if (rest > 0) {
      const left = say("Programmes.Frequency.Left", {
        total: number(100 - rest),
        rest: rest < 0.01 ? rest : number(rest),
      });
      const offer = say("Programmes.Frequency.Offer", { text: say("Table.Nothing") });
      return { main: ["programmes/fit", { id, left, offer }] };
    }
    const { ranges, proven } = yield* fit(formula, percents, rising);
    const curve = curveOf(formula);
    const chances = ranges.map((each) => curve.chanceIn(each));
    const miss = Math.max(
      ...chances.map(({ value }, i) => Math.abs(100 * value - (percents[i] ?? 0))),
    );
    const points =
      miss > 1e-9 && miss < 0.01 ? say("Chance.Below", { percent: number(0.01) }) : number(miss);
    const verdict = say(
      proven ? "Programmes.Frequency.Closest" : "Programmes.Frequency.NotProven",
      { points, dice: diceName(formula) },
    );
    const held = (target: Target) =>
      target.zones.flatMap((zone) => design.zones[zone]?.ranges ?? []);
    const getsRarer = (dealt: readonly (readonly Range[])[]) =>
      rising !== undefined &&
      falls(formula, curve.totalsIn(dealt.filter((_, i) => rising.rises[i]).flat()), rising);
    const fitGetsRarer = getsRarer(ranges);
    const taken =
      formula === design.formula &&
      (fitGetsRarer || !getsRarer(listed.map(held))) &&
      listed.every((target, i) => curve.chanceIn(held(target)).fraction === chances[i]?.fraction);
    const given = page().items.flatMap(([index, target]) => {
      const at = listed.indexOf(target);
      const chance = chances[at];
      const dealt = ranges[at] ?? [];
      if (!chance) return [];
      // A fit that changes nothing may still sit on other totals than the table's own.
      const on = curve.spell(taken ? curve.rangesOf(curve.totalsIn(held(target))) : dealt);
      const totals = on && say("Programmes.Frequency.On", { totals: on });
      return [
        [`given-${index}`, ["programmes/given", { chance: chanceView(chance), totals }]] as const,
      ];
    });
    const leftOut = listed
      .filter((_, i) => !ranges[i]?.length)
      .map((each) => labelOf(each, design));
    const warning =
      leftOut.length > 0 &&
      sayCount("Programmes.Frequency.LeftOut", leftOut.length, {
        outcomes: someOf(leftOut),
        dice: diceName(formula),
      });
    const warnings = [warning, fitGetsRarer && say("Programmes.Frequency.Falls")].filter(Boolean);
    const main = ["programmes/fit", { id, verdict, warnings, taken }] as const;
    return { ...Object.fromEntries(given), main };
  }

  const typed = (key: "text" | "percent") => (field: HTMLInputElement) => {
    const target = targets[indexAt(field)];
    if (target) target[key] = field.value;
    host.refresh();
  };
  const redrawAt = (name: string) => {
    host.redraw();
    host.focus(name);
  };

  return {
    title: "Programmes.Frequency.Title",
    template: "programmes/frequency",
    inUse: ({ zones }) => zones.some(({ asked }) => asked !== undefined),
    context() {
      follow();
      const { items, pager } = page();
      const dice = [...new Set([editor.design.formula, ...USUAL_DICE])];
      const rows = items.map(([index, target]) => {
        const isNew = target.zones.length === 0;
        const text = isNew
          ? say("Programmes.Frequency.Line", { line: index + 1 })
          : labelOf(target, editor.design);
        const percentLabel = say("Programmes.Frequency.PercentFor", { text });
        const removeLabel = say("Programmes.Frequency.Remove", { text });
        return {
          index,
          isNew,
          label: text,
          text: target.text,
          percent: target.percent,
          percentLabel,
          removeLabel,
        };
      });
      return {
        rows,
        pager,
        dice: dice.map((value) => ({ value, name: diceName(value), chosen: value === formula })),
      };
    },
    live,
    fields: {
      text: typed("text"),
      percent: typed("percent"),
      dice(field) {
        formula = field.value;
        host.refresh();
      },
    },
    actions: {
      "programme-add": () => {
        host.page = Infinity;
        redrawAt(`target-${targets.push(newTarget()) - 1}`);
      },
      "programme-remove": (button) => {
        targets.splice(indexAt(button), 1);
        redrawAt("add");
      },
      "programme-afresh": () => {
        targets = [newTarget()];
        redrawAt("target-0");
      },
      "programme-rest": () => {
        const { listed, percents, rest } = read(editor.design);
        const text = say("Table.Nothing");
        const at = listed.findIndex((target) => labelOf(target, editor.design) === text);
        const percent = String(addPercents([percents[at] ?? 0, rest]));
        const nothing = { ...(listed[at] ?? newTarget(text)), percent };
        targets = at < 0 ? [...listed, nothing] : listed.with(at, nothing);
        redrawAt("add");
        host.focus("take");
      },
      "programme-take": () => {
        const { design } = editor;
        const { percents, zones: asked, rising } = read(design);
        const { ranges } = finish(fit(formula, percents, rising));
        const zones = asked
          .map((zone, i) => ({ ...zone, ranges: ranges[i] ?? [] }))
          .filter((zone) => zone.ranges.length > 0);
        readFrom = "";
        editor.replace({ ...design, formula, zones }, say("Programmes.Step.Fit"));
        host.focus("add");
      },
    },
  };
}
