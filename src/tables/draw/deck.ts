import { chanceOf, type Chance } from "../../dice/chance.ts";
import { plus, ratio, ZERO, type Ratio } from "../../dice/ratio.ts";
import { addTo } from "../add-to.ts";
import { cached } from "../cached.ts";
import { curveOf } from "../design/curve.ts";
import type { Outcome, Zone } from "../design/schema.ts";
import { endingsOf, type Ending, type Layout, type Row } from "./layout.ts";
import { Lookup } from "./lookup.ts";
import { outcomesLeft, stockLeft, type Situation } from "./situation.ts";
import { keyOf, landingsOf, successorEnding, type Landing } from "./tables-in-play.ts";

/** The ways to throw a row, which the outcomes that are left on it share. */
interface Share {
  ways: bigint;
  /** Of those ways, how many belonged at first to the outcomes that are still left. */
  left: bigint;
}

/**
 * A table that is laid out once for many draws. The dice are thrown again for an outcome that has
 * been used up since, so a draw does not cost the size of the table.
 */
export class Deck {
  readonly #shares = new Map<Row | Row["next"], Share>();
  readonly #all: Landing[] = [];
  /** Each landing is listed under its `keyOf`, its `routeOf` and its `outcomeOf`. */
  readonly #landings = new Map<unknown, Landing[]>();
  /** For each outcome that is used up, what takes its place, if anything does. */
  readonly #replaced = new Map<Outcome | Row | undefined, Ending | undefined>();
  /** How many more outcomes a zone has left than totals. At 0, each outcome has a total to itself. */
  readonly #surplus = new Map<Zone, number>();
  readonly #lookups = new Map<Layout, Lookup>();
  readonly #hasOverlap: boolean;
  readonly #waysAtFirst: bigint;
  /** Of the rows on which something is left. */
  #ways = 0n;

  /** The roller keeps `situation.used` up to date. */
  constructor(
    readonly lookup: Lookup,
    private readonly situation: Situation,
  ) {
    const landings = landingsOf(lookup);
    for (const landing of landings) {
      const share = this.#shareOf(landing);
      share.ways += landing.ways;
      share.left += landing.ways;
      this.#ways += landing.ways;
      this.#index(landing);
    }
    this.#waysAtFirst = this.#ways;
    this.#hasOverlap = landings.some(({ rows }) => rows.length > 1);
  }

