import { quote } from "../../refusal.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { STEP_LETTERS } from "../../year-zero/rules.ts";
import { optionsView, type Form, type Stepper } from "../fields.ts";
import { inWords, say } from "../words.ts";
import { presetName, takePreset } from "./check/preset-text.ts";
import { PRESET_IDS } from "./check/presets.ts";
import { MEASURES } from "./compare/text.ts";
import { gameChoice, isAttackOption, optionSteppers, rollSteppers } from "./pool/setup.ts";
import { opponentExample } from "./pool/text.ts";
import { inGame, referenceForm } from "./reference/setup.ts";
import type { CalculatorState } from "./state.ts";

/** The form of the view that is shown. */
export function formOf(state: CalculatorState): Form {
  const { view, reference, pool, worldGame } = state;
  if (view === "reference") return referenceForm(inGame(reference, pool.game), worldGame);
  return { pool: poolForm, check: checkForm, compare: compareForm }[view](state);
}

function poolForm({ pool, worldGame }: CalculatorState): Form {
  const { game } = pool;
  const when = {
    name: "when",
    label: quote("Calculator.Option.push"),
    options: optionsView(["when-short", "always"], pool.when, (value) =>
      say(`Calculator.Pool.When.${value}`),
    ),
  };
  const against = { name: "against", text: pool.against, placeholder: opponentExample(game) };
  const armourIsDie = rulesOf(game).armour === "twoStepDice";
  const attack = optionSteppers(pool)
    .filter(isAttackOption)
    .map((option) => (armourIsDie && option.name === "armour" ? armourDie(option) : option));
  return [[gameChoice(game, worldGame), when], rollSteppers(pool), [against, ...attack]];
}

function armourDie({ name, value }: Stepper) {
  const letters = Object.entries(STEP_LETTERS).reverse();
  const names = new Map<number, string>([
    [0, say("Calculator.Pool.NoArmour")],
    ...letters.map(([letter, faces]) => [faces, `${letter} (d${faces})`] as const),
  ]);
  return {
    name,
    options: optionsView([...names.keys()], value, (faces) => names.get(faces) ?? ""),
  };
}

export function wantedStepper({ wantedPercent: value }: CalculatorState): Stepper {
  return { name: "wanted", label: quote("Calculator.Check.Wanted"), value, min: 1, max: 99 };
}

function checkForm(state: CalculatorState): Form {
  const check = {
    name: "check",
    label: quote("Calculator.Check.Label"),
    text: state.check,
    hint: say("Calculator.Check.Hint"),
  };
  const preset = {
    name: "preset",
    label: quote("Calculator.Check.Preset"),
    options: optionsView(["none", ...PRESET_IDS], takePreset(state.check)?.id, (id) =>
      id === "none" ? say("Calculator.Check.NoPreset") : inWords(presetName(id)),
    ),
  };
  return [[check, preset, wantedStepper(state)]];
}

function compareForm({ comparison }: CalculatorState): Form {
  const rolls = comparison.rolls.map((text, at) => ({
    name: `roll-${at}`,
    label: quote("Calculator.Compare.Roll", { number: at + 1 }),
    text,
    swatch: `zo-series-${at}`,
  }));
  const measure = {
    name: "measure",
    label: quote("Calculator.Compare.Chart"),
    options: optionsView(MEASURES, comparison.measure, (value) =>
      say(`Calculator.Compare.Measure.${value}`),
    ),
  };
  return [[...rolls, measure]];
}
