import { escapeHTML } from "../core/html.js";
import { modeKey } from "../core/settings.js";
import { onlyKnown, strictClass } from "../core/strict.js";
import { applyMode } from "../documents/chat-message.js";
import {
  Die,
  FunctionTerm,
  NumericTerm,
  OperatorTerm,
  ParentheticalTerm,
  PoolTerm,
  RollTerm,
} from "./terms.js";

// This shares no code with src/dice, so that each is a check on the other.

function termAt(text) {
  const die = /^(\d*)d(\d+|f)((?:[a-z]+\d*(?:[<>=]=?\d+)?)*)/i.exec(text);
  if (die) {
    const modifiers = die[3].toLowerCase().match(/[a-z]+\d*(?:[<>=]=?\d+)?/g) ?? [];
    const kind = /f/i.test(die[2]) ? { class: "FateDie", faces: 3 } : { faces: Number(die[2]) };
    return [new Die({ number: Number(die[1] || 1), ...kind, modifiers }), die[0].length];
  }
  const [digits] = /^\d+/.exec(text) ?? [];
  if (digits) return [new NumericTerm({ number: Number(digits) }), digits.length];
  if ("+-*/%".includes(text[0])) return [new OperatorTerm({ operator: text[0] }), 1];
  const [fn] = /^(?:floor|ceil|round|abs)(?=\()/.exec(text) ?? [];
  if (fn) {
    const [{ term, roll }, length] = termAt(text.slice(fn.length));
    return [new FunctionTerm({ fn, term, roll }), fn.length + length];
  }
  for (let depth = 0, end = 0; text[0] === "(" && end < text.length; end += 1) {
    depth += { "(": 1, ")": -1 }[text[end]] ?? 0;
    const term = text.slice(1, end);
    if (depth === 0) return [new ParentheticalTerm({ term, roll: new Roll(term) }), end + 1];
  }
  throw new Error(`Unresolved term "${text}" in a roll formula`);
}

function parseTerms(formula) {
  const terms = [];
  for (let rest = formula.trim(); rest;) {
    const [term, length] = termAt(rest);
    const [suffix, flavor] = /^\s*(?:\[([^\]]*)\])?\s*/.exec(rest.slice(length));
    if (flavor) term.options.flavor = flavor;
    terms.push(term);
    rest = rest.slice(length + suffix.length);
  }
  const shape = terms.map((term) => (term instanceof OperatorTerm ? term.operator : "n")).join("");
  if (!/^[+-]?n([-+*/%][+-]?n)*$/.test(shape))
    throw new Error(`"${formula}" is not a roll formula`);
  return terms;
}

/** A system's own kinds of term keep their data and their class name. */
function termFromData(data) {
  if (data.class === "PoolTerm" && data.rolls)
    return new PoolTerm({ ...data, rolls: data.rolls.map(Roll.fromData) });
  if (data.roll) return new ParentheticalTerm({ ...data, roll: Roll.fromData(data.roll) });
  return new ({ NumericTerm, OperatorTerm }[data.class] ?? (data.faces ? Die : RollTerm))(data);
}

/** (T: client/dice/roll) */
export class Roll {
  #stored = { class: "Roll" };
  total = undefined;
  _evaluated = false;

  constructor(formula, data = {}, options = {}) {
    Object.assign(this, { data, options, terms: parseTerms(formula) });
    this.formula = this.terms.map((term) => term.formula).join("");
  }
  static validate(formula) {
    try {
      return parseTerms(formula).length > 0;
    } catch {
      return false;
    }
  }
  static fromData(data) {
    const { formula, total, options = {}, evaluated: _evaluated } = data;
    const roll = Object.assign(new Roll("0"), { formula, total, options, _evaluated });
    roll.terms = (data.terms ?? []).map(termFromData);
    roll.#stored = data;
    return roll;
  }
  /** Only of one term, which is evaluated. */
  static fromTerms([term]) {
    const { formula, total } = term;
    return Object.assign(new Roll("0"), { formula, total, terms: [term], _evaluated: true });
  }
  static fromJSON(json) {
    return Roll.fromData(JSON.parse(json));
  }

  get dice() {
    const nested = this.terms.flatMap((it) =>
      it instanceof ParentheticalTerm ? it.roll.dice : [],
    );
    return [...nested, ...this.terms.filter((term) => term instanceof Die)];
  }

  async evaluate(options = {}) {
    onlyKnown("Roll#evaluate", options, ["allowInteractive"]);
    if (this._evaluated)
      throw new Error("The Roll has already been evaluated and is now immutable");
    for (const term of this.terms) await term.evaluate();
    const sum = this.terms.map((it) =>
      it instanceof OperatorTerm ? it.operator : `(${it.total})`,
    );
    return Object.assign(this, {
      total: new Function(`return ${sum.join(" ")}`)(),
      _evaluated: true,
    });
  }

  async render({ isPrivate = false } = {}) {
    return `<div class="dice-roll"><div class="dice-result">
      <div class="dice-formula">${isPrivate ? "???" : escapeHTML(this.formula)}</div>
      <div class="dice-total">${isPrivate ? "?" : this.total}</div></div></div>`;
  }

  async toMessage(data = {}, options = {}) {
    onlyKnown("Roll#toMessage", options, [modeKey]);
    if (!this._evaluated) await this.evaluate();
    const message = { content: String(this.total), ...data, rolls: [this] };
    return ChatMessage.create(applyMode(message, options[modeKey]));
  }

  toJSON() {
    const { options, formula, terms, total, _evaluated: evaluated } = this;
    return {
      ...this.#stored,
      options,
      dice: [],
      formula,
      terms: terms.map((it) => it.toJSON()),
      total,
      evaluated,
    };
  }
}
strictClass(Roll);
