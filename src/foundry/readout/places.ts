interface Layout {
  /** The system's cards have a dark picture behind them. */
  readonly dark?: true;
  /** The readout goes beside or in the first of these that the drawn card has. */
  readonly places: readonly (readonly [where: InsertPosition, selector: string])[];
}

/** Above the buttons, which go once a roll cannot be pushed. */
const aboveButtons = (card: string, buttons: string): Layout["places"] => [
  ["beforebegin", `${card} ${buttons}`],
  ["beforeend", `${card} .card-content`],
];

const layouts: Readonly<Partial<Record<string, Layout>>> = {
  // After the button, whose handler takes the element before it for the multi-push box.
  alienrpg: { dark: true, places: [["beforeend", ".chatBG"]] },
  "blade-runner": { dark: true, places: aboveButtons(".yzur.chat-card", ".roll-controls") },
  "coriolis-tgd": { places: [["beforebegin", ".message-content > .dice-infos"]] },
  "forbidden-lands": { places: [["beforebegin", ".fbl-chat-roll .dice-buttons"]] },
  "mutant-year-zero": {
    places: [
      ["afterend", ".myz.chat-item .push-bullet-container"],
      ["beforeend", ".myz.chat-item > .border"],
    ],
  },
  t2k4e: { places: aboveButtons(".t2k4e.chat-card", ".dice-buttons") },
  tftloop: { dark: true, places: [["afterend", ".message-content .reroll-info"]] },
  vaesen: { places: aboveButtons(".vaesen.chat-card", ".dice-buttons") },
  // Beside the card, because a click in its last part starts a push.
  yzecoriolis: { places: [["afterend", ".dice-roll.yzecoriolis"]] },
};

/** Moves a readout to where its system's card has room for it, and else leaves it at the end. */
export function place(readout: HTMLElement, content: Element): void {
  const { places = [], dark } = layouts[game.system.id] ?? {};
  readout.classList.add(dark ? "zo-readout-dark" : "zo-readout-light");
  for (const [where, selector] of places) {
    if (content.querySelector(selector)?.insertAdjacentElement(where, readout)) return;
  }
}
