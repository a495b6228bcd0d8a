import { MODULE_ID } from "../../../tables/native/flags.ts";
import { expectHook, expectSame, present, waitFor, type Belief, type Beliefs } from "../belief.ts";
import { echo } from "../echo.ts";

declare global {
  interface SettingConfig {
    "zones-and-odds.selfCheckMark": string;
  }
}

/** A belief that needs a second user in the game. */
function withOtherUser(test: (other: User) => Promise<void>): Belief {
  return () => {
    const other = game.users.find(({ id, active }) => active && id !== game.user.id);
    return other ? test(other) : "untried";
  };
}

export const USERS: Beliefs = {
  query: withOtherUser(async (other) => {
    expectSame(await echo(other, { word: "echo" }), { word: "echo" });
  }),
  queryBack: withOtherUser(async (other) => {
    expectSame(await echo(other, { ask: game.user.id }), { asker: other.id });
  }),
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
};
