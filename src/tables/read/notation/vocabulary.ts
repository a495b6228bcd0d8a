import { SHARING_WORDS } from "../../write/keywords.ts";
/** The words by which a header says what a column is for, in the languages we most often meet. */
const WORDS = {
  roll:
    "roll,rolls,rolled,die,dice,die roll,dice roll,range,total,totals,score,roll range,die result," +
    "dice result,roll result,wurf,würfel,würfelwurf,jet,dé,dés,tirada,dado,dados,tiro,rolagem," +
    "slag,tärning,rzut,бросок,кость,出目,ダイス",
  index: "#,no,nr,n°,№,id,index,row",
  from: "from,min,minimum,low,lower,lo,start,begin,von,ab,de,desde,da,från,od,от",
  to: "to,max,maximum,high,upper,hi,end,bis,à,a,hasta,até,till,do,до",
  chance:
    "chance,chances,probability,odds,percent,percentage,%,weight,weights,weighting,frequency," +
    "likelihood,gewicht,gewichtung,wahrscheinlichkeit,poids,probabilité,peso,probabilidad,probabilidade,vikt,sannolikhet,вес",
  zone: "zone,zones,rarity,rarity zone,seltenheit,rareté,rareza,rarità,raridade,sällsynthet,zona,zon",
  sharing: "sharing",
  moods: "moods",
  next: "then roll on",
  settings: "outcome settings",
  description:
    "description,descriptions,details,detail,notes,note,comment,comments,beschreibung,descripción," +
    "descrizione,descrição,beskrivning,описание",
  outcome:
    "result,results,outcome,outcomes,text,entry,entries,name,ergebnis,résultat,resultado," +
    "risultato,resultat,wynik,результат,結果",
} as const;

export type Role = keyof typeof WORDS;

const ROLES = new Map(
  Object.entries(WORDS).flatMap(([role, words]) =>
    words.split(",").map((word) => [word, role as Role] as const),
  ),
);

export function roleOf(header: string): Role | undefined {
  if (header.length > 40) return undefined;
  const words = header
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .replace(/\(.*\)|[.:_-]/g, " ")
    .replace(/([a-z]) ?%/, "$1")
    .replace(/\s+/g, " ");
  // "range_start", "Min roll" and "lowerBound" are ends of a range.
  const end = ROLES.get(
    words.replace(/\b(?:range|roll|dice|die|d\d+|bound|value|total)\b/g, "").trim(),
  );
  return ROLES.get(words.trim()) ?? (end === "from" || end === "to" ? end : undefined);
}

export type WrittenSharing = keyof typeof SHARING_WORDS;

export function sharingOf(words: string): WrittenSharing | undefined {
  const sought = words.trim().toLowerCase();
  return (Object.keys(SHARING_WORDS) as WrittenSharing[]).find(
    (key) => SHARING_WORDS[key] === sought,
  );
}

/** The five default zones, rarest first, in English, German, French, Spanish, Italian, Portuguese and Swedish. */
const RARITY_WORDS = [
  "very rare|sehr selten|(?:ausserst|außerst|extrem) selten|tres rare|rarissim[eoa]|muy rar[oa]|molto rar[oa]|" +
    "muito rar[oa]|(?:mycket|valdigt) (?:sallsynt|ovanligt?)",
  "rare|selten|rar[oa]|sallsynt",
  "uncommon|ungewohnlich|unublich|nicht haufig|gelegentlich|peu (?:commune?|courante?|frequente?)|inhabituel(?:le)?|" +
    "poco (?:comun|frecuente|habitual|comune|frequente)|infre[cq]uente|inusual|non comune|insolit[oa]|" +
    "incomum|pouco (?:comum|frequente)|invulgar|ovanligt?",
  "less common|weniger (?:haufig|gewohnlich|verbreitet|ublich)|moins (?:commune?|courante?|frequente?)|" +
    "menos (?:comun|comum|fre[cq]uente|habitual)|meno (?:comune|frequente)|mindre vanligt?",
  "common|haufig|gewohnlich|verbreitet|ublich|commune?|courante?|frequente|frecuente|habituel(?:le)?|" +
    "comun|comune|comum|vanligt?",
].map((words) => new RegExp(`^(?:${words.replaceAll(" ", "")})$`));

/** Which of the five default zones these words name, rarest first, or -1. */
export function rarityOf(words: string): number {
  if (words.length > 24) return -1;
  // "Frequent" without its accent is English, where it is no zone.
  const name = words
    .toLowerCase()
    .replace(/^fréquent$/, "frequente")
    .normalize("NFD")
    .replace(/[\s_\p{M}-]/gu, "")
    .replace(/(?<=h)ae|(?<=w)oe|ue(?=bl)/g, (pair) => pair.charAt(0));
  return RARITY_WORDS.findIndex((zone) => zone.test(name));
}

/** A cell that says that there is nothing in it. */
export function isNone(cell: string): boolean {
  return /^(?:[-–—−]{0,3}|n\/a)$/i.test(cell);
}

/** "The same as the row above." */
export function isDitto(text: string): boolean {
  return /^(?:[-–—] ?)?(?:["“”„″〃]{1,2}|''|’’|,,|ditto|dito|idem|ídem|dto)\.?(?: ?[-–—])?$/i.test(
    text,
  );
}
