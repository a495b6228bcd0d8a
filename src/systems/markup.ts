/** An opening tag of a card. Cards are told apart by structure, as their words are translated. */
export interface Tag {
  readonly name: string;
  readonly classes: readonly string[];
  readonly attributes: string;
  /** Where the element's content starts. */
  readonly end: number;
}

/** Readers run without a DOM. This is enough for markup that Foundry's sanitiser has written. */
export function tagsOf(html: string): Tag[] {
  return Array.from(html.matchAll(/<([a-z][a-z\d]*)\b([^<>]*)>/g), (match) => {
    const [whole, name = "", attributes = ""] = match;
    const classes = /\sclass=(["'])(.*?)\1/s.exec(attributes)?.[2]?.split(/\s+/) ?? [];
    return { name, classes, attributes, end: match.index + whole.length };
  });
}

/** A test for `name.className`. */
export function matching(name: string, className: string): (tag: Tag | undefined) => boolean {
  return (tag) => tag?.name === name && tag.classes.includes(className);
}

export function dataOf(tag: Tag, key: string): string | undefined {
  return new RegExp(`\\sdata-${key}=(["'])(.*?)\\1`, "s").exec(tag.attributes)?.[2];
}
