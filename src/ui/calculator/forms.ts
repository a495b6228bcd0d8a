import { quote } from "../../refusal.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { STEP_LETTERS } from "../../year-zero/rules.ts";
import { choice, type Form, type Stepper } from "../fields.ts";
import { say } from "../words.ts";
import { takePreset, typedPreset } from "./check/preset-text.ts";
import { PRESET_IDS, PRESETS, type Preset, type PresetValues } from "./check/presets.ts";
import { MEASURES } from "./compare/text.ts";
import { gameChoice, isAttackOption, optionSteppers, rollSteppers } from "./pool/setup.ts";
import { opponentExample } from "./pool/text.ts";
import { ranksForm, referenceForm } from "./reference/setup.ts";
import type { CalculatorState } from "./state.ts";

const FORMS = {
  pool: poolForm,
  check: checkForm,
  compare: compareForm,
  ranks: ranksForm,
  reference: referenceForm,
};

/** The form of the view that is shown. */
export function formOf(state: CalculatorState): Form {
  return FORMS[state.view](state);
}

function poolForm({ pool, worldGame }: CalculatorState): Form {
  const { game } = pool;
  const when = choice("when", pool.when, ["when-short", "always"], (value) =>
    say(`Calculator.Pool.When.${value}`),
  );
  const against = { name: "against", value: pool.against, placeholder: opponentExample(game) };
  const armourIsDie = rulesOf(game).armour === "twoStepDice";
  const attack = optionSteppers(pool)
    .filter(isAttackOption)
    .map((option) => (armourIsDie && option.name === "armour" ? armourDie(option) : option));
  return [[gameChoice(game, worldGame), when], rollSteppers(pool), [against, ...attack]];
}

function armourDie({ name, value }: Stepper) {
  // Keys that are numbers come out in ascending order.
  const texts: Record<string, string> = { 0: say("Calculator.Pool.NoArmour") };
  for (const [letter, faces] of Object.entries(STEP_LETTERS)) {
    texts[faces] = `${letter} (d${faces})`;
  }
  return choice(name, String(value), Object.keys(texts), (faces) => texts[faces] ?? "");
}

export function wantedStepper({ wantedPercent: value }: CalculatorState): Stepper {
  return { name: "wanted", value, min: 1, max: 99 };
}

function checkForm(state: CalculatorState): Form {
  const check = { name: "check", value: state.check, hint: say("Calculator.Check.Hint") };
  const chosen = takePreset(state.check)?.id ?? "none";
  const preset = choice("preset", chosen, ["none", ...PRESET_IDS], (id) =>
    say(`Calculator.Preset.${id}`),
  );
  return [[check, preset, wantedStepper(state)], presetFields(state.check)];
}

/** The text is all the state there is: these show what it says, and setting one rewrites it. */
function presetFields(check: string) {
  const preset = typedPreset(check);
  if (!preset) return [];
  const { takes }: Preset = PRESETS[preset.id];
  return Object.entries(takes).map(([key, [min, max, usual = min]]) => {
    const name = `preset-${key}`;
    const value = preset[key as keyof PresetValues] ?? usual;
    const label = quote(`Calculator.PresetField.${preset.id}.${key}`);
    if (key !== "die") return { name, label, value, min, max };
    const sizes = new Set([4, 6, 8, 10, 12, value].map(String));
    return { ...choice(name, String(value), [...sizes], (faces) => `d${faces}`), label };
  });
}

function compareForm({ comparison }: CalculatorState): Form {
  const rolls = comparison.rolls.map((value, at) => ({
    name: `roll-${at}`,
    label: quote("Calculator.Compare.Roll", { number: at + 1 }),
    value,
    swatch: `zo-series-${at}`,
  }));
  const measure = choice("measure", comparison.measure, MEASURES, (value) =>
    say(`Calculator.Compare.Measure.${value}`),
  );
  return [[...rolls, { ...measure, label: quote("Calculator.Compare.Chart") }]];
}
