import { MODULE_ID } from "../../../tables/native/flags.ts";
import { tokensFor } from "../../finds/tokens.ts";
import { expectHook, expectSame, present, waitFor, type Beliefs } from "../belief.ts";
import { ECHO } from "../echo.ts";

declare global {
  interface SettingConfig {
    "zones-and-odds.selfCheckMark": string;
  }
}

export const USERS: Beliefs = {
  async query() {
    const other = game.users.find(({ id, active }) => active && id !== game.user.id);
    if (!other) return "untried";
    const request = { word: "echo" };
    expectSame(await other.query(ECHO, request, { timeout: 10_000 }), request);
    return "held";
  },
  async userSetting({ mark }) {
    let heard: unknown;
    game.settings.register(MODULE_ID, "selfCheckMark", {
      scope: "user",
      config: false,
      type: String,
      default: "",
      onChange: (value) => (heard = value),
    });
    const stored = await game.settings.set(MODULE_ID, "selfCheckMark", mark, { document: true });
    await waitFor(() => heard === mark).finally(() => stored.delete());
  },
  async tokenActor({ mark }) {
    const type = game.documentTypes.Actor.find((each) => each !== "base") ?? "base";
    const actor = present(await Actor.create({ name: mark, type }));
    // A world's first scene would otherwise become the active one, for every player.
    const scene = await Scene.create({
      name: mark,
      active: false,
      navigation: false,
      tokens: [{ name: mark, actorId: actor.id, actorLink: false }],
    });
    await expectHook("updateActor", present(scene?.tokens.contents[0]?.actor));
  },
  /** With the actor and the scene of the belief before it. */
  async tokensPlaced({ mark }) {
    const scene = present(game.scenes.getName(mark));
    await scene.update({ grid: { type: CONST.GRID_TYPES.HEXODDR } });
    const actor = present(scene.tokens.contents[0]?.baseActor);
    const made = await scene.createEmbeddedDocuments("Token", await tokensFor(actor, 7, scene));
    const hexes = made.map((token) => JSON.stringify(token.getOccupiedGridSpaceOffsets()));
    expectSame(new Set(hexes).size, 7);
  },
};
