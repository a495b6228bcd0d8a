import { Refusal } from "../../refusal.ts";
import { cached } from "../cached.ts";
import { callsIn, textsOf, type Call } from "../design/calls.ts";
import { curveOf } from "../design/curve.ts";
import { outcomesOf } from "../design/outcomes.ts";
import type { Design, Outcome } from "../design/schema.ts";
import { DEEPEST_CALL, reachableFrom, referenceTo, type FindTable } from "./find-tables.ts";
import { endingsOf } from "./layout.ts";
import { MOST_DRAWS } from "./procedure-problems.ts";
import type { Rollable } from "./rollable.ts";
import { withSuccessor } from "./situation.ts";

/** The most that one draw can lead to, and the outcome through which it does. */
interface Most {
  readonly draws: number;
  readonly depth: number;
  readonly outcome: string;
}

const NONE: Most = { draws: 0, depth: 0, outcome: "" };

/**
 * Refuses a table that any roll, in any situation, could not finish: it calls a deleted table, goes
 * round in a circle, asks for too many different outcomes, or passes a limit.
 */
export function checkCalls(table: Rollable, find: FindTable): void {
  reachableFrom(table, find).forEach(callChecker(find));
}

/** As `checkCalls`, without following links. What several tables call is checked only once. */
export function callChecker(find: FindTable): (table: Rollable) => unknown {
  const check = new CallCheck(find);
  return (table) => check.most(table, [], []);
}

class CallCheck {
  readonly #known = new Map<Rollable, Map<string, Most>>();
  readonly #texts = new Map<Rollable, Set<string>>();

  constructor(readonly find: FindTable) {}

  /** `callers` are the table's own outcomes that have called it, and so cannot come up again. */
  most(table: Rollable, trail: readonly Rollable[], callers: readonly string[]): Most {
    const { design } = table;
    if (!design) return NONE;
    const known = cached(this.#known, table, () => new Map<string, Most>());
    return cached(known, JSON.stringify(callers.toSorted()), () => {
      const most = this.#inDesign(design, table, trail, callers);
      const about = { table: table.name, outcome: most.outcome };
      if (most.depth > DEEPEST_CALL) throw tooDeep(about);
      if (most.draws > MOST_DRAWS) throw tooManyDraws(about);
      return most;
    });
  }

  #inDesign(
    design: Design,
    table: Rollable,
    trail: readonly Rollable[],
    callers: readonly string[],
  ): Most {
    const inText = (text: string, caller: string) =>
      (design.procedure ? callsIn(text) : [])
        .map((call) => this.#inCall(call, text, design, table, trail, [...callers, caller]))
        .reduce(both, NONE);
    const inOutcome = (outcome: Outcome): Most => {
      if (callers.includes(outcome.text)) return NONE;
      const [text = NONE, ...moods] = textsOf({ ...outcome, then: undefined }).map((each) =>
        inText(each, outcome.text),
      );
      const carried = outcome.table ? this.#inDesign(outcome.table, table, trail, callers) : NONE;
      return [text, moods.reduce(either, NONE), carried].reduce(both);
    };
    const inZones = design.zones.map(({ outcomes, sharing }) =>
      outcomes
        .map((outcome) => withSuccessor(outcome).map(inOutcome).reduce(either))
        .reduce(sharing === "together" ? both : either, NONE),
    );
    const again = callers.length > 0 && design === table.design;
    return both(inZones.reduce(either, NONE), again ? NONE : inText(design.always ?? "", ""));
  }

  #inCall(
    call: Call,
    outcome: string,
    design: Design,
    table: Rollable,
    trail: readonly Rollable[],
    callers: readonly string[],
  ): Most {
    const reference = referenceTo(call.name, design);
    const called = this.find(reference);
    const about = { table: table.name, outcome, name: called?.name ?? call.name };
    if (!called) {
      if (reference.id !== undefined) throw new Refusal("callsDeletedTable", about);
      return NONE;
    }
    const itself = called === table;
    const texts = cached(this.#texts, called, () => outcomeTexts(called));
    const left = texts.size - (itself ? callers.filter((text) => texts.has(text)).length : 0);
    if (trail.includes(called) || (itself && left === 0)) {
      const circle = [...(itself ? [] : trail.slice(trail.indexOf(called))), table, called];
      throw new Refusal("callCircle", {
        outcome,
        names: circle.map(({ name }) => name).join(" → "),
      });
    }
    const count = curveOf(call.count).highest;
    if (call.different && count > left) {
      throw new Refusal("tooFewDifferent", { ...about, count, left });
    }
    if (trail.length + callers.length > DEEPEST_CALL) throw tooDeep(about);
    const each = itself
      ? this.most(table, trail, callers)
      : this.most(called, [...trail, table], []);
    return { draws: count * (1 + each.draws), depth: 1 + each.depth, outcome };
  }
}

function outcomeTexts(table: Rollable): Set<string> {
  const outcomes = table.design && outcomesOf(table.design).flatMap(withSuccessor);
  return new Set((outcomes ?? endingsOf(table)).map(({ text }) => text));
}

function either(a: Most, b: Most): Most {
  const deeper = b.depth > DEEPEST_CALL || (a.depth <= DEEPEST_CALL && b.draws > a.draws);
  const draws = Math.max(a.draws, b.draws);
  const depth = Math.max(a.depth, b.depth);
  return { draws, depth, outcome: deeper ? b.outcome : a.outcome };
}

function both(a: Most, b: Most): Most {
  return { ...either(a, b), draws: a.draws + b.draws };
}

export function tooDeep({ table, outcome }: { table: string; outcome: string }): Refusal {
  return new Refusal("callsTooDeep", { table, outcome, most: DEEPEST_CALL });
}

export function tooManyDraws({ table, outcome }: { table: string; outcome: string }): Refusal {
  return new Refusal("tooManyDraws", { table, outcome, most: MOST_DRAWS });
}
