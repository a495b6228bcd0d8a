export type Comparison = ">=" | ">" | "<=" | "<" | "=";

/** A piece of what was typed, for a refusal to point at. Positions count from 1. */
export interface Place {
  readonly text: string;
  readonly position: number;
}

export interface Condition {
  readonly comparison: Comparison;
  readonly target: number;
}

export type Modifier = Place &
  (
    | { readonly name: "kh" | "kl" | "dh" | "dl" | "min" | "max"; readonly number: number }
    | ({ readonly name: "r" | "rr" | "cs" } & Condition)
  );

/** Dice of one size, such as `4d6kh3`, whose sum counts `multiplier` times. */
export interface Term extends Place {
  readonly multiplier: number;
  readonly count: number;
  readonly faces: number;
  /** 1, or -1 for a Fate die. */
  readonly lowestFace: number;
  readonly modifiers: readonly Modifier[];
}

/** A formula with its parentheses multiplied out. */
export interface Formula {
  readonly terms: readonly Term[];
  readonly constant: number;
}

export function meets(value: number, { comparison, target }: Condition): boolean {
  switch (comparison) {
    case ">=":
      return value >= target;
    case ">":
      return value > target;
    case "<=":
      return value <= target;
    case "<":
      return value < target;
    case "=":
      return value === target;
  }
}

export function placeOf({ text, position }: Place): { text: string; position: number } {
  return { text, position };
}
