/** Slow and obvious: plays a roll out face by face, from its own reading of each rulebook. */
import { fraction } from "../dice/enumerate.js";

export const RULEBOOKS = {
  coriolis: { kinds: ["base"], ones: [] },
  "tales-from-the-loop": { kinds: ["base"], ones: [] },
  "things-from-the-flood": { kinds: ["base"], ones: [] },
  vaesen: { kinds: ["base"], ones: [] },
  "mutant-year-zero": { kinds: ["base", "skill", "gear", "negative"], ones: ["base", "gear"] },
  "forbidden-lands": {
    kinds: ["base", "skill", "gear", "negative", "artifact"],
    ones: ["base", "gear"],
  },
  "great-dark": { kinds: ["base", "gear"], ones: ["base", "gear"] },
  "twilight-2000": { kinds: ["base", "ammo"], ones: ["base", "ammo"], steps: true },
  "blade-runner": { kinds: ["base"], ones: ["base"], steps: true },
  "walking-dead": { kinds: ["base", "stress"], ones: [] },
  "electric-state": { kinds: ["base", "gear"], ones: ["base", "gear"] },
  "old-west": { kinds: ["trouble", "base"], ones: ["trouble"] },
  alien: { kinds: ["base", "stress"], ones: [], fails: (roll) => roll >= 10 },
  "alien-evolved": {
    kinds: ["base", "stress"],
    ones: [],
    fails: (roll, resolve) => roll - resolve >= 7,
  },
};

/** Every chance in these small rolls is a whole number of these. */
const ALL = 120n ** 80n;

function worth({ kind, face }) {
  if (face < 6 || kind === "ammo") return 0;
  if (kind === "negative") return -1;
  if (kind === "artifact") return Math.floor(face / 2) - 2;
  return face >= 10 ? 2 : 1;
}

const net = (dice) =>
  Math.max(
    0,
    dice.reduce((sum, die) => sum + worth(die), 0),
  );
const ones = (dice, kind) => dice.filter((die) => die.kind === kind && die.face === 1).length;

/** Adds up the ways of tables that hold the same dice, in any order. */
function merged(tables) {
  const byDice = new Map();
  for (const { dice, ways } of tables) {
    const key = dice
      .map(({ kind, faces, face }) => `${kind} ${faces} ${face || 0}`)
      .sort()
      .join();
    byDice.set(key, { dice, ways: ways + (byDice.get(key)?.ways ?? 0n) });
  }
  return [...byDice.values()];
}

/** Throws a table's next die, if it has one. Faces 2 to 5 are alike in every game, and noted as 2. */
function throwOneDie({ dice, ways }) {
  const at = dice.findIndex((die) => !die.face);
  if (at < 0) return [{ dice, ways }];
  const die = dice[at];
  return [1, 2, 6, 7, 8, 9, 10, 11, 12]
    .filter((face) => face <= die.faces)
    .map((face) => ({
      dice: dice.with(at, { ...die, face }),
      ways: (ways * (face === 2 ? 4n : 1n)) / BigInt(die.faces),
    }));
}

/** Throws each die without a face. */
function throwDice(tables) {
  const isThrown = ({ dice }) => dice.every((die) => die.face);
  return tables.every(isThrown) ? tables : throwDice(merged(tables.flatMap(throwOneDie)));
}

/** The dice to throw, or null if the push is barred. */
export function pickUp({ game, extraDice = 0, release = [] }, dice) {
  const book = RULEBOOKS[game];
  const kept = ({ kind, face }) => face >= 6 || (face === 1 && book.ones.includes(kind));
  const next = [
    ...dice.map((die, at) => (kept(die) && !release.includes(at) ? die : { ...die, face: 0 })),
    ...Array(extraDice).fill({ kind: "base", faces: 6 }),
    ...(book.kinds.includes("stress") ? [{ kind: "stress", faces: 6 }] : []),
  ];
  return ones(dice, "stress") > 0 || next.every((die) => die.face) ? null : next;
}

const listed = (pool) =>
  Object.entries(pool).flatMap(([kind, given]) =>
    (Array.isArray(given) ? given : Array(given).fill(6)).map((faces) => ({ kind, faces })),
  );

/** The ways for each number of the opponent's successes. */
function opponentOf({ against = {} }) {
  const byCount = new Map();
  for (const { dice, ways } of throwDice([{ dice: listed(against), ways: ALL }])) {
    byCount.set(net(dice), ways + (byCount.get(net(dice)) ?? 0n));
  }
  return [...byCount];
}

const left = ({ dice, theirs }) => Math.max(0, net(dice) - theirs);

function summary({ game, need = 1, resolve = 0 }, stress, ends) {
  const book = RULEBOOKS[game];
  const mean = (value, outOf = 1n) =>
    fraction(
      ends.reduce((sum, end) => sum + end.ways * BigInt(value(end)), 0n),
      ALL * outOf,
    );
  const spread = (value) =>
    Array.from({ length: Math.max(...ends.map(value)) + 1 }, (_, n) =>
      mean((end) => value(end) === n),
    );
  const paid = (kind) => (end) => (end.pushes || kind === "trouble" ? ones(end.dice, kind) : 0);
  const has = (kind) => ends.some((end) => end.dice.some((die) => die.kind === kind));
  const odds = {
    success: mean((end) => left(end) >= need),
    successes: spread(left),
    average: mean(left),
    banes: Object.fromEntries(book.ones.filter(has).map((kind) => [kind, spread(paid(kind))])),
  };
  if (has("ammo")) {
    odds.jam = mean((end) => paid("ammo")(end) >= 1 && paid("ammo")(end) + paid("base")(end) >= 2);
  }
  if (book.kinds.includes("stress")) odds.panic = mean(({ dice }) => ones(dice, "stress") > 0);
  if (book.fails) {
    const survives = ({ dice, pushes, theirs }, roll) =>
      left({ dice, theirs }) >= need &&
      !(ones(dice, "stress") && book.fails(roll + stress + pushes, resolve));
    odds.successAfterPanic = mean(
      (end) => [1, 2, 3, 4, 5, 6].filter((r) => survives(end, r)).length,
      6n,
    );
  }
  return odds;
}

export function playPool(options) {
  const { need = 1, push = "never", maxPushes = 1 } = options;
  const pool = listed(options.dice);
  const ends = [];
  for (const [theirs, all] of opponentOf(options)) {
    let tables = [{ dice: pool, ways: all }];
    for (let pushes = 0; tables.length > 0; pushes++) {
      tables = throwDice(tables).flatMap(({ dice, ways }) => {
        const wanted =
          push === "always" || (push === "when-short" && left({ dice, theirs }) < need);
        const next = wanted && pushes < maxPushes && pickUp(options, dice);
        if (!next) ends.push({ dice, ways, pushes, theirs });
        return next ? [{ dice: next, ways }] : [];
      });
    }
  }
  return summary(options, pool.filter(({ kind }) => kind === "stress").length, ends);
}

export function playPush(options) {
  const stress = options.stress ?? options.dice.filter(({ kind }) => kind === "stress").length;
  const ends = opponentOf(options).flatMap(([theirs, ways]) =>
    throwDice([{ dice: pickUp(options, options.dice), ways }]).map((end) => ({
      ...end,
      pushes: 1,
      theirs,
    })),
  );
  return summary(options, stress, ends);
}

/** Odds with each chance replaced by its fraction. */
export function fractions(odds) {
  return JSON.parse(JSON.stringify(odds, (_, value) => value?.fraction ?? value));
}
