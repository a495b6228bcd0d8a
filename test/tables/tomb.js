export const TOMB = `Tomb encounters
Very Rare: Lich, Occultist
Rare: Robbers, Ghosts, Cult initiates
Uncommon: Zombies, Spiders
Less Common: Ghouls
Common: Skeletons`;

export const TOMB_CHANCES = {
  Lich: "1/36",
  Occultist: "1/36",
  Robbers: "1/27",
  Ghosts: "1/27",
  "Cult initiates": "1/27",
  Zombies: "1/12",
  Spiders: "1/12",
  Ghouls: "2/9",
  Skeletons: "4/9",
};

/** What `outcomeChances` gives, as a fraction for each text. */
export function byText(chances) {
  return Object.fromEntries(chances.map(({ text, chance }) => [text, chance.fraction]));
}
