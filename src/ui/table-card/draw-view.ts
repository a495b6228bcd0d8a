import type { Thrown } from "../../dice/throw.ts";
import { diceName } from "../../tables/design/curve.ts";
import type { Draw, MadeCall, Piece, Result, Sentence } from "../../tables/draw/draw.ts";
import { escapeHtml, htmlToText } from "../../tables/html.ts";
import { callsMade, withLinked } from "../../tables/play/lines.ts";
import { signed } from "../../tables/play/modifier.ts";
import type { PlayedRoll } from "../../tables/play/play-roll.ts";
import { chanceView, number } from "../numbers.ts";
import { viewsInUse } from "../programmes/index.ts";
import type { CardParts } from "../programmes/programme-view.ts";
import { render } from "../templates.ts";
import { say } from "../words.ts";
import {
  LONG_TITLE,
  outcomeView,
  unrolled,
  type Enricher,
  type OutcomeView,
} from "./outcome-view.ts";

export const MOST_DICE_SHOWN = 12;

export interface DrawView extends Required<CardParts> {
  readonly id?: string;
  readonly name: string;
  /** Its throws in words. */
  readonly dice: string;
  readonly results: readonly object[];
  /** HTML: what stands in the place of its call. */
  readonly inline: string;
  /** HTML: "Always also" lines that say more than their calls. */
  readonly also: readonly string[];
  readonly lines: readonly object[];
}

/** Each draw is enriched once, so that its line and the sentences above it show the same numbers. */
export class DrawViews {
  readonly #views = new Map<Draw, DrawView>();

  constructor(
    readonly played: PlayedRoll,
    readonly enricher: Enricher,
  ) {}

  async of(drawn: Draw): Promise<DrawView> {
    const view = this.#views.get(drawn) ?? (await this.#make(drawn));
    this.#views.set(drawn, view);
    return view;
  }

