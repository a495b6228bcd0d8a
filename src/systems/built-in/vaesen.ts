import { aboveButtons, rollerSystem } from "../year-zero-roller.ts";

/** The Push in the sheet's title bar leaves the old card in the log. */
export const vaesen = rollerSystem({
  quantity: "quantity",
  game: "vaesen",
  code: "vae",
  dice: { SkillDie: ["base", 6] },
  readCard: (roll) => ({ roll }),
  places: aboveButtons(".vaesen.chat-card", ".dice-buttons"),
});
