import { rulesOf } from "../../year-zero/games.ts";
import { mayRelease } from "../../year-zero/rolled.ts";
import { POOL_LIMITS } from "../../year-zero/rules.ts";
import { optionsView, range } from "../fields.ts";
import { fewestPrayerDice } from "../readout/line.ts";
import { choicesFor, readoutPanel, type ViewerState } from "../readout/panel.ts";
import type { ReadoutRoll } from "../readout/roll.ts";
import type { Panel } from "../screen.ts";
import { say } from "../words.ts";
import { cardView } from "./card-view.ts";
import { isPushable, type PushChoice } from "./rolled-pool.ts";
import type { RolledPool } from "./stored-pool.ts";

declare module "../templates.ts" {
  interface Views {
    "pool/card": ReturnType<typeof cardView> & { push?: ReturnType<typeof pushView> | false };
  }
}

/** What a host tells a card, at each update. */
interface CardHost {
  pool(): RolledPool;
  /** `null` for a viewer who gets no readout. */
  style(): { readonly words: boolean } | null;
  mayPush(): boolean;
  push(choice: PushChoice): unknown;
}

/** The pool with the successes needed and the opponent that this viewer has set. */
export function asViewed(pool: RolledPool, { choices }: ViewerState): RolledPool {
  const against = (choices.against ?? pool.against)?.trim();
  return { ...pool, need: choices.need ?? pool.need, against };
}

/** A pool's card, with what differs from one viewer to the next: the readout and the push. */
export function cardPanel(viewer: ViewerState, host: CardHost): Panel {
  /** By pool, since a tick is about the dice as they lie. */
  const ticks = new WeakMap<RolledPool, readonly number[]>();
  const ticked = () => ticks.get(host.pool()) ?? [];
  const offersPush = () => host.mayPush() && isPushable(host.pool());

  function subject() {
    const pool = host.pool();
    const hasBoxes = offersPush() && pool.dice.some((die) => mayRelease(pool.game, die));
    const { extraDice, against } = pool;
    const defaults = { extraDice, against, release: hasBoxes ? ticked() : undefined };
    return { roll: readoutRoll(pool), defaults };
  }

  function pushChoice(): PushChoice {
    const { roll, defaults } = subject();
    const { extraDice } = choicesFor(roll, { ...defaults, ...viewer.choices });
    return { extraDice, release: ticked() };
  }

  return {
    template: "pool/card",
    view: () => ({
      ...cardView(asViewed(host.pool(), viewer)),
      push: offersPush() && pushView(readoutRoll(host.pool()), pushChoice()),
    }),
    actions: { push: () => host.push(pushChoice()) },
    fields: {
      prayer: ({ value }) => (viewer.choices = { ...viewer.choices, extraDice: Number(value) }),
      release({ value, checked }) {
        const others = ticked().filter((at) => at !== Number(value));
        ticks.set(host.pool(), checked ? [...others, Number(value)] : others);
      },
    },
    panels: {
      readout: readoutPanel(viewer, () => {
        const style = host.style();
        return style && { ...style, ...subject() };
      }),
    },
  };
}

function readoutRoll(pool: RolledPool): ReadoutRoll {
  const { game, dice, need, pushes, extraDice, resolve, stressRemoved } = pool;
  return {
    game,
    dice,
    need,
    pushes,
    pushable: isPushable(pool),
    // Nobody has a Resolve of 0: it was left out, and the readout asks for it.
    resolve: resolve || undefined,
    prayerDice: pushes > 0 ? extraDice : undefined,
    ...(stressRemoved && {
      stress: stressRemoved + dice.filter(({ kind }) => kind === "stress").length,
    }),
  };
}

function pushView(roll: ReadoutRoll, { extraDice, release }: PushChoice) {
  const { game, dice, pushes } = roll;
  const prayers = range(fewestPrayerDice(roll), POOL_LIMITS.extraDice);
  return {
    label: say(pushes > 0 ? "Pool.PushAgain" : "Pool.Push"),
    options: rulesOf(game).prayer && optionsView(prayers, extraDice),
    releases: dice.flatMap((die, at) =>
      mayRelease(game, die)
        ? { at, label: say("Pool.Release", { ...die }), isTicked: release.includes(at) }
        : [],
    ),
  };
}
