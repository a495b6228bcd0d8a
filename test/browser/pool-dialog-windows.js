// The roll dialogs of Year Zero systems, in markup and handlers of our own writing. Each function
// runs in the page. A submit adds its data and the dice that it would throw to `window.submitted`,
// and leaves the window open.

/** forbidden-lands-foundry-vtt c07ee77: src/components/roll-engine/engine.js and its dialog.hbs */
export function forbiddenLands({ options = {}, boxes = [] }) {
  class _FBLRollHandler extends foundry.appv1.api.FormApplication {
    options = options;
    gear = { value: 2 };
    html = () => `<form class="roll-dialog">
      <input type="number" name="base" min="0" value="3"><a id="more">+</a>
      <input type="number" name="skill" min="0" value="1">
      <input type="number" name="gear" min="0" value="2">
      <input type="text" name="artifact">
      ${boxes.map((name) => `<input type="checkbox" class="option" name="${name}">`).join("")}
      <input type="number" name="modifier" value="0">
      <div class="form-actions"><button type="submit" id="roll">Roll</button></div></form>`;

    activateListeners(form) {
      super.activateListeners(form);
      form.querySelector("#more").onclick = () => form.base.value++;
      for (const box of form.querySelectorAll(".option")) {
        box.onchange = () => {
          const [isGear, , bonus] = box.name.split("_");
          const field = isGear === "true" ? form.gear : form.modifier;
          if (bonus.includes("d")) form.artifact.value = box.checked ? bonus : "";
          else field.value = +field.value + (box.checked ? +bonus : -bonus);
        };
      }
    }

    _updateObject(_event, data) {
      const { base, skill, gear, artifact, modifier, ...ticked } = data;
      const dice = { base: +base, gear: +gear };
      if (Object.keys(ticked).length > 0) {
        const items = Object.keys(ticked).filter((name) => name.startsWith("true"));
        dice.gear = items.reduce((sum, name) => sum + +name.split("_")[2], this.gear.value);
        if (gear > dice.gear) dice.gear = +gear;
      }
      const net = +skill + +modifier;
      dice[net < 0 ? "negative" : "skill"] = Math.abs(net);
      for (const [, number, faces] of artifact.matchAll(/(\d*)d(\d+)/gi)) {
        (dice.artifact ??= []).push(...Array(+number || 1).fill(+faces));
      }
      window.submitted.push({ data, dice });
    }
  }
  new _FBLRollHandler().render();
}

/** mutant-year-zero 68e4fed: module/app/RollDialogV2.mjs, module/component/dice-roller.js */
export async function mutantYearZero(facts) {
  class RollDialogV2 extends foundry.applications.api.DialogV2 {
    close() {}
  }
  const field = ([name, value]) => `<input type="number" name="${name}" value="${value}">`;
  function callback(_event, { form }) {
    const data = Object.fromEntries(new FormData(form));
    const dice = { base: +data.base, gear: +data.gear };
    dice[data.skill < 0 ? "negative" : "skill"] = Math.abs(data.skill);
    window.submitted.push({ data, dice });
  }
  const dialog = new RollDialogV2({
    window: { title: "Roll" },
    content: Object.entries({ base: 4, skill: 2, gear: 0 }).map(field).join(""),
    buttons: [{ action: "roll", label: "Roll", callback }],
    settle() {},
  });
  Object.assign(dialog, { rollName: "Force", attributeName: "strength", actor: null }, facts);
  await dialog.render({ force: true });
}

/** blade-runner-foundry-vtt b5c7851: src/components/roll/roller.js and its roller.hbs */
export function bladeRunner({ dice }) {
  class BRRollHandler extends foundry.appv1.api.FormApplication {
    dice = dice;
    maxPush = 1;
    aims = false;
    options = { unlimitedPush: false };

    html() {
      const up = this.dice.length > 2 || this.aims;
      const down = this.dice.length < 2;
      const button = (id, off) =>
        `<button type="submit" id="${id}" ${off ? "disabled" : ""}>${id}</button>`;
      return `<form><a id="add">Add a d6</a>
        <input type="checkbox" id="aim" ${this.aims ? "checked" : ""}>
        <input type="number" name="maxPush" value="${this.maxPush}">
        <input type="checkbox" name="options.unlimitedPush" ${this.options.unlimitedPush ? "checked" : ""}>
        <div class="sheet-footer">${button("advantage", down && !up)}${button("roll", up !== down)}
          ${button("disadvantage", up && !down)}</div></form>`;
    }

    activateListeners(form) {
      super.activateListeners(form);
      const on = (selector, type, change) =>
        form.querySelector(selector).addEventListener(type, ({ target }) => {
          change(target);
          setTimeout(() => this.render());
        });
      on("#add", "click", () => this.dice.push(6));
      on("#aim", "click", (box) => (this.aims = box.checked));
      on("[name=maxPush]", "change", (field) => (this.maxPush = +field.value));
      on("[name^=options]", "change", (box) => (this.options.unlimitedPush = box.checked));
    }

    _updateObject({ submitter: { id } }, data) {
      const base = this.dice.toSorted((a, b) => b - a);
      if (id === "advantage" && base.length < 3) base.push(base.at(-1));
      if (id === "disadvantage" && base.length > 1) base.pop();
      window.submitted.push({ data, dice: { base } });
    }
  }
  new BRRollHandler().render();
}

