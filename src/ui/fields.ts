import { reporting } from "./host.ts";
import { number } from "./numbers.ts";
import { closest } from "./events.ts";
import { refusalQuoting, say } from "./words.ts";

/** A whole number that the user sets with a stepper. */
export interface Stepper {
  readonly field: string;
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
}

/** For the `stepper` partial. `form` keeps ids apart where a page shows two forms. */
export function stepperView(form: string, stepper: Stepper) {
  return {
    ...stepper,
    id: `${form}-${stepper.field}`,
    fewer: say("Calculator.Fewer", { name: stepper.label }),
    more: say("Calculator.More", { name: stepper.label }),
  };
}

/** For the `choice` partial. */
export function choiceView<Value extends string>(
  form: string,
  choice: { field: string; label: string; value: Value; among: readonly Value[] },
  nameOf: (value: Value) => string,
) {
  const { field, label, among } = choice;
  return {
    field,
    label,
    id: `${form}-${field}`,
    options: among.map((value) => ({ value, name: nameOf(value), chosen: value === choice.value })),
  };
}

/** A stepper's buttons stop at its limits, but anything can be typed into it. */
export function requireInRange(steppers: () => readonly Stepper[]): void {
  const at = steppers().findIndex(
    ({ value, min, max }) => !Number.isInteger(value) || value < min || value > max,
  );
  if (at < 0) return;
  throw refusalQuoting("stepperOutOfRange", () => {
    const { label, min, max } = steppers()[at] as Stepper;
    return { name: label, min: number(min), max: number(max) };
  });
}

/**
 * Reports each change to a `data-field` control. A stepper's buttons change its input in place, so
 * the form is not drawn again and the focus stays where it is.
 */
export function onFields(root: HTMLElement, set: (field: string, value: string) => unknown): void {
  const report = (control: HTMLInputElement) => {
    reporting(() => set(control.dataset.field ?? "", control.value));
  };
  root.addEventListener("input", (event) => {
    const control = closest(event, "[data-field]");
    if (control) report(control as HTMLInputElement);
  });
  root.addEventListener("click", (event) => {
    const button = closest(event, "[data-step]");
    const input = button?.parentElement?.querySelector("input");
    if (!button || !input) return;
    const stepped = Math.round(Number(input.value)) + Number(button.dataset.step);
    input.value = String(Math.min(Math.max(stepped, Number(input.min)), Number(input.max)));
    report(input);
  });
}
