const ESCAPES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => ESCAPES[character] ?? character);
}

/** Runs of entity names whose code points follow one another; "-" skips one. */
const ENTITY_RUNS: readonly (readonly [first: number, names: string])[] = [
  [0x22, "quot - - - amp apos"],
  [0x3c, "lt - gt"],
  [
    0xa0,
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg " +
      "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 " +
      "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave " +
      "Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute " +
      "Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave " +
      "eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml " +
      "divide oslash ugrave uacute ucirc uuml yacute thorn yuml",
  ],
  [0x152, "OElig oelig"],
  [0x160, "Scaron scaron"],
  [0x2002, "ensp emsp - - - - - thinsp"],
  [
    0x2010,
    "hyphen - - ndash mdash - - - lsquo rsquo sbquo - ldquo rdquo bdquo - dagger Dagger bull",
  ],
  [0x2026, "hellip"],
  [0x2032, "prime Prime - - - - - lsaquo rsaquo"],
  [0x20ac, "euro"],
  [0x2122, "trade"],
  [0x2190, "larr uarr rarr darr harr"],
  [0x2212, "minus"],
  [0x2260, "ne equiv - - le ge"],
];

const ENTITIES = new Map(
  ENTITY_RUNS.flatMap(([first, names]) =>
    names.split(" ").map((name, i) => [name, first + i] as const),
  ),
);

export function decodeEntities(html: string): string {
  return html.replace(/&(#x[\da-f]+|#\d+|\w+);/gi, (entity, name: string) => {
    const code = name.startsWith("#") ? Number(`0${name.slice(1)}`) : ENTITIES.get(name);
    return code && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
}

const BREAK = /<\/?(?:br|p|div|li|tr|h[1-6]|blockquote|hr|section)\b[^<>]*>/gi;

/** The words that a reader sees, a line for each paragraph. Needs no DOM. */
export function htmlToText(html: string): string {
  const text = html
    .replace(/\s+/g, " ")
    .replace(BREAK, "\n")
    .replace(/<\/t[dh]>/gi, " ")
    .replace(/<\/?[a-z!][^<>]*>/gi, "");
  return decodeEntities(text)
    .split("\n")
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .join("\n");
}

export function textToHtml(text: string): string {
  return text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => `<p>${escapeHtml(line)}</p>`)
    .join("");
}
