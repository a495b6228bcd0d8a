import { rulesOf } from "../../year-zero/games.ts";
import { mayRelease, whyNoPush } from "../../year-zero/rolled.ts";
import { POOL_LIMITS } from "../../year-zero/rules.ts";
import { onActions } from "../old-panel.ts";
import { mountReadout } from "../readout/readout.ts";
import type { Choices, ReadoutRoll } from "../readout/roll.ts";
import { render, renderElement } from "../templates.ts";
import { say } from "../words.ts";
import { cardView } from "./card-view.ts";
import { isPushable, type PushChoice, type RolledPool } from "./rolled-pool.ts";

export interface ControlOptions {
  /** `null` for a viewer who gets no readout. */
  readonly style: () => { readonly words: boolean } | null;
  /** Left out for a viewer who may not push. */
  readonly push?: (choice: PushChoice) => unknown;
  readonly viewer: ViewerState;
  readonly onChange?: () => void;
}

/** What one viewer has set, which outlasts the card: a push draws a new one. */
export interface ViewerState {
  choices?: Partial<Choices>;
}

const redrawers = new WeakMap<Element, () => void>();

/** Asks each card in the page for its `style` again. */
export function redrawReadouts(): void {
  for (const card of document.querySelectorAll(".zo-pool-card")) redrawers.get(card)?.();
}

/** The pool with the successes needed and the opponent that this viewer has set. */
export function asViewed(pool: RolledPool, { choices }: ViewerState): RolledPool {
  const against = (choices?.against ?? pool.against)?.trim();
  return { ...pool, need: choices?.need ?? pool.need, against };
}

/** Adds to a pool's card what differs from one viewer to the next: the readout and the push. */
export function mountControls(
  card: HTMLElement,
  pool: RolledPool,
  { style, push, viewer, onChange }: ControlOptions,
): void {
  const odds = card.appendChild(card.ownerDocument.createElement("div"));
  const choices = () => ({ extraDice: pool.extraDice, against: pool.against, ...viewer.choices });
  if (push && isPushable(pool)) {
    card.insertAdjacentHTML("beforeend", render("pool/push", pushView(pool, choices().extraDice)));
  }
  const prayer = card.querySelector<HTMLSelectElement>("[data-prayer]");
  const boxes = [...card.querySelectorAll<HTMLInputElement>("[data-release]")];
  const ticked = () => boxes.filter(({ checked }) => checked).map(({ value }) => Number(value));

  const showVerdict = () => {
    const outcome = renderElement("pool/outcome", cardView(asViewed(pool, viewer)));
    card.querySelector(".zo-pool-outcome")?.replaceWith(outcome);
  };
  const showOdds = () => {
    const readout = style();
    odds.hidden = !readout;
    odds.replaceChildren();
    if (!readout) return;
    mountReadout(odds, readoutRoll(pool), {
      ...readout,
      choices: { ...choices(), release: boxes.length > 0 ? ticked() : undefined },
      onChange(changed) {
        viewer.choices = changed;
        if (prayer) prayer.value = String(changed.extraDice);
        showVerdict();
        onChange?.();
      },
    });
  };
  if (viewer.choices) showVerdict();
  showOdds();
  redrawers.set(card, showOdds);

  card.querySelector(".zo-pool-push")?.addEventListener("change", () => {
    if (prayer) viewer.choices = { ...choices(), extraDice: Number(prayer.value) };
    showOdds();
  });
  onActions(card, {
    push: () => push?.({ extraDice: Number(prayer?.value ?? 0), release: ticked() }),
  });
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

function pushView({ game, dice, pushes }: RolledPool, extraDice: number) {
  const fewest = whyNoPush({ game, dice }) ? 1 : 0;
  const counts = Array.from({ length: POOL_LIMITS.extraDice + 1 }, (_, count) => count);
  return {
    label: say(pushes > 0 ? "Pool.PushAgain" : "Pool.Push"),
    prayers:
      rulesOf(game).prayer &&
      counts.slice(fewest).map((count) => ({ count, chosen: count === extraDice })),
    releases: dice.flatMap((die, index) =>
      mayRelease(game, die) ? [{ index, label: say("Pool.Release", { ...die }) }] : [],
    ),
  };
}
