import { message as alienMessage, totalLine } from "./alienrpg.ts";
import { dataOf, tagsOf } from "./markup.ts";
import { parse, textAt } from "./message.ts";
import { readThrow } from "./tftloop.ts";
import { message as rollerMessage } from "./year-zero-roller.ts";

/** How cards that stay in the log are told from the later ones that take their place. */
export interface Lineage {
  readonly names: readonly string[];
  /** Earlier cards with one of these names can no longer be pushed. */
  readonly replaces: readonly string[];
}

/** By id, the systems in which a card may outlive its push. */
export const lineages: Readonly<Partial<Record<string, (message: unknown) => Lineage | null>>> = {
  alienrpg: alienLineage,
  // The old card stays while 3D dice roll, and for good if it cannot be deleted.
  "forbidden-lands": rollerLineage,
  tftloop: loopLineage,
  // The Push in the sheet's title bar leaves the old card in the log.
  vaesen: rollerLineage,
};

/** A pushed roll carries its first throw along, and that names the card it came from. */
export function rollerLineage(data: unknown): Lineage | null {
  const roll = parse(rollerMessage, data)?.rolls[0];
  if (!roll) return null;
  const results = roll.terms.flatMap((each) => each.results);
  const first = results.filter(({ indexPush }) => indexPush === 0).map(({ result }) => result);
  const { name, actorId, tokenId, token } = roll.options;
  const origin = JSON.stringify([name, actorId, tokenId, token, first]);
  const throws = [...new Set([0, ...results.map(({ indexPush }) => indexPush)])];
  const names = throws.sort((a, b) => a - b).map((pushes) => `${pushes} ${origin}`);
  return { names: names.slice(-1), replaces: names.slice(0, -1) };
}

/** The button rerolls the last dice thrown in its browser, whatever card they were on. */
function alienLineage(data: unknown): Lineage | null {
  const found = parse(alienMessage, data);
  if (!found) return null;
  const browser = `user ${textAt(data, "author") ?? ""}`;
  const actor = `actor ${textAt(data, "speaker", "actor") ?? browser}`;
  const pushed = totalLine(tagsOf(found.content));
  return { names: [browser, actor], replaces: pushed ? [browser, actor] : [browser] };
}

function loopLineage(data: unknown): Lineage | null {
  const found = readThrow(data);
  if (!found) return null;
  const { button, faces, free, pushed } = found;
  const test = JSON.stringify([dataOf(button, "owner-id"), dataOf(button, "tested")]);
  return { names: [`${free} ${test}`], replaces: pushed ? [`${faces.length} ${test}`] : [] };
}
