import { randomId } from "../tables/design/ids.ts";
import type { Design } from "../tables/design/schema.ts";
import type { Card } from "../tables/play/card.ts";
import { readModifier } from "../tables/play/modifier.ts";
import { MOST_TIMES, savedSince, trialHost, type PlayedRoll } from "../tables/play/play-roll.ts";
import { focusedIn } from "../ui/patch.ts";
import { mount, type Panel } from "../ui/screen.ts";
import { cardPanel, type Offer } from "../ui/table-card/card-panel.ts";
import { changed } from "../ui/table-card/changes.ts";
import { rerollCard, rollCard } from "../ui/table-card/record.ts";
import { say } from "../ui/words.ts";
import { savedTable } from "./library.ts";
import { pageRoller } from "./page-dice.ts";
import { pagePlay, undone } from "./page-play.ts";
import { playedTables } from "./play-storage.ts";

declare module "../ui/templates.ts" {
  interface Views {
    "table-card/tray": { modifier: string; times: string; most: number; cards: readonly string[] };
  }
}

export type TablePlay = ReturnType<typeof mountTablePlay>;

interface ShownCard {
  card: Card;
  /** Null for a trial. */
  readonly table: string | null;
  /** Missing on the card that stands for a table in play after a reload. */
  cause?: PlayedRoll["cause"];
  readonly again: () => unknown;
}

const MOST_CARDS = 6;

/** Shows the latest rolls in `root`, newest first. */
export function mountTablePlay(root: HTMLElement) {
  const typed = { modifier: "", times: "" };
  let cards: (ShownCard & { readonly id: string; readonly panel: Panel })[] = [];
  const isNewest = (shown: ShownCard) => cards.find(({ table }) => table === shown.table) === shown;

  const offerFor = (shown: ShownCard): Offer => {
    const { card, table, cause, again } = shown;
    const reroll = (line: string) =>
      cause &&
      rerollCard(pagePlay, { card, cause }, line, pageRoller, (after, played) => {
        shown.card = after;
        shown.cause = played.cause;
      });
    return {
      card,
      roll: cause?.roll,
      undone: cause && undone.has(cause.roll),
      buttons: [{ label: say("Card.Again"), run: again }],
      reroll: table ? reroll : undefined,
    };
  };

  const add = (card: ShownCard) => {
    const shown = {
      ...card,
      id: randomId(),
      panel: cardPanel(pagePlay, (): Offer => offerFor(shown)),
    };
    cards.unshift(shown);
    // A table in play keeps its newest card, which is the way to its undo and reset.
    const inPlay = playedTables();
    cards = cards.filter((each, index) =>
      isNewest(each)
        ? index < MOST_CARDS || inPlay.includes(each.table ?? "")
        : index < MOST_CARDS && each.cause,
    );
  };

  /** With a null `id` it is a trial of `design`, which may call the other `unsaved` tables. */
  const roll = async (id: string | null, design: Design, unsaved: readonly Design[] = []) => {
    const host = id === null ? trialHost(pagePlay, [design, ...unsaved]) : pagePlay;
    const options = { modifier: readModifier(typed.modifier), times: Number(typed.times || 1) };
    const version = () => savedTable(design.id)?.design && savedTable(design.id)?.version;
    // A table that has been deleted since is rolled again as a trial.
    const isSaved = id === null ? savedSince(version) : version;
    const again = (): unknown => roll(isSaved() ? design.id : null, design, unsaved);
    await rollCard(host, id ?? design.id, options, pageRoller, (card, { cause }) => {
      add({ card, table: id, cause, again });
    });
    if (focusedIn(root)?.dataset.do === "press") screen.focus("[data-do=press]");
    else screen.update();
    root.querySelector(".zo-card")?.scrollIntoView({ block: "nearest" });
  };

  for (const table of playedTables().reverse()) {
    const design = savedTable(table)?.design;
    if (design) {
      add({ card: { name: design.name, draws: [] }, table, again: () => roll(table, design) });
    }
  }
  const screen = mount(root, {
    template: "table-card/tray",
    view: () => ({ ...typed, most: MOST_TIMES, cards: cards.map(({ id }) => id) }),
    fields: {
      modifier: ({ value }) => (typed.modifier = value),
      times: ({ value }) => (typed.times = value),
    },
    get panels() {
      return Object.fromEntries(cards.map(({ id, panel }) => [id, panel]));
    },
  });
  // `refresh` is for when the saved tables have changed, here or in another tab.
  return { roll, refresh: changed };
}
