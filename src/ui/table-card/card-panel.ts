import { cached, lastValue } from "../../tables/cached.ts";
import type { Card } from "../../tables/play/card.ts";
import type { PlayHost } from "../../tables/play/play-host.ts";
import { Pages } from "../pages.ts";
import type { Panel } from "../screen.ts";
import { locale } from "../words.ts";
import { cardView, hiddenTables } from "./card-view.ts";

declare module "../templates.ts" {
  interface Views {
    "table-card/panel": Offer & { body?: CardView; slots: readonly string[] };
  }
}

type CardView = ReturnType<typeof cardView>;

/** What one reader sees of one card just now, and may do with it. */
export interface Offer {
  /** The id of the card's roll. */
  readonly roll?: string;
  readonly undone?: boolean;
  /** Missing if the card has no data of ours, and only its buttons are shown. */
  readonly card?: Card;
  /** For a GM, on a public card: the tables whose figures the players are not shown. */
  readonly hiddenFromPlayers?: readonly string[];
  /** One without `run` is left out. */
  readonly buttons: readonly { readonly label: string; readonly run?: () => unknown }[];
  readonly reroll?: (line: string) => unknown;
  /** Takes the roll back. Only for a GM, and for a roll that moved something. */
  readonly undo?: () => unknown;
}

const LINES_A_PAGE = 20;

/** By roll, the folds that this reader has opened. Foundry makes a card afresh at each update. */
const openFolds = new Map<string | undefined, Map<string, Pages>>();

/** The content of a `.zo-card`, in the chat log and on the page alike. `panels` stand above its buttons. */
export function cardPanel(host: PlayHost, offer: () => Offer, panels: Panel["panels"] = {}): Panel {
  // Its buttons change far more often than what it says.
  const body = lastValue<CardView>();
  const folds = () => cached(openFolds, offer().roll, () => new Map());
  return {
    template: "table-card/panel",
    view() {
      const { card, reroll, undone, buttons, hiddenFromPlayers } = offer();
      const rerolls = reroll !== undefined && !undone && !card?.isTrial;
      const hidden = card && hiddenTables(card, host);
      const reader = { rerolls, hidden, hiddenFromPlayers, folds: folds() };
      const key = JSON.stringify([reader, [...reader.folds], locale()]);
      return {
        ...offer(),
        slots: Object.keys(panels),
        buttons: buttons.filter(({ run }) => run),
        body: card && body([card, key], () => cardView(card, reader)),
      };
    },
    afterUpdate({ root }, hasLostFocus) {
      // Undo goes once it is pressed.
      if (hasLostFocus)
        root.querySelector<HTMLElement>("[data-do=press]")?.focus({ preventScroll: true });
    },
    actions: {
      press: ({ dataset }) =>
        offer()
          .buttons.find(({ label }) => label === dataset.label)
          ?.run?.(),
      fold({ dataset: { line = "" } }) {
        if (!folds().delete(line)) folds().set(line, new Pages(LINES_A_PAGE, line));
      },
      page: (button) =>
        folds()
          .get(button.dataset.list ?? "")
          ?.turn(button),
      undo: () => offer().undo?.(),
      reroll: ({ dataset: { line = "" } }) => offer().reroll?.(line),
    },
    panels,
  };
}
