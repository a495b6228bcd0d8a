import { Refusal } from "../../refusal.ts";

/** How far from the middle of the view to look for room, in half spaces, as whole ones skip hexes. */
const REACH = 50;

/** As Foundry itself numbers tokens. */
const NUMBER = / \((\d+)\)$/;

/** The data of `count` tokens, on the free spaces nearest to the middle of the view. */
export async function tokensFor(actor: Actor, count: number, scene: Scene, more?: object) {
  // Linked tokens would share one sheet, and so their wounds.
  const given = { ...more, ...(count > 1 && { actorLink: false }) };
  // One call for each, since a wildcard picture is drawn for each.
  const tokens = await Promise.all(
    Array.from({ length: count }, () => actor.getTokenDocument(given, { parent: scene })),
  );
  const others = scene.tokens.filter(({ actorId }) => actorId === actor.id);
  const numbers = others.map(({ name }) => Number(NUMBER.exec(name)?.[1] ?? 0));
  const last = Math.max(others.length, ...numbers);
  const spots = freeSpots(tokens[0] as TokenDocument, scene);
  return tokens.map((token, index) => {
    const spot = spots.next().value;
    if (!spot) throw new Refusal("noRoom");
    const number = last + count > 1 ? ` (${last + index + 1})` : "";
    return { ...token.toObject(), ...spot, name: token.name.replace(NUMBER, "") + number };
  });
}

/** Top left corners for tokens of this one's size, nearest first. None overlaps an earlier one. */
function* freeSpots(token: TokenDocument, { tokens, grid, dimensions }: Scene) {
  const { width, height } = token.getSize();
  const map = dimensions.sceneRect;
  const ontoMap = (x: number, y: number) => ({
    x: Math.clamp(x, map.x, map.x + map.width - width),
    y: Math.clamp(y, map.y, map.y + map.height - height),
  });
  const view = canvas.stage?.pivot ?? map;
  const start = ontoMap(view.x - width / 2, view.y - height / 2);
  const taken = tokens.map((each) => ({ x: each.x, y: each.y, ...each.getSize() }));
  // The boxes around neighbouring hexes overlap by less than a third of a space, and those of two
  // tokens that share a hex by a whole one, whatever their sizes.
  const slack = grid.isHexagonal ? grid.size / 3 : 0;
  for (const { right, down } of stepsOutwards(grid.size / 2)) {
    const snapped = token.getSnappedPosition({ x: start.x + right, y: start.y + down });
    const { x, y } = ontoMap(snapped.x, snapped.y);
    const isFree = () =>
      taken.every(
        (other) =>
          x + slack >= other.x + other.width ||
          other.x + slack >= x + width ||
          y + slack >= other.y + other.height ||
          other.y + slack >= y + height,
      );
    if (x !== snapped.x || y !== snapped.y || !isFree()) continue;
    taken.push({ x, y, width, height });
    yield { x: Math.round(x), y: Math.round(y) };
  }
}

function stepsOutwards(step: number) {
  const steps = Array.from({ length: 2 * REACH + 1 }, (_, index) => (index - REACH) * step);
  return steps
    .flatMap((right) => steps.map((down) => ({ right, down, far: Math.hypot(right, down) })))
    .sort((a, b) => a.far - b.far);
}
