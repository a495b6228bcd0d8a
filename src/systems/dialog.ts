import type { PoolOptions } from "../year-zero/odds.ts";
import type { CheckCard, CheckOdds } from "./check.ts";
import type { Settings } from "./system.ts";

/** The dialog in which a system's players choose their dice. We only read it. */
export interface RollDialog {
  /** Called each time that it is rendered. Other windows may share it. */
  readonly hook: string;
  /** The selector of its row of buttons. Our line goes above that. */
  readonly footer: string;
  /** One roll for each button, the usual one first. `null` unless it is fully recognised. */
  read(form: DialogForm, settings: Settings): readonly PlannedRoll[] | null;
}

export interface DialogForm {
  /** The system's own application, as unchecked data. */
  readonly app: unknown;
  /** Of each element that matches: its value as it is now, or its name. "" if it has none. */
  values(selector: string, property?: "name"): string[];
}

/** What a button would throw. `button` is its selector, where the buttons differ in that. */
export type PlannedRoll = { readonly button?: string } & (
  { readonly pool: PlannedPool } | { readonly check: PlannedCheck }
);

export interface PlannedPool extends Pick<PoolOptions, "game" | "dice" | "need"> {
  /** False too where a push would not follow the game's usual rules. */
  readonly pushable: boolean;
}

export interface PlannedCheck extends CheckCard {
  /** For a target of the user's own. It must not depend on one that is hidden from them. */
  readonly against: (target: number) => CheckOdds;
}
