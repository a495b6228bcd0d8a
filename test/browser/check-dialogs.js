// These run in the page. The markup and handlers are ours, with the systems' fields and events.

/**
 * A roll at +3 +2. `card` is the id of the message whose button was clicked. The formula that a
 * button throws is left in `window.thrown`. (foundryvtt/dnd5e 965ad2d0c:
 * module/applications/dice/{roll,d20}-configuration-dialog.mjs, module/dice/d20-{roll,die}.mjs,
 * templates/dice/roll-{formulas,buttons}.hbs)
 */
export async function openDnd5eDialog({
  hookNames = ["skill", "abilityCheck", "d20Test"],
  options = {},
  rolls = 1,
  before53 = false,
  card,
}) {
  const made = (html) => document.createRange().createContextualFragment(html).firstElementChild;
  class Die {
    faces = 20;
    results = [];
  }
  if (!before53) Die.prototype.advantage = () => {};

  function build({ ability = "3", situational = "" }, advantageMode = options.advantageMode ?? 0) {
    const { halflingLucky, elvenAccuracy, minimum } = options;
    const extra = advantageMode === 1 && elvenAccuracy ? 2 : Math.abs(advantageMode);
    const keep = before53 ? ["", "kh", "kl"] : ["", extra === 2 ? "adv2" : "adv", "dis"];
    const all = [halflingLucky && "r1=1", keep.at(advantageMode), minimum && `min${minimum}`];
    const modifiers = all.filter(Boolean);
    const number = before53 ? 1 + extra : 1;
    const sum = [`${number}d20${modifiers.join("")}`, situational, ability, 2].filter(Boolean);
    // Foundry writes the formula anew from its terms.
    const formula = sum
      .join("+")
      .replace(/\+([+-])/g, "$1")
      .replace(/\bd/g, "1d")
      .replace(/[+-]/g, " $& ");
    return {
      formula,
      terms: [Object.assign(new Die(), { number, modifiers })],
      data: situational ? { situational } : {},
      options: { criticalSuccess: 20, criticalFailure: 1, ...options, advantageMode },
    };
  }

  class D20RollConfigurationDialog extends foundry.applications.api.ApplicationV2 {
    #fields = {};
    get config() {
      const target = document.querySelector(`[data-message-id="${card}"] button`);
      return { hookNames: [...hookNames, ""], event: target ? { target } : undefined };
    }
    get message() {
      return { data: {} };
    }
    get rolls() {
      return Array.from({ length: rolls }, () => build(this.#fields));
    }
    _renderHTML() {
      return made(`<div class="rolls"><span class="formula">${this.rolls[0].formula}</span>
        <input type="text" name="roll.0.situational" aria-label="Bonus" value="${this.#fields.situational ?? ""}"></div>`);
    }
    /** A change renders only the formulas again. */
    _replaceHTML(formulas, content) {
      const shown = content.querySelector(".rolls");
      if (shown) return shown.replaceWith(formulas);
      const form = made(`<form><fieldset><select name="ability" aria-label="Ability">
        <option value="3">Strength</option><option value="1">Wisdom</option></select></fieldset>
        <nav class="dialog-buttons">
          <button type="submit" data-action="advantage">Advantage</button>
          <button type="submit" data-action="normal">Normal</button>
          <button type="submit" data-action="disadvantage">Disadvantage</button>
        </nav></form>`);
      form.prepend(formulas);
      content.append(form);
      form.addEventListener("change", () => {
        const data = new FormData(form);
        this.#fields = {
          ability: data.get("ability"),
          situational: data.get("roll.0.situational"),
        };
        void this.render();
      });
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        const mode = { advantage: 1, normal: 0, disadvantage: -1 }[event.submitter.dataset.action];
        window.thrown = build(this.#fields, mode).formula;
        void this.close();
      });
    }
  }
  await window.dialog?.close();
  window.dialog = await new D20RollConfigurationDialog({ position: { width: 400 } }).render(true);
}

/**
 * A check at +5, with +2 that can be switched off. (foundryvtt/pf2e: src/module/system/check/
 * `dialog.ts` 1566d66 and `check.ts` 0136c44, static/templates/chat/check-modifiers-dialog.hbs 10630ae)
 */
export function openPathfinderDialog({ options = [], dosAdjustments = [], ...rest }) {
  class Predicate extends Array {
    test(options) {
      const facts = new Set(options);
      return this.every((each) => facts.has(each));
    }
  }
  class CheckModifiersDialog extends foundry.appv1.api.Application {
    check = { totalModifier: 7, ignored: false };
    context = {
      type: "skill-check",
      substitutions: [],
      options: new Set(options),
      dosAdjustments: dosAdjustments.map(({ adjustments, predicate }) => ({
        adjustments,
        predicate: predicate && Predicate.from(predicate),
      })),
      ...rest,
    };
    html() {
      const { substitutions, rollTwice } = this.context;
      const checked = (isOn) => (isOn ? "checked" : "");
      const substitution = ({ selected }) =>
        `<label><input type="checkbox" data-sub-index="0" ${checked(selected)}>Assurance</label>`;
      const radio = (value) =>
        `<label><input type="radio" name="rollTwice" value="${value}" ${checked(value === (rollTwice || ""))}>${value || "once"}</label>`;
      return `<form class="check-modifiers-content">${substitutions.map(substitution).join("")}
        <label><input type="checkbox" data-modifier-index="0" ${checked(!this.check.ignored)}>+2</label>
        <section><button type="button" class="add-modifier">+1</button></section>
        <div>${["keep-higher", "", "keep-lower"].map(radio).join("")}</div>
        <select name="rollmode" aria-label="Mode"><option>publicroll</option><option>blindroll</option></select>
        <button type="button" class="roll">Roll</button></form>`;
    }
    activateListeners(form) {
      const { check, context } = this;
      form.addEventListener("click", ({ target }) => {
        // The radios alone cause no render.
        if (target.name === "rollTwice") return void (context.rollTwice = target.value || false);
        if (target.matches("[data-sub-index]")) context.substitutions[0].selected = target.checked;
        else if (target.matches(".add-modifier")) check.totalModifier += 1;
        else if (target.matches("[data-modifier-index]")) {
          check.ignored = !target.checked;
          check.totalModifier += target.checked ? 2 : -2;
        } else return;
        this.render();
      });
    }
  }
  window.dialog?.close();
  window.dialog = new CheckModifiersDialog().render();
}
