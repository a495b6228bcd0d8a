import type { Design } from "../tables/design/schema.ts";
import type { Card } from "../tables/play/card.ts";
import { undoRoll } from "../tables/play/controls.ts";
import { readModifier } from "../tables/play/modifier.ts";
import { MOST_TIMES, savedSince, trialHost, type PlayedRoll } from "../tables/play/play-roll.ts";
import { focusedIn } from "../ui/patch.ts";
import { mount, type Panel } from "../ui/screen.ts";
import { cardPanel, type Offer } from "../ui/table-card/card-panel.ts";
import { changed, watchAll } from "../ui/table-card/changes.ts";
import { rerollCard, rollCard } from "../ui/table-card/record.ts";
import { say } from "../ui/words.ts";
import { savedTable } from "./library.ts";
import { pageRoller } from "./page-dice.ts";
import { pagePlay, undone } from "./page-play.ts";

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
  cause: PlayedRoll["cause"];
  /** The ids of the tables that it moved. */
  readonly moved: string[];
  readonly again: () => unknown;
  readonly panel: Panel;
}

const MOST_CARDS = 6;

/** Shows the latest rolls in `root`, newest first. */
export function mountTablePlay(root: HTMLElement) {
  const typed = { modifier: "", times: "" };
  let cards: ShownCard[] = [];

  const offerFor = (shown: ShownCard): Offer => {
    const { card, table, cause, moved, again } = shown;
    const [first] = moved;
    const reroll = (line: string) =>
      rerollCard(pagePlay, { card, cause }, line, pageRoller, (after, played) => {
        shown.card = after;
        shown.cause = played.cause;
        moved.push(...played.moved);
        changed(table ?? "");
      });
    return {
      card,
      roll: cause.roll,
      undone: undone.has(cause.roll),
      buttons: [{ label: say("Card.Again"), run: again }],
      reroll: table ? reroll : undefined,
      undo: table && first ? () => undoRoll(pagePlay, first, cause.roll) : undefined,
    };
  };

  /** With a null `id` it is a trial of `design`, which may call the other `unsaved` tables. */
  const roll = async (id: string | null, design: Design, unsaved: readonly Design[] = []) => {
    const host = id === null ? trialHost(pagePlay, [design, ...unsaved]) : pagePlay;
    const options = { modifier: readModifier(typed.modifier), times: Number(typed.times || 1) };
    const version = () => savedTable(design.id)?.design && savedTable(design.id)?.version;
    // A table that has been deleted since is rolled again as a trial.
    const isSaved = id === null ? savedSince(version) : version;
    const again = (): unknown => roll(isSaved() ? design.id : null, design, unsaved);
    await rollCard(host, id ?? design.id, options, pageRoller, (card, { cause, moved }) => {
      const panel = cardPanel(pagePlay, (): Offer => offerFor(shown));
      const shown: ShownCard = { card, table: id, cause, moved, again, panel };
      cards = [shown, ...cards].slice(0, MOST_CARDS);
      changed(design.id);
    });
    if (focusedIn(root)?.dataset.do === "press") screen.focus("[data-do=press]");
    else screen.update();
    root.querySelector(".zo-card")?.scrollIntoView({ block: "nearest" });
  };

  const screen = mount(root, {
    template: "table-card/tray",
    view: () => ({ ...typed, most: MOST_TIMES, cards: cards.map(({ cause }) => cause.roll) }),
    fields: {
      modifier: ({ value }) => (typed.modifier = value),
      times: ({ value }) => (typed.times = value),
    },
    get panels() {
      return Object.fromEntries(cards.map(({ cause, panel }) => [cause.roll, panel]));
    },
  });
  // A roll may be undone from the play screen.
  watchAll(root, () => {
    screen.update();
  });
  const lastCard = (id: string) => {
    const last = cards.find(({ table, cause }) => table === id && !undone.has(cause.roll));
    return last && { roll: last.cause.roll, card: last.card };
  };
  return { roll, lastCard };
}
