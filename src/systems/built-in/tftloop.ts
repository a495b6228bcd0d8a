import * as v from "valibot";
import { dataOf, matching, tagsOf } from "../markup.ts";
import { at, oneRoll, parse, plainDice, sixes } from "../message.ts";
import { d6, type GameSystem } from "../system.ts";

const message = v.object({
  content: v.string(),
  rolls: oneRoll(v.object({ terms: v.strictTuple([plainDice("Die", ["cs6"])]) })),
});

function readThrow(data: unknown) {
  const found = parse(message, data);
  if (!found) return null;
  const { faces } = found.rolls[0].terms[0];
  const tags = tagsOf(found.content);
  // The same formula typed into chat has no button.
  const button = tags.find(matching("button", "reroll"));
  const free = faces.length - sixes(faces);
  if (!button || faces.length === 0 || dataOf(button, "dicepool") !== String(free)) return null;
  return { faces, free, button, pushed: !tags.some(matching("div", "chat-card")) };
}

export const tftloop: GameSystem = {
  // One world may hold kids and teens, so only the actor shows that a roll is the Flood's.
  game: () => "tales-from-the-loop",
  readRoll(data, _settings, earlier) {
    const found = readThrow(data);
    if (!found) return null;
    const { faces, free, pushed, button } = found;
    // A reroll's card has lost the sixes kept, which only the card before it can give.
    const known = !pushed || (earlier !== undefined && !earlier.keptUnknown);
    const before = pushed && known ? earlier : undefined;
    const kept = before?.dice.filter(({ face }) => face === 6) ?? [];
    const owner = dataOf(button, "owner-id");
    return {
      roll: {
        game: "tales-from-the-loop",
        dice: [...kept, ...faces.map((face) => d6("base", face))],
        need: 1,
        pushes: (before?.pushes ?? 0) + Number(pushed),
        pushable: known && free > 0,
        ...(!known && { rerolled: faces.length, keptUnknown: true }),
      },
      actorUuid: owner && `Actor.${owner}`,
      fromActor: (actor) => (at(actor, "type") === "teen" ? { game: "things-from-the-flood" } : {}),
    };
  },
  cardKeys(data) {
    const found = readThrow(data);
    if (!found) return null;
    const { button, faces, free, pushed } = found;
    const test = JSON.stringify([dataOf(button, "owner-id"), dataOf(button, "tested")]);
    return { own: [`${free} ${test}`], replaces: pushed ? [`${faces.length} ${test}`] : [] };
  },
  places: [["afterend", ".message-content .reroll-info"]],
  dark: true,
};
