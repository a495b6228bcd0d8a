import * as v from "valibot";
import { matching, tagsOf } from "../markup.ts";
import { at, count, integer, oneRoll, parse, sixes, textAt, wholeAt } from "../message.ts";
import { d6, type GameSystem } from "../system.ts";

/** Not "armor", which has the same dialog, the same card and a working button. */
const rollType = v.picklist(["general", "advanced", "attribute", "weapon"]);

const results = v.object({
  successes: count,
  desparationRoll: v.boolean(),
  rollData: v.object({ rollType, actorType: v.string() }),
});

const die = v.object({
  class: v.literal("Die"),
  faces: v.literal(6),
  results: v.array(v.object({ result: count })),
});
const automaticFire = v.object({
  class: v.literal("PoolTerm"),
  rolls: v.array(v.object({ terms: v.strictTuple([die]) })),
});

const message = v.object({
  content: v.string(),
  rolls: oneRoll(v.object({ terms: v.strictTuple([v.union([die, automaticFire])]) })),
  flags: v.object({ yzecoriolis: v.object({ results }) }),
});

const pushedResults = v.object({ successes: count, pushed: v.literal(true) });

/** The prayer dialog's class has the same name, but no `rollData`. */
const modifierDialog = v.object({
  rollData: v.object({
    rollType,
    attribute: integer,
    skill: integer,
    bonus: v.optional(integer, 0),
  }),
  itemModifiers: v.optional(
    v.record(v.string(), v.object({ checked: v.boolean(), value: v.nullable(integer, 0) })),
    {},
  ),
  // Automatic fire throws further dice until a 1 comes, so it has no fixed pool.
  automaticFire: v.optional(v.literal(false)),
});

export const yzecoriolis: GameSystem = {
  quantity: "quantity",
  game: () => "coriolis",
  readRoll(data) {
    const found = parse(message, data);
    if (!found) return null;
    const first = found.flags.yzecoriolis.results;
    const [term] = found.rolls[0].terms;
    const runs = term.class === "Die" ? [term] : term.rolls.map(({ terms }) => terms[0]);
    const firstFaces = runs.flatMap((run) => run.results.map(({ result }) => result));

    // A push saves its faces in the content alone, and its count of sixes under the scope "data".
    const tags = tagsOf(found.content);
    const faces = tags
      .filter(matching("li", "dice-face"))
      .map(({ classes }) => [1, 2, 3, 4, 5, 6].find((face) => classes.includes(`dice-${face}`)));
    const button = tags.findIndex(matching("div", "dice-push"));
    if (button < 0 || faces.length === 0 || !faces.every((face) => face !== undefined)) return null;
    const pushed = parse(pushedResults, at(data, "flags", "data", "results"));
    if (tags[button + 1]?.name !== (pushed ? "em" : "a")) return null;
    if (sixes(faces) !== (pushed ?? first).successes) return null;
    if (pushed && faces.length < firstFaces.length) return null;
    if (!pushed && faces.join() !== firstFaces.join()) return null;

    return {
      roll: {
        game: "coriolis",
        dice: faces.map((face) => d6("base", face)),
        need: first.desparationRoll ? 2 : 1,
        pushes: pushed ? 1 : 0,
        // Even a roll of all sixes can gain from the prayer dice.
        pushable: !pushed,
        npc: first.rollData.actorType === "npc",
        prayerDice: faces.length - firstFaces.length,
        // Automatic fire has no fixed pool whose chance could be told afterwards.
        rerolled: pushed && runs.length > 1 ? faces.length - sixes(firstFaces) : undefined,
      },
    };
  },
  dialog: {
    hook: "renderCoriolisModifierDialog",
    footer: "form > :last-child",
    read(form) {
      const found = parse(modifierDialog, form.app);
      if (!found) return null;
      const { rollType, bonus } = found.rollData;
      let { attribute, skill } = found.rollData;
      // Set only where a ship has several gunners to choose from.
      const chosen = textAt(form.app, "gunnerChoosen");
      if (chosen) {
        const gunner = at(form.app, "crewMembersControlled", chosen, "system");
        attribute = wholeAt(gunner, "attributes", "agility", "value") ?? NaN;
        skill = wholeAt(gunner, "skills", "rangedcombat", "value") ?? NaN;
      }
      let pool = attribute;
      if (rollType !== "attribute") pool += skill;
      if (rollType === "weapon") pool += bonus;
      // The system refuses these, whatever the modifier.
      if (!(pool > 0) || (rollType === "advanced" && skill <= 0)) return null;
      for (const { checked, value } of Object.values(found.itemModifiers)) {
        if (checked) pool += value;
      }

      const modifiers = form.values("button[type=submit]").map(Number);
      modifiers.sort((a, b) => Math.abs(a) - Math.abs(b));
      return modifiers.map((modifier) => {
        const base = pool + modifier;
        // With no dice left it is a desperation roll.
        const thrown = base > 0 ? { dice: { base } } : { dice: { base: 2 }, need: 2 };
        return {
          button: `button[value="${modifier}"]`,
          pool: { game: "coriolis", ...thrown, pushable: true },
        };
      });
    },
  },
  // Beside the card, because a click in its last part starts a push.
  places: [["afterend", ".dice-roll.yzecoriolis"]],
};
