/** Slow and obvious: throws every die every way, and follows each modifier on the faces. */

const COMPARE = {
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  "<": (a, b) => a < b,
  "=": (a, b) => a === b,
};

export function fraction(ways, total) {
  let [a, b] = [ways, total];
  while (b) [a, b] = [b, a % b];
  return `${ways / a}/${total / a}`;
}

/** Every way to pick one entry from each list. */
export function everyPick(lists) {
  let picks = [[]];
  for (const list of lists) {
    // Loops, as `flatMap` takes several times as long.
    const longer = [];
    for (const pick of picks) for (const one of list) longer.push([...pick, one]);
    picks = longer;
  }
  return picks;
}

function modify(dice, { name, number, comparison }, faces) {
  const ascending = dice.toSorted((a, b) => a - b);
  const matches = (face) => COMPARE[comparison](face, number);
  const fresh = name === "rr" ? faces.filter((face) => !matches(face)) : faces;
  if (name === "kh") return [ascending.slice(-number)];
  if (name === "kl") return [ascending.slice(0, number)];
  if (name === "dh") return [ascending.slice(0, -number)];
  if (name === "dl") return [ascending.slice(number)];
  if (name === "min") return [dice.map((face) => Math.max(face, number))];
  if (name === "max") return [dice.map((face) => Math.min(face, number))];
  if (name === "cs") return [dice.map((face) => Number(matches(face)))];
  // A die that stays is listed as often as a new one has faces, so all picks are equally likely.
  return everyPick(dice.map((face) => (matches(face) ? fresh : fresh.map(() => face))));
}

function tally(entries) {
  const ways = new Map();
  for (const [key, count] of entries) ways.set(key, (ways.get(key) ?? 0n) + count);
  return [...ways];
}

function sums({ count, faces: size, modifiers, multiplier }) {
  const faces = size === "F" ? [-1, 0, 1] : Array.from({ length: size }, (_, at) => at + 1);
  const key = (dice) => JSON.stringify(dice.toSorted());
  let throws = tally(everyPick(Array(count).fill(faces)).map((dice) => [key(dice), 1n]));
  for (const modifier of modifiers) {
    throws = tally(
      throws.flatMap(([dice, ways]) =>
        modify(JSON.parse(dice), modifier, faces).map((after) => [key(after), ways]),
      ),
    );
  }
  const sum = (dice) => JSON.parse(dice).reduce((a, b) => a + b, 0);
  return tally(throws.map(([dice, ways]) => [multiplier * sum(dice), ways]));
}

/** Each total with its chance, in ascending order. */
export function enumerate(terms, constant = 0) {
  const totals = tally(
    everyPick(terms.map(sums)).map((pick) =>
      pick.reduce(([sum, ways], [more, count]) => [sum + more, ways * count], [constant, 1n]),
    ),
  );
  const all = totals.reduce((sum, [, ways]) => sum + ways, 0n);
  return totals.sort(([a], [b]) => a - b).map(([total, ways]) => [total, fraction(ways, all)]);
}

export function write(terms, constant = 0) {
  const written = terms.map(({ count, faces, modifiers, multiplier }) => {
    const after = modifiers.map(({ name, comparison = "", number }) => name + comparison + number);
    return `${multiplier} * ${count}d${faces}${after.join("")}`;
  });
  return [...written, constant].join(" + ");
}
