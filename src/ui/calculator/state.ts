import type { GameId } from "../../year-zero/rules.ts";
import { presetExample, takePreset, withPresetValue } from "./check/preset-text.ts";
import { PRESET_IDS } from "./check/presets.ts";
import { MEASURES, type ComparedRolls } from "./compare/text.ts";
import { DEFAULT_GAME, newSetup, withField, type PoolSetup } from "./pool/setup.ts";
import { newReferenceSetup, withReferenceField, type ReferenceSetup } from "./reference/setup.ts";

export const VIEWS = ["pool", "check", "compare", "ranks", "reference"] as const;

/** All that the user has set, as plain data. A host may keep it, to open the calculator as it was left. */
export interface CalculatorState {
  /** The world's own game, which is listed first. */
  readonly worldGame: GameId | null;
  view: (typeof VIEWS)[number];
  pool: PoolSetup;
  check: string;
  /** What was typed before a preset was chosen. Choosing none brings it back. */
  ownCheck: string;
  comparison: ComparedRolls;
  wantedPercent: number;
  totalsOpen: boolean;
  /** It also holds the numbers of the view `ranks`. */
  reference: ReferenceSetup;
  rankFormula: string;
}

const DEFAULT_CHECK = "3d6 >= 11";

export function newCalculatorState(worldGame: GameId | null): CalculatorState {
  return {
    worldGame,
    view: "pool",
    pool: newSetup(worldGame ?? DEFAULT_GAME),
    check: DEFAULT_CHECK,
    ownCheck: DEFAULT_CHECK,
    comparison: { rolls: ["2d6", "1d12", "", ""], measure: "exactly" },
    wantedPercent: 65,
    totalsOpen: false,
    reference: newReferenceSetup(),
    rankFormula: "(rank)d6",
  };
}

/** What setting a field of the shown form changes. The address sets them too, by the same names. */
export function changeOf(
  { view, pool, check, ownCheck, comparison, reference }: CalculatorState,
  name: string,
  value: string,
): Partial<CalculatorState> {
  if (view === "pool") return { pool: withField(pool, name, value) };
  if (name === "rankFormula") return { rankFormula: value };
  if (view === "reference" || view === "ranks") {
    return { reference: withReferenceField(reference, name, value) };
  }
  if (view === "compare") {
    const measure = MEASURES.find((known) => name === "measure" && known === value);
    const rolls = comparison.rolls.map((roll, at) => (name === `roll-${at}` ? value : roll));
    return { comparison: { rolls, measure: measure ?? comparison.measure } };
  }
  if (name === "check") return { check: value };
  if (name === "wanted") return { wantedPercent: Number(value) };
  if (name.startsWith("preset-")) {
    return { check: withPresetValue(check, name.replace("preset-", ""), value) };
  }
  const preset = PRESET_IDS.find((id) => id === value);
  const own = takePreset(check) ? ownCheck : check;
  return { check: preset ? presetExample(preset) : own, ownCheck: own };
}
