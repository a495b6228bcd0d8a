// How books say "roll again". Import makes calls of these words, and export marks them as text.

const ROLL =
  "re-?roll|roll|throw|w(?:ü|ue)rf(?:le|el|eln|elt)|(?:re)?lance[rz]?|tirez|tirar?|ritira|rol(?:e|ar)|slå|rulla";
const TWICE =
  "twice|(?:two|2)(?: more)? times|[x×]2|2[x×]|zwei ?mal|deux fois|dos veces|due volte|duas vezes|två gånger";
const THRICE =
  "thrice|(?:three|3)(?: more)? times|drei ?mal|trois fois|tres veces|tre volte|três vezes|tre gånger";
const AGAIN = "again|more|erneut|noch|nochmal|encore|de nuevo|más|ancora|de novo|mais|igen|till|om";
const HERE =
  "(?:on|from) (?:this|the same) (?:table|list|chart)|auf dieser Tabelle|sur cette table|" +
  "en esta tabla|su questa tabella|nesta tabela|på (?:denna tabell|den här tabellen)";
/** What may follow and say nothing that a call does not do. "On Gems" or "and take the worse" do. */
const REST =
  String.raw`[ ,;.(]+(?:(?:and|und|et|y|e|och) )?(?:combin|[ck]ombin|ignor|disregard|re-?roll|` +
  String.raw`(?:use|using|take|taking|keep|keeping|apply|applying) (?:both|all))[^.!:]{0,80}`;
/** At the end of an outcome, and at the start of a clause. */
const ROLL_AGAIN = new RegExp(
  String.raw`(?<=^|[:.;!–—-] )(?<verb>${ROLL})(?<again> (?:${AGAIN}))?(?: (?:${HERE}))?` +
    String.raw`(?: (?:(?<twice>${TWICE})|(?<thrice>${THRICE})))?(?: (?:${AGAIN}))?(?: (?:${HERE}))?` +
    String.raw`(?<rest>${REST})?[.!]?$`,
  "iu",
);

/** The text with its "Roll twice" or the like as a call of `name`, if it has any. */
export function asCall(text: string, name = ""): string | undefined {
  const found = ROLL_AGAIN.exec(text);
  const { verb = "", again, twice, thrice, rest = "" } = found?.groups ?? {};
  if (!found) return undefined;
  // "You slip. Roll again" may be about any roll.
  if (!twice && !thrice) {
    return found.index === 0 && (again ?? /^r[ei]/i.test(verb)) ? `{${name}}` : undefined;
  }
  const manner = /duplicat|repeat/i.test(rest) ? "different" : "x";
  return `${text.slice(0, found.index)}{${twice ? 2 : 3} ${manner} ${name}}`;
}
