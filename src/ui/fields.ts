import { quote, Refusal, type Quote } from "../refusal.ts";
import { inWords, say } from "./words.ts";

interface Labelled {
  /** What the form's `setting` handler and the calculator's address know it by. */
  readonly name: string;
  /** By default, the sentence under `Calculator.Option` that has its name. */
  readonly label?: Quote;
}

/** A whole number, with a button on either side. */
export interface Stepper extends Labelled {
  readonly value: number;
  readonly min: number;
  readonly max: number;
}

interface TextField extends Labelled {
  readonly value: string;
  readonly placeholder?: string;
  readonly hint?: string;
  /** The class of a colour to show beside the label. */
  readonly swatch?: string;
}

/** Rows of fields. */
export type Form = (Stepper | ReturnType<typeof choice> | TextField)[][];

/** For `partials/options`. */
export function optionsView<Value extends string | number>(
  values: readonly Value[],
  chosen: Value | undefined,
  textOf: (value: Value) => string = String,
) {
  return values.map((value) => ({ value, text: textOf(value), chosen: value === chosen }));
}

/** A field in which one of `values` is chosen. */
export function choice<Value extends string>(
  name: string,
  value: Value,
  values: readonly Value[],
  textOf: (value: Value) => string,
) {
  return { name, value, options: optionsView(values, value, textOf) };
}

export function labelOf({ name, label }: Labelled): Quote {
  return label ?? quote(`Calculator.Option.${name}`);
}

/** For `partials/form`. `prefix` keeps the ids apart where a page has two forms. */
export function formView(prefix: string, form: Form) {
  return form.map((row) =>
    row.map((field) => {
      const name = inWords(labelOf(field));
      return {
        ...field,
        id: `${prefix}-${field.name}`,
        label: name,
        fewer: say("Calculator.Fewer", { name }),
        more: say("Calculator.More", { name }),
      };
    }),
  );
}

/** A stepper's buttons stop at its limits, but anything can be typed into it. */
export function requireInRange(...steppers: Stepper[]): void {
  for (const stepper of steppers) {
    const { value, min, max } = stepper;
    if (!Number.isInteger(value) || value < min || value > max) {
      throw new Refusal("stepperOutOfRange", { name: labelOf(stepper), min, max });
    }
  }
}
