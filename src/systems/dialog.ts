import type { PoolOptions } from "../year-zero/odds.ts";
import type { CheckCard, CheckOdds } from "./check.ts";
import type { Settings } from "./system.ts";

/** The dialog in which a system's players choose their dice. We only read it. */
export interface RollDialog {
  /** The hook that is called each time it is rendered. Other windows may call it too. */
  readonly hook: string;
  /** The selector of its row of buttons. Our line goes above that. */
  readonly footer: string;
  /** One roll for each button, the usual one first. `null` unless it is fully recognised. */
  read(form: DialogForm, settings: Settings): readonly PlannedRoll[] | null;
}

export interface DialogForm {
  /** The system's own application, as unchecked data. */
  readonly app: unknown;
  /** The present value (or the name) of each element that matches. "" for one that has none. */
  values(selector: string, property?: "name"): string[];
}

/** What a button would throw. `button` is its selector, in a dialog whose buttons throw different dice. */
export type PlannedRoll = { readonly button?: string } & (
  { readonly pool: PlannedPool } | { readonly check: PlannedCheck }
);

export interface PlannedPool extends Pick<PoolOptions, "game" | "dice" | "need"> {
  /** False too where a push would not follow the game's usual rules. */
  readonly pushable: boolean;
}

export interface PlannedCheck extends Pick<CheckCard, "totals" | "odds" | "showsTarget"> {
  /** For a target of the user's own. It must not depend on one that is hidden from them. */
  readonly against: (target: number) => CheckOdds;
}
