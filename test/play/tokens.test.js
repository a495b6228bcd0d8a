import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { tokensFor } from "../../src/foundry/finds/tokens.ts";

beforeAll(() => {
  Math.clamp = (value, least, most) => Math.min(most, Math.max(value, least));
});
afterAll(() => {
  delete Math.clamp;
  vi.unstubAllGlobals();
});

/** On a map of 12 by 12 squares of 100 pixels. */
const token = (column, row, size) => ({
  name: "Wolf",
  x: column * 100,
  y: row * 100,
  getSize: () => ({ width: size * 100, height: size * 100 }),
  getSnappedPosition: ({ x, y }) => ({
    x: Math.round(x / 100) * 100,
    y: Math.round(y / 100) * 100,
  }),
  toObject: () => ({}),
});
const squares = (column, row, size) =>
  Array.from({ length: size ** 2 }, (_, i) =>
    [column + (i % size), row + Math.floor(i / size)].join(),
  );

const square = fc.integer({ min: 0, max: 11 });
const size = fc.integer({ min: 1, max: 3 });
const pixel = fc.integer({ min: -3000, max: 4000 });

test("tokens cover only free squares of the map, and single squares are all found", async () => {
  const map = squares(0, 0, 12);
  const scenes = fc.record({
    others: fc.array(fc.tuple(square, square, size), { maxLength: 30 }),
    pivot: fc.record({ x: pixel, y: pixel }),
    size,
  });
  const holds = async ({ others, pivot, size }) => {
    vi.stubGlobal("canvas", { stage: { pivot } });
    const taken = new Set(others.flatMap((each) => squares(...each)));
    const free = map.filter((each) => !taken.has(each));
    const scene = {
      tokens: others.map((each) => token(...each)),
      grid: { size: 100 },
      dimensions: { sceneRect: { x: 0, y: 0, width: 1200, height: 1200 } },
    };
    const actor = { id: "wolf", getTokenDocument: async () => token(0, 0, size) };
    const count = size === 1 ? free.length : 1;
    const fits = map.some((corner) =>
      squares(...corner.split(",").map(Number), size).every((each) => free.includes(each)),
    );
    const tooMany = tokensFor(actor, Math.floor(free.length / size ** 2) + 1, scene);
    await expect(tooMany).rejects.toMatchObject({ code: "noRoom" });
    if (!fits) return;
    const placed = await tokensFor(actor, count, scene);
    const covered = placed.flatMap(({ x, y }) => squares(x / 100, y / 100, size));
    expect(new Set(covered).size).toBe(count * size ** 2);
    expect(free).toEqual(expect.arrayContaining(covered));
  };
  await fc.assert(fc.asyncProperty(scenes, holds), { seed: 1, numRuns: 30 });
});

test.each([2, 3])("tokens %i hexes across share no hex", async (across) => {
  // Rows of hexes 100 wide. A token is a triangle of three, or a ring around one.
  const down = 50 * Math.sqrt(3);
  const rows = across === 2 ? [2, 1] : [2, 3, 2];
  const hexesOf = ({ x, y }) =>
    rows.flatMap((length, row) => {
      const firstHalfColumn = Math.round(x / 50) + across - length;
      return Array.from({ length }, (_, i) =>
        [firstHalfColumn + 2 * i, Math.round(y / down) + row].join(),
      );
    });
  const large = {
    ...token(0, 0, across),
    getSize: () => ({ width: across * 100, height: (across + 1 / 3) * down }),
    getSnappedPosition({ x, y }) {
      const row = Math.round(y / down);
      const indent = (row % 2) * 50;
      return { x: Math.round((x - indent) / 100) * 100 + indent, y: row * down };
    },
  };
  vi.stubGlobal("canvas", { stage: { pivot: { x: 1500, y: 1500 } } });
  const scene = {
    tokens: [],
    grid: { size: 100, isHexagonal: true },
    dimensions: { sceneRect: { x: 0, y: 0, width: 3000, height: 3000 } },
  };
  const placed = await tokensFor({ getTokenDocument: async () => large }, 20, scene);
  expect(new Set(placed.flatMap(hexesOf)).size).toBe(20 * (across === 2 ? 3 : 7));
});
