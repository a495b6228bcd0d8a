/** One slip is forgiven for every so many letters that were typed. */
const LETTERS_A_SLIP = 4;

/** The name, or the one with a part, that `typed` most likely misspells. Of equals, the shortest. */
export function nearName(typed: string, names: Iterable<string>): string | undefined {
  const forgiven = Math.floor(typed.length / LETTERS_A_SLIP);
  const near = [...names]
    .filter((name) => name.length >= typed.length - forgiven)
    .map((name) => ({ name, slips: slipsIn(typed, name) }))
    .filter(({ slips }) => slips <= forgiven);
  return near.sort((a, b) => a.slips - b.slips || a.name.length - b.name.length)[0]?.name;
}

/** The edit distance to the closest part of `name`, where a swap of two neighbours counts once. */
function slipsIn(typed: string, name: string): number {
  let earlier: number[] = [];
  let above = Array<number>(name.length + 1).fill(0);
  for (let i = 0; i < typed.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < name.length; j++) {
      const isSwap = typed[i] === name[j - 1] && typed[i - 1] === name[j];
      const slipped = Math.min(above[j] ?? 0, above[j + 1] ?? 0, row[j] ?? 0) + 1;
      const swapped = isSwap ? (earlier[j - 1] ?? 0) + 1 : slipped;
      row.push(typed[i] === name[j] ? (above[j] ?? 0) : Math.min(slipped, swapped));
    }
    earlier = above;
    above = row;
  }
  return above.reduce((a, b) => Math.min(a, b));
}
