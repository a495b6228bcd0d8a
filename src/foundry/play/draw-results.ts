import { randomId } from "../../tables/design/ids.ts";
import type { Range } from "../../tables/design/schema.ts";
import { sentenceText, type Draw } from "../../tables/draw/draw.ts";
import { htmlToText, textToHtml } from "../../tables/html.ts";
import { ownFlags } from "../../tables/native/flags.ts";
import { endingContent } from "../../tables/native/row-source.ts";
import type { CardDraw, CardOutcome, CardPieces } from "../../tables/play/card.ts";
import type { RollMode } from "../../tables/play/privacy.ts";
import type { Table } from "../tables/family.ts";

/** What a draw gave, as rows that are stored nowhere. Their words are those of its `line` on the card. */
export function resultsOf(table: Table, draw: Draw, line: CardDraw, mode: RollMode): TableResult[] {
  const total = draw.throws[0].counted;
  const always = textToHtml(line.always.map((pieces) => sentenceOf(pieces, line)).join("\n"));
  return endsOf(line).map(({ outcomes, mood }, i) => {
    const sentences = line.reached ? [] : (draw.results[i]?.sentences ?? []);
    const content = endingContent({
      text: "",
      chosen: [],
      mood: mood && sentenceOf(mood, line),
      outcomes: outcomes.map(({ pieces, link, img, html = "" }, j) => {
        const text = sentenceOf(pieces, line);
        const typed = sentences[j];
        if (!typed)
          return {
            id: "",
            text: draw.advance?.text ?? text,
            link,
            img,
            description: htmlToText(html),
          };
        // An outcome with nothing to fill in keeps its row's name and markup.
        const isPlain = sentenceText(typed.pieces) === typed.outcome.text && !text.includes("[[");
        return isPlain ? typed.outcome : { ...typed.outcome, text };
      }),
    });
    const id = sentences[0]?.outcome.id;
    const hit = table.results.filter((row) => covers(rangeOf(row), total));
    const row =
      [...hit, ...table.results].find((each) => outcomeIdsOf(each).includes(id)) ?? hit[0];
    const source = {
      // The sheet lights up the row of this id, which would give a blind roll away.
      _id: (mode !== "blind" && row?.id) || randomId(),
      range: row?.range ?? [total, total],
      ...content,
      description: content.description + (i === 0 ? always : ""),
    };
    return new TableResult.implementation(source as TableResult.CreateData, { parent: table });
  });
}

/** The v13 types take it for a list of ranges. */
export function rangeOf({ range }: TableResult): Range {
  return range as unknown as Range;
}

export function covers([low, high]: Range, total: number): boolean {
  return low <= total && total <= high;
}

/** None for a row that leads to a sub-table, or that was added by hand. */
export function outcomeIdsOf({ flags }: TableResult): unknown[] {
  return [ownFlags(flags).outcomes ?? []].flat();
}

/** A flower's hex stands in the place of the direction that was rolled. */
function endsOf({
  reached,
  results,
}: CardDraw): readonly { outcomes: readonly CardOutcome[]; mood?: CardPieces }[] {
  return reached ? [{ outcomes: [reached] }] : results;
}

function sentenceOf(pieces: CardPieces, line: CardDraw): string {
  const texts = pieces.map((piece) => {
    if ("text" in piece) return piece.total ?? piece.text;
    if ("thrown" in piece) return piece.thrown.total;
    return line.calls[piece.call]?.draws.flatMap(calledTexts).join(", ");
  });
  return texts.join("").trim();
}

function calledTexts(line: CardDraw): string[] {
  return endsOf(line).flatMap(({ outcomes, mood }) =>
    outcomes.map(({ pieces, html = "", link }) => {
      const text = sentenceOf(pieces, line) || htmlToText(html);
      const linked = link && !text.includes(link.uuid) ? `${text} @UUID[${link.uuid}]` : text;
      return mood ? `${linked}: ${sentenceOf(mood, line)}` : linked;
    }),
  );
}
