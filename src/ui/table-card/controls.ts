import type { PlayHost } from "../../tables/play/play-host.ts";
import { reporting } from "../host.ts";
import { onActions } from "../old-panel.ts";
import { render, renderElement } from "../templates.ts";
import { say } from "../words.ts";
import { addPart, drawButtons } from "./buttons.ts";
import { watch } from "./changes.ts";
import { mountPlayControls } from "./play-controls.ts";
import type { OnCard } from "./play-view.ts";

/** What one reader may do with one card, just now. */
export interface Offer {
  readonly again?: () => unknown;
  readonly reveal?: () => unknown;
  readonly journal?: () => unknown;
  readonly reroll?: (line: string) => unknown;
  readonly undone?: boolean;
  /** A table that the roll moved has been reset since. */
  readonly reset?: boolean;
  /** For the GM, on a table's newest card only, so that the log stays quiet. */
  readonly play?: OnCard & { readonly host: PlayHost; readonly table: string };
  /** The keys of the changes that would make it another offer. */
  readonly watches?: readonly string[];
}

/** Adds a card's buttons, and returns a function that brings them up to date. */
export function mountControls(
  card: HTMLElement,
  read: () => Offer | Promise<Offer>,
): () => Promise<void> {
  // A log that reads out new cards should not read out their buttons at every change.
  const bar = addPart(card, "zo-card-controls", "off");
  let offer: Offer = {};
  let refreshPlay: (() => Promise<void>) | undefined;
  let latest = 0;

  const refresh = async () => {
    const mine = ++latest;
    const offered = await read();
    if (mine !== latest) return;
    offer = offered;
    const { again, reveal, journal, undone = false, reset = false, play, watches = [] } = offer;
    watch(card, watches, () => {
      reporting(refresh);
    });
    card.classList.toggle("zo-card-undone", undone);
    card.classList.toggle("zo-card-reset", reset);
    const view = { again: !!again, reveal: !!reveal, journal: !!journal, undone, reset };
    drawButtons(bar, render("table-card/controls", view));
    drawRerolls(card, !undone && offer.reroll !== undefined);
    if (play) {
      refreshPlay ??= mountPlayControls(
        addPart(card, "zo-card-controls", "off"),
        play.host,
        () => offer.play && { uuid: offer.play.table },
        () => offer.play,
      );
    }
    await refreshPlay?.();
  };

  onActions(card, {
    again: () => offer.again?.(),
    reveal: () => offer.reveal?.(),
    journal: () => offer.journal?.(),
    reroll: ({ dataset }) => offer.reroll?.(dataset.value ?? ""),
  });
  return refresh;
}

function drawRerolls(card: HTMLElement, offered: boolean): void {
  for (const line of card.querySelectorAll<HTMLElement>("[data-line]")) {
    const row = line.firstElementChild;
    const button = row?.querySelector("[data-do=reroll]");
    if (!offered) button?.remove();
    else if (!button) {
      const label = say("Card.Reroll", { table: line.dataset.name });
      row?.append(renderElement("table-card/reroll", { id: line.dataset.line, label }));
    }
  }
}
