import { readoutPanel } from "../../ui/readout/panel.ts";
import { mount, updateScreens } from "../../ui/screen.ts";
import { onCardRender } from "../chat.ts";
import { registerSettings } from "../odds/settings.ts";
import { subjectOf, SystemCards, type TrackedCard } from "./cards.ts";
import { addPlainLine } from "./plain-rolls.ts";
import { worldSystem } from "./world-game.ts";

/** Puts a readout on the game system's own cards, and keeps it up to date. */
export function registerReadouts(): void {
  const cards = new SystemCards();
  const { cardHook, settings = [] } = worldSystem() ?? {};
  const updateAll = () => {
    cards.update();
    // Our own pools' cards and the system's dialogs have readouts too.
    updateScreens(document);
  };
  registerSettings(updateAll);
  const followSetting = ({ key }: Setting) => {
    if (settings.some((name) => key === `${game.system.id}.${name}`)) updateAll();
  };
  // A setting has no document until it is first changed.
  Hooks.on("createSetting", followSetting);
  Hooks.on("updateSetting", followSetting);
  onCardRender((message, html) => {
    const card = cards.read(message);
    const content = card && html.querySelector(".message-content");
    if (content) addReadout(content, card);
  }, cardHook);
  // A push that is hidden from this user still ends the offer on a card that they can see.
  Hooks.on("renderChatMessageHTML", (message) => {
    if (!message.isContentVisible) cards.read(message);
  });
  Hooks.on("deleteChatMessage", ({ id }) => cards.byId.delete(id));
  // A push changes the actor after its card, and so may a wound or a rest before the choice.
  Hooks.on("updateActor", (actor) => {
    cards.update(actor);
  });
  const followEffect = ({ parent }: ActiveEffect) => {
    if (parent instanceof Actor) cards.update(parent);
  };
  Hooks.on("createActiveEffect", followEffect);
  Hooks.on("deleteActiveEffect", followEffect);
  // After the system's cards, since a card that has a readout gets no second line.
  onCardRender(addPlainLine, cardHook);
}

function addReadout(content: Element, card: TrackedCard): void {
  const { places = [], dark } = card.system;
  // A system may have stored its card from the page, with our readout in it.
  content.querySelector(".zo-readout-root, .zo-readout")?.remove();
  const root = content.appendChild(content.ownerDocument.createElement("div"));
  root.className = `zo-readout-root zo-readout-${dark ? "dark" : "light"}`;
  places.some(([where, selector]) =>
    content.querySelector(selector)?.insertAdjacentElement(where, root),
  );
  const panel = readoutPanel(card, () => subjectOf(card));
  card.screens = [...card.screens.filter((each) => each.deref()), new WeakRef(mount(root, panel))];
}
