import { diceName } from "../../tables/design/curve.ts";
import type { Draw, Throw } from "../../tables/draw/draw.ts";
import { withLinked } from "../../tables/play/lines.ts";
import { signed } from "../../tables/play/modifier.ts";
import type { PlayedRoll } from "../../tables/play/play-roll.ts";
import { optionsNow } from "../../tables/programmes/index.ts";
import { chanceView } from "../numbers.ts";
import { changedDice } from "../programmes/index.ts";
import { render } from "../templates.ts";
import { explain, say, sayCount } from "../words.ts";
import { DrawViews, mapInTurn, MOST_DICE_SHOWN, nameOf } from "./draw-view.ts";
import { unrolled, type Enricher } from "./outcome-view.ts";
import { pictureOf } from "./picture.ts";

/**
 * A roll's card, for the chat log and the page alike. It holds only what came up, since anyone who
 * gets the card can read all of it. Its buttons differ by reader, so `mountControls` adds them.
 */
export async function renderCard(played: PlayedRoll, enricher: Enricher): Promise<string> {
  const { rolls, options, when } = played;
  const [rolled] = rolls;
  const views = new DrawViews(played, enricher);
  const dice = diceName(rolled.throws[0].lookup.formula) + signed(options.modifier ?? 0);
  const head = {
    name: nameOf(rolled.table),
    formula: unrolled([...when, dice].join(" · ")),
    notices: played.notices.map(explain).map(unrolled),
  };
  if (rolls.length > 1) {
    const numbered = await mapInTurn(rolls, async (each) => ({
      ...(await views.of(each)),
      numbered: true,
    }));
    const name = say("Card.Times", { table: head.name, times: rolls.length });
    return render("table-card/card", { ...head, name, numbered }).trim();
  }
  const view = await views.of(rolled);
  // A table that only calls others, such as a travel turn, has no dice worth showing.
  const certain = view.lines.length > 0 && !view.fact && rolled.results[0]?.chance?.value === 1;
  const thrown = certain
    ? { certain, formula: unrolled(when.join(" · ")) }
    : { thrown: diceView(rolled), asides: asidesOf(rolled, played) };
  return render("table-card/card", { ...view, ...head, ...thrown }).trim();
}

/** A card's HTML with one line drawn again, there and in every sentence that holds it. */
export async function withNewLine(
  html: string,
  played: PlayedRoll,
  enricher: Enricher,
): Promise<string> {
  const view = await new DrawViews(played, enricher).of(played.rolls[0]);
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  const marked = (name: string) =>
    [...holder.content.querySelectorAll<HTMLElement>(`[data-${name}]`)].filter(
      ({ dataset }) => dataset[name] === view.id,
    );
  for (const place of marked("draw")) place.innerHTML = view.inline;
  for (const line of marked("line")) {
    line.outerHTML = render("table-card/line", {
      ...view,
      numbered: line.parentElement?.tagName === "OL",
    });
  }
  return holder.innerHTML;
}

/** A numbered card as a journal page, which must read well without our styles. */
export function journalOf(html: string): { name: string; html: string } {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const all = (selector: string) => content.querySelectorAll(selector);
  for (const each of all(".zo-card-chance, [aria-hidden]")) each.remove();
  for (const name of all(".zo-card-line-name")) name.replaceWith(`${name.textContent}: `);
  for (const each of all(
    ".zo-card-line-row, .zo-card-line-text, .zo-card-outcome, .zo-card-title, .zo-chance, [data-draw]",
  )) {
    each.replaceWith(...each.childNodes);
  }
  const name = content.querySelector(".zo-card-name")?.textContent ?? "";
  for (const each of all("ol, ul, li"))
    for (const attribute of each.getAttributeNames()) each.removeAttribute(attribute);
  return { name, html: content.querySelector("ol")?.outerHTML ?? "" };
}

/** Stands for a table in play where no card of a roll is left to hold its controls. */
export function renderInPlay(table: { name: string }): string {
  return render("table-card/card", { name: nameOf(table), formula: say("Card.InPlay") }).trim();
}

function diceView(drawn: Draw) {
  const { table, before, approach, zone, throws } = drawn;
  const own = table.design ? optionsNow(table.design, before) : {};
  return {
    ...throwView(throws[0]),
    further: withLinked(drawn)
      .flatMap((each) => each.throws)
      .slice(1)
      .map(throwView),
    picture: pictureOf(throws[0]),
    zone: zone && { name: unrolled(zone.name), chance: zone.chance && chanceView(zone.chance) },
    changedDice: changedDice(approach.options ?? {}, own),
  };
}

function throwView({ lookup, thrown }: Throw) {
  const { dice, total } = thrown;
  return {
    dice: dice.slice(0, MOST_DICE_SHOWN).map(({ faces, face, counts }) => ({
      face,
      counts,
      name: counts ? say("Die", { faces }) : say("Card.Discarded", { faces }),
    })),
    more: dice.length > MOST_DICE_SHOWN,
    modifier: signed(lookup.modifier),
    total,
    showsTotal: dice.length !== 1 || dice[0]?.face !== total,
  };
}

/** What a reader would need in order to check the card against the table. */
function asidesOf(drawn: Draw, { options }: PlayedRoll): string[] {
  const [{ lookup, thrown, misses }] = drawn.throws;
  const counted = lookup.countsAs(thrown.total);
  const someDrawn = withLinked(drawn).some(
    ({ table, before }) =>
      table.rows.some((row) => row.id && row.drawn) || (table.replacement === false && before.used),
  );
  const thrownModifier = typeof options.modifier === "string" && /[+-]\d*d/i.test(options.modifier);
  return [
    thrownModifier && say("Card.AtModifier", { modifier: signed(lookup.modifier) || "0" }),
    counted !== thrown.total && say("Card.CountsAs", { total: thrown.total, counted }),
    someDrawn && say("Card.AmongUndrawn"),
    !someDrawn &&
      misses > 0 &&
      sayCount(drawn.table.design ? "Card.EmptyZone" : "Card.Gap", misses),
    drawn.results.some(({ chance }) => !chance) && say("Card.NoChance"),
  ].filter((aside) => aside !== false);
}
