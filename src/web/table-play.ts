import type { Design } from "../tables/design/schema.ts";
import { readModifier } from "../tables/play/modifier.ts";
import {
  MOST_TIMES,
  playRoll,
  rerollLine,
  savedSince,
  trialHost,
  withCard,
  type PlayedRoll,
} from "../tables/play/play-roll.ts";
import { focusLike } from "../ui/table-card/buttons.ts";
import { renderCard, renderInPlay, withNewLine } from "../ui/table-card/card.ts";
import { changed } from "../ui/table-card/changes.ts";
import { mountControls, type Offer } from "../ui/table-card/controls.ts";
import { render, renderElement } from "../ui/templates.ts";
import { reporting } from "../ui/host.ts";
import { savedTable } from "./library.ts";
import { pageDice, pageEnricher } from "./page-dice.ts";
import { pagePlay, undone } from "./page-play.ts";
import { playedTables, storedPlayState } from "./play-storage.ts";
import { onLanguageChange } from "../ui/old-panel.ts";
import { locale, say } from "../ui/words.ts";

export interface TablePlay {
  /** With a null `id` it is a trial of `design`, which may call the other `unsaved` tables. */
  roll(id: string | null, design: Design, unsaved?: readonly Design[]): Promise<void>;
  /** For when the saved tables have changed, here or in another tab. */
  refresh(): void;
}

interface Card {
  readonly html: string;
  /** Null for a trial. */
  readonly table: string | null;
  /** Missing on the card that stands for a table in play after a reload. */
  readonly played?: Pick<PlayedRoll, "cause" | "lines">;
  readonly again: () => unknown;
}

const MOST_CARDS = 6;
const CARDS = "cards";

/** Shows the latest rolls in `root`, newest first. */
export function mountTablePlay(root: HTMLElement): TablePlay {
  root.classList.add("zo");
  root.innerHTML = render("table-card/tray", { most: MOST_TIMES });
  const log = root.querySelector(".zo-cards") as HTMLElement;
  const typed = (name: string) =>
    root.querySelector<HTMLInputElement>(`[name=${name}]`)?.value ?? "";
  // As in a chat log, the cards keep the language in which they were rolled.
  onLanguageChange(root, () => {
    const values = { modifier: typed("modifier"), times: typed("times"), most: MOST_TIMES };
    root.firstElementChild?.replaceWith(renderElement("table-card/tray", values));
    log.ariaLabel = say("Card.Rolls");
    changed(CARDS);
  });
  const cards = new WeakMap<Element, Card>();
  const newest = (table: string | null) =>
    [...log.children].find((each) => cards.get(each)?.table === table);

  const offer = (element: HTMLElement, card: Card): Offer => {
    const { table, played, again } = card;
    const roll = played?.cause.roll;
    const offered = { again, undone: roll !== undefined && undone.has(roll), watches: [CARDS] };
    if (table === null) return offered;
    const reroll = async (line: string) => {
      if (!played) return;
      const fresh = await rerollLine(pagePlay, { table, ...played }, line, pageDice);
      await withCard(pagePlay, fresh, async () => {
        await show(
          { ...card, played: fresh, html: await withNewLine(card.html, fresh, pageEnricher) },
          element,
        );
      });
    };
    const play = { host: pagePlay, table, roll, undone: offered.undone };
    return {
      ...offered,
      reroll: played?.lines[0] && reroll,
      play: newest(table) === element ? play : undefined,
    };
  };

  const show = async (card: Card, replaced?: HTMLElement) => {
    const element = Object.assign(document.createElement("div"), { innerHTML: card.html })
      .firstElementChild as HTMLElement;
    const focused = log.querySelector<HTMLElement>(":focus");
    cards.set(element, card);
    element.lang = locale();
    if (replaced) replaced.replaceWith(element);
    else log.prepend(element);
    for (const [index, older] of [...log.children].entries()) {
      const { table = null, played } = cards.get(older) ?? {};
      // A table in play keeps its newest card, which is the way to its undo and reset.
      const inPlay = table !== null && storedPlayState(table) !== undefined;
      if (newest(table) === older ? index >= MOST_CARDS && !inPlay : index >= MOST_CARDS || !played)
        older.remove();
    }
    changed(CARDS);
    await mountControls(element, () => offer(element, card))();
    if (focused) focusLike(element, focused);
  };

  const play: TablePlay = {
    async roll(id, design, unsaved = []) {
      const host = id === null ? trialHost(pagePlay, [design, ...unsaved]) : pagePlay;
      const options = {
        modifier: readModifier(typed("modifier")),
        times: Number(typed("times") || 1),
      };
      const played = await playRoll(host, id ?? design.id, options, { dice: pageDice });
      const version = () => savedTable(design.id)?.design && savedTable(design.id)?.version;
      const isSaved = id === null ? savedSince(version) : version;
      const again = () => play.roll(isSaved() ? design.id : null, design, unsaved);
      await withCard(host, played, async () => {
        await show({ html: await renderCard(played, pageEnricher), table: id, played, again });
      });
      log.firstElementChild?.scrollIntoView({ block: "nearest" });
    },
    refresh: () => {
      changed();
    },
  };
  for (const table of playedTables().reverse()) {
    const design = savedTable(table)?.design;
    if (design)
      reporting(() =>
        show({ html: renderInPlay(design), table, again: () => play.roll(table, design) }),
      );
  }
  return play;
}
