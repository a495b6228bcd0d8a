import type { Outcome, Zone } from "../../tables/design/schema.ts";
import { splitsByTotal } from "../../tables/design/sharing.ts";
import { outcomesLeft } from "../../tables/draw/situation.ts";
import { number } from "../numbers.ts";
import { shownChance } from "../table-views/shown-chance.ts";
import { explain, say, sayCount } from "../words.ts";
import { chipView, zoneHints, type ChipContext, type Hint } from "./chips.ts";
import type { Figures } from "./editor.ts";
import { isBare, type ZoneFields } from "./zone-fields.ts";

const MOST_CHIPS = 30;

interface ZoneContext extends ChipContext, Figures {
  readonly zoneFields: ZoneFields;
  /** An empty zone is then a fault rather than work to come. */
  readonly saveWasTried: boolean;
}

/** A zone's heading, and under its field how the text was split and shared, or what is wrong. */
export function zoneView(zone: Zone, index: number, context: ZoneContext) {
  const { design, survey, problems, zoneFields, saveWasTried } = context;
  const problem = problems.find((each) => each.zone === index);
  const typed = zoneFields.textOf(zone, design);
  const { outcomes } = zone;
  const totals = survey.curve.spell(zone.ranges);
  const shown = outcomes.slice(0, MOST_CHIPS);
  const empty = problem?.refusal.code === "emptyZone";
  const unreachable = zone.ranges.length > 0 && survey.curve.waysIn(zone.ranges) === 0n;
  return {
    ...survey.lookOf(zone),
    name: zone.name || totals || say("Builder.NoTotals"),
    totals: zone.name ? totals : "",
    chance: shownChance(...survey.waysTo(zone)),
    index,
    typed,
    chips: shown.map((outcome) => chipView(outcome, context)),
    hints: [
      ...shown.flatMap((one) => inheritedHint(one, context)),
      ...zoneHints(zone, shown, context),
    ],
    more:
      outcomes.length > MOST_CHIPS &&
      say("Builder.More", { count: number(outcomes.length - MOST_CHIPS) }),
    sharing: unreachable ? say("Builder.Unreachable") : sharingOf(zone, context),
    // In a numbered row, a comma is more often part of a sentence than a second outcome.
    mayJoin: !zone.name && outcomes.length > 1 && !typed.trim().includes("\n"),
    // Not on a blank form, where five such buttons would drown the five fields.
    empty: empty && (saveWasTried || survey.results.length > 0),
    // A form that is still being filled in should not shout about the zones yet to come.
    problem: problem && (saveWasTried || !empty) && explain(problem.refusal),
  };
}

/** A dragon that is typed over a witch must not silently be used up, or open the witch's sheet. */
function inheritedHint(outcome: Outcome, { zoneFields, situation }: ZoneContext): Hint[] {
  const { id, text } = outcome;
  const former = zoneFields.formerText(outcome);
  const isPlayed = Boolean(situation.used?.[id] ?? situation.weights?.[id]);
  if (former === undefined || (isBare(outcome) && !isPlayed)) return [];
  const mend = { action: "renew", name: id, label: say("Builder.Hint.Renew") } as const;
  return [{ text: say("Builder.Hint.Inherited", { outcome: text, former }), mend }];
}

/** Among the outcomes that can come up now. */
function sharingOf(zone: Zone, { design, situation, survey }: ZoneContext): string {
  const outcomes = outcomesLeft(design, situation)(zone);
  if (outcomes.length < 2) return "";
  if (zone.sharing === "together") return say("Builder.Shared.together");
  if (outcomes.some(({ weight }) => weight)) return say("Builder.Shared.weight");
  if (splitsByTotal({ ...zone, outcomes }, survey.curve)) return say("Builder.Shared.byTotal");
  return sayCount("Builder.Shared.equal", outcomes.length);
}