  async #make(drawn: Draw): Promise<DrawView> {
    const { title, ...parts } = await this.#programmes(drawn);
    const results = await mapInTurn(drawn.results, (result) => this.#result(result));
    const worded = withLinked(drawn)
      .flatMap(({ always }) => always)
      .filter((pieces) =>
        pieces.some(
          (piece) =>
            piece.kind === "dice" || (piece.kind === "text" && /[\p{L}\p{N}]/u.test(piece.text)),
        ),
      );
    const throws = drawn.throws.map(({ lookup, thrown }) =>
      throwInWords(diceName(lookup.formula) + signed(lookup.modifier), thrown),
    );
    return {
      id: this.played.ids.get(drawn),
      name: nameOf(drawn.table),
      dice: throws.join("; "),
      ...parts,
      results,
      inline: title ?? results.map(({ inline }) => inline).join(", "),
      also: await mapInTurn(worded, (pieces) => this.#html(pieces)),
      lines: (await mapInTurn(callsMade(drawn), (call) => this.#lines(call))).flat(),
    };
  }

  async #programmes({ table: { design }, advance, approach }: Draw) {
    const parts: CardParts[] = [];
    let title: string | undefined;
    const show = async (outcome: Parameters<typeof outcomeView>[0]) => {
      const view = await outcomeView(outcome, this.enricher);
      title = view.title;
      return render("table-card/outcome", view);
    };
    for (const { name, view, settings } of design && this.played.showsMoves
      ? viewsInUse(design)
      : []) {
      if (advance?.[name])
        parts.push(
          await view.card(advance[name], { options: approach.options ?? {}, show }, settings),
        );
    }
    const at = (place: keyof CardParts) => parts.map((each) => each[place]).join("");
    return { title, lead: at("lead"), fact: at("fact"), foot: at("foot") };
  }

  async #result({ leads, sentences, mood: moodPieces, chance, deadEnd }: Result) {
    // A link to a table that has been drawn from would only invite a look at its other rows.
    const led = await mapInTurn(leads, ({ outcome, pieces }) =>
      this.#outcome({ outcome: { ...outcome, link: undefined, img: undefined }, pieces }),
    );
    const mood = moodPieces && (await this.#html(moodPieces));
    const outcomes = await mapInTurn(sentences, (sentence) => this.#outcome(sentence));
    const words = outcomes.map(
      ({ title, body }) => title || unrolled(escapeHtml(htmlToText(body))),
    );
    return {
      leads: led,
      outcomes: outcomes.map((outcome) => ({ ...outcome, mood })),
      inline: words.join(", ") + (mood ? `: ${mood}` : ""),
      chance: chance && chanceView(chance),
      deadEnd: deadEnd && say(`Card.DeadEnd.${deadEnd}`),
    };
  }

  async #outcome({ outcome, pieces }: Sentence): Promise<OutcomeView> {
    const texts = pieces.flatMap((piece) => (piece.kind === "text" ? piece.text : []));
    if (texts.length === pieces.length)
      return outcomeView({ ...outcome, text: texts.join("") }, this.enricher);
    const title = (await this.#html(pieces)).trim() || escapeHtml(say("Table.Nothing"));
    const rest = await outcomeView({ ...outcome, text: "", native: undefined }, this.enricher);
    return { ...rest, title, long: htmlToText(title).length > LONG_TITLE };
  }

  /** What a called table gave stands in an element of its own, where it cannot join in any markup. */
  async #html(pieces: readonly Piece[]): Promise<string> {
    let html = "";
    let text = "";
    const flush = async () => {
      html += /\S/.test(text) ? await this.enricher.enrich(escapeHtml(text)) : text;
      text = "";
    };
    for (const [i, piece] of pieces.entries()) {
      if (piece.kind === "text") text += piece.text;
      else if (piece.kind === "call" && piece.draws.length === 0) {
        const next = pieces[i + 1];
        const ends = !next || (next.kind === "text" && /^\s*[.,;:!?]/.test(next.text));
        if (ends && endsInLinkingWord(text)) text += say("Card.NothingInSentence");
        if (next?.kind === "text" && /^[\s.,;:!?]/.test(next.text)) text = text.trimEnd();
        text += text.endsWith("[") ? "\u2060" : "";
      } else {
        await flush();
        const draws =
          piece.kind === "call" && (await mapInTurn(piece.draws, (each) => this.of(each)));
        const count = piece.kind === "dice" && {
          percent: number(piece.thrown.total),
          detail: throwInWords(piece.typed, piece.thrown),
        };
        html += render("table-card/piece", { draws, count }).trim();
      }
    }
    await flush();
    return html;
  }

  async #lines({ table, draws, percent, count, call, spent }: MadeCall): Promise<object[]> {
    const views = await mapInTurn(draws, (each) => this.of(each));
    const missed = percent && percent.thrown.total > percent.atMost;
    const note = spent
      ? say("Card.NothingLeft")
      : missed
        ? say("Card.NotCalled", {
            total: number(percent.thrown.total),
            most: number(percent.atMost),
          })
        : draws.length === 0 && say("Card.NoDraws");
    const counted = count && throwInWords(call.count, count);
    const lines = views.map((view) =>
      counted ? { ...view, dice: `${counted}; ${view.dice}` } : view,
    );
    return note ? [...lines, { name: nameOf(table), dice: counted, note }] : lines;
  }
}

export function nameOf({ name }: { name: string }): string {
  return unrolled(name.trim() || say("Table.Untitled"));
}

/** "2 bandits with" would look cut off where its call gave nothing, but "Deer" would not. */
function endsInLinkingWord(text: string): boolean {
  const words = say("Card.LinkingWords").split(/,\s*/);
  return /\s$/.test(text) && words.includes(text.trimEnd().split(/\s/).at(-1)?.toLowerCase() ?? "");
}

function throwInWords(formula: string, { dice, total }: Thrown): string {
  const faces = dice.slice(0, MOST_DICE_SHOWN).map(({ face }) => face);
  const data = {
    formula,
    faces: faces.join(", ") + (dice.length > faces.length ? ", …" : ""),
    total: number(total),
  };
  return faces.length === 1 && faces[0] === total
    ? say("Card.ThrewOne", { formula, total: data.total })
    : say("Card.Threw", data);
}

/** One after another, so that inline rolls are made in the order in which they are read. */
export async function mapInTurn<Item, Value>(
  items: readonly Item[],
  make: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (const item of items) values.push(await make(item));
  return values;
}