/**
 * twilight2000-foundry-vtt 8c17a87: src/components/dialog/dialog.js, src/components/roll/dice.js;
 * foundry-year-zero-roller c4e90f3: `modify` in src/YearZeroRoll.js
 */
export function twilight2000({ sizes, otherPrompt }) {
  // Core's slider: a form field of its own, whose value is a number.
  class RangePicker extends HTMLElement {
    static formAssociated = true;
    connectedCallback() {
      this.innerHTML = `<input type="number" value="${this.getAttribute("value")}">`;
    }
    get value() {
      return this.firstChild.valueAsNumber;
    }
  }
  if (!customElements.get("range-picker")) customElements.define("range-picker", RangePicker);
  const slider = (name, value) => `<range-picker name="${name}" value="${value}"></range-picker>`;
  const own = sizes
    ? `<input name="formula" value="${sizes.map((size) => `1d${size}`).join(" + ")}" disabled>${slider("rof", 0)}`
    : slider("attribute", 6) + slider("skill", 6);

  class T2KDialog extends foundry.appv1.api.Dialog {
    html = () => `<div><form>${otherPrompt ? "" : own}
      <a id="more">+</a><input type="text" name="modifier" value="+0">
      <input type="number" name="maxPush" value="1"><input type="checkbox" name="locate"></form>
      <div class="dialog-buttons"><button id="roll">Roll</button></div></div>`;

    activateListeners(root) {
      const form = root.querySelector("form");
      root.querySelector("#more").onclick = () => form.modifier.value++;
      root.querySelector("#roll").onclick = () => {
        const base = [...(sizes ?? [form.attribute.value, form.skill.value])].filter(Boolean);
        for (let left = parseInt(form.modifier.value) || 0; left !== 0; left -= Math.sign(left)) {
          base.sort((a, b) => b - a);
          if (left < 0 && base[0] > 6) base[0] -= 2;
          else if (left < 0) base.length = 1;
          else if (base.length === 1) base.push(6);
          else if (base[1] < 12) base[1] += 2;
        }
        const dice = { base: base.sort((a, b) => b - a), ammo: form.rof?.value ?? 0 };
        window.submitted.push({ data: Object.fromEntries(new FormData(form)), dice });
      };
    }
  }
  new T2KDialog().render();
}

/** yze-coriolis 652e7df: module/coriolisRollModifier.js, module/coriolis-roll.js */
export function coriolis({ rollData, gunners }) {
  const crew = (agility, rangedcombat) => ({
    system: {
      attributes: { agility: { value: agility } },
      skills: { rangedcombat: { value: rangedcombat } },
    },
  });
  class CoriolisModifierDialog extends foundry.appv1.api.FormApplication {
    rollData = rollData;
    itemModifiers = { si_scope: { value: 2, checked: false } };
    automaticFire = undefined;
    gunnerToChoose = gunners;
    gunnerChoosen = gunners ? "ali" : null;
    crewMembersControlled = gunners && { ali: crew(2, 0), nour: crew(5, 3) };

    html() {
      const box = (name, on) => `<input type="checkbox" name="${name}" ${on ? "checked" : ""}>`;
      const radio = (id) =>
        `<input type="radio" name="gunnerChoosen" value="${id}" ${id === this.gunnerChoosen ? "checked" : ""}>`;
      const buttons = Array.from({ length: 19 }, (_, at) => at - 9).map(
        (value) =>
          `<button type="submit" value="${value}" style="display: inline">${value}</button>`,
      );
      return `<form><div>${gunners ? radio("ali") + radio("nour") : ""}
        ${box("automaticFire", this.automaticFire)}${box("si_scope", this.itemModifiers.si_scope.checked)}</div>
        <div>${buttons.join("")}</div></form>`;
    }

    activateListeners(form) {
      super.activateListeners(form);
      form.addEventListener("change", ({ target: { name, checked, value } }) => {
        if (name === "automaticFire") this.automaticFire = checked;
        if (name === "si_scope") this.itemModifiers[name].checked = checked;
        if (name === "gunnerChoosen") this.gunnerChoosen = value;
        setTimeout(() => this.render());
      });
    }

    _updateObject({ submitter }, data) {
      const gunner = this.crewMembersControlled?.[this.gunnerChoosen].system;
      const attribute = gunner?.attributes.agility.value ?? rollData.attribute;
      const skill = gunner?.skills.rangedcombat.value ?? rollData.skill;
      const own = {
        attribute,
        general: attribute + skill,
        weapon: attribute + skill + rollData.bonus,
      };
      const scope = this.itemModifiers.si_scope;
      const total = own[rollData.rollType] + +submitter.value + (scope.checked ? scope.value : 0);
      window.submitted.push({ data, dice: { base: total > 0 ? total : 2 } });
    }
  }
  new CoriolisModifierDialog().render();
}