  /** For a further throw: a share, a mood or a carried table. */
  lookupOf(layout: Layout): Lookup {
    return cached(this.#lookups, layout, () => new Lookup(layout));
  }

  /** Whether anything on a row can still come up. */
  isLeft(row: Row): boolean {
    const share = this.#shares.get(row) ?? this.#shares.get(row.next);
    return share ? share.left > 0n : endingsOf(row.next).some((ending) => this.now(ending));
  }

  /** The ending itself, or what has taken its place. */
  now(ending: Ending): Ending | undefined {
    const [outcome] = ending.chosen;
    if (!this.#replaced.has(outcome)) return ending;
    const successor = this.#replaced.get(outcome);
    return successor && this.now(successor);
  }

  /** The chances of the next draw, if the dice are thrown again for the keys in `except`. */
  chances(except: readonly string[] = []) {
    const barred = new Set(except.flatMap((key) => this.#landings.get(key) ?? []));
    const { numerator, denominator } = this.#waysOf(barred);
    const left = this.#ways * denominator - numerator;
    const among = (landings: readonly Landing[] = []): Chance | undefined => {
      const ways = this.#waysOf(landings.filter((each) => !barred.has(each)));
      return this.lookup.curve && chanceOf(ways.numerator * denominator, ways.denominator * left);
    };
    return {
      /** That a throw which finds a row need not be repeated. */
      ofAny: ratio(left, this.#waysAtFirst * denominator || 1n),
      ofEnding: (ending: Ending) => among(this.#landings.get(routeOf(ending))),
      where: (fits: (landing: Landing) => boolean) => among(this.#all.filter(fits)),
    };
  }

  /** Takes out what a draw has used up. False if that changes the table so that it needs a new deck. */
  update(drawn: Omit<Landing, "ways">): boolean {
    const [row] = drawn.rows;
    const [ending] = drawn.endings;
    if (!row || !ending || this.#hasOverlap || !this.lookup.curve) return false;
    // A row made elsewhere has no step of ours, and is used up by one draw.
    const [ownStep, ...carried] = ending.path ?? [];
    const isUsedUp = (outcome: Outcome, once?: boolean) =>
      stockLeft(outcome, { ...this.situation, once }) === 0;
    if (carried.some(({ outcomes }) => outcomes.some((each) => isUsedUp(each)))) return false;
    if (ownStep && !ending.chosen.some((each) => isUsedUp(each, this.situation.once))) return true;
    const successor = successorEnding(ending, this.situation);
    if (ownStep && !successor && !this.#keepsSharing(row, ending)) return false;

    this.#replaced.set(outcomeOf(drawn), successor);
    for (const landing of this.#landings.get(outcomeOf(drawn)) ?? []) {
      if (successor) {
        this.#index({ ...landing, endings: [successor] });
        continue;
      }
      const share = this.#shareOf(landing);
      share.left -= landing.ways;
      if (share.left === 0n) this.#ways -= share.ways;
    }
    return true;
  }

  /** Whether the zone is shared as before once this outcome has left it. */
  #keepsSharing({ zone }: Row, { chosen: [outcome], path = [] }: Ending): boolean {
    const design = path[0]?.design;
    if (!zone || !design || outcome?.then !== undefined) return false;
    if (zone.outcomes.length === 1) return true;
    if (zone.sharing) return zone.sharing === "equal";
    const before = this.#surplus.get(zone);
    const surplus =
      before === undefined
        ? outcomesLeft(design, this.situation)(zone).length -
          curveOf(design.formula).totalsIn(zone.ranges).length
        : before - 1;
    this.#surplus.set(zone, surplus);
    // At 0 the outcomes have just got a total each, and at -1 they have just lost them.
    return surplus !== 0 && surplus !== -1;
  }

  #index(landing: Landing): void {
    const names = landing.endings.flatMap((ending) => [keyOf(ending), routeOf(ending)]);
    for (const name of new Set([...names, outcomeOf(landing)])) {
      addTo(this.#landings, name, landing);
    }
    this.#all.push(landing);
  }

  #shareOf({ rows, endings: [ending] }: Landing): Share {
    const row = rows[0] as Row;
    // Equal rows of a table made elsewhere lead to one ending, but are used up one by one.
    return cached(this.#shares, ending?.path ? row.next : row, () => ({ ways: 0n, left: 0n }));
  }

  /** As they are now: an outcome inherits from those on its row that are used up. */
  #waysOf(landings: Iterable<Landing>): Ratio {
    let whole = 0n;
    let inherited = ZERO;
    for (const landing of landings) {
      if (this.#replaced.has(outcomeOf(landing))) continue;
      const { ways, left } = this.#shareOf(landing);
      if (ways === left) whole += landing.ways;
      else inherited = plus(inherited, ratio(landing.ways * ways, left));
    }
    return plus(inherited, ratio(whole, 1n));
  }
}

/** A row made elsewhere has no outcome of ours, and stands for itself. */
function outcomeOf({ rows, endings }: Omit<Landing, "ways">): Outcome | Row | undefined {
  return endings[0]?.chosen[0] ?? rows[0];
}

/** Equal texts in one table are one result, but not if different outcomes led to them. */
function routeOf({ path = [], text }: Ending): string {
  const leads = path.slice(0, -1).flatMap(({ outcomes }) => outcomes.map((each) => each.text));
  // The line break keeps it apart from a key.
  return `\n${JSON.stringify([...leads, text])}`;
}
