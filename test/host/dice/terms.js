import { strictClass, unmodelled } from "../core/strict.js";
import { nextFace } from "./faces.js";

const comparisons = {
  "=": (a, b) => a === b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** (T: client/dice/terms/term) */
export class RollTerm {
  constructor({ options = {}, evaluated = false, ...data }) {
    Object.assign(this, data, { class: data.class ?? new.target.name, options, evaluated });
  }
  get flavor() {
    return this.options.flavor ?? "";
  }
  get formula() {
    return this.expression + (this.flavor && `[${this.flavor}]`);
  }
  async evaluate() {
    this.evaluated = true;
    return this;
  }
  toJSON() {
    return { ...this };
  }
}
strictClass(RollTerm);

export class NumericTerm extends RollTerm {
  get expression() {
    return String(this.number);
  }
  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  get expression() {
    return ` ${this.operator} `;
  }
}

export class ParentheticalTerm extends RollTerm {
  get expression() {
    return `(${this.term})`;
  }
  get total() {
    return this.roll.total;
  }
  async evaluate() {
    await this.roll.evaluate();
    return super.evaluate();
  }
}

/** Only as `drawMany` makes one, of rolls that are evaluated. (T: client/dice/terms/pool) */
export class PoolTerm extends RollTerm {
  static fromRolls(rolls) {
    if (!rolls.every(({ _evaluated }) => _evaluated)) unmodelled("a pool that is not evaluated");
    return new PoolTerm({ rolls, evaluated: true });
  }
  get expression() {
    return `{${this.rolls.map(({ formula }) => formula)}}`;
  }
  get total() {
    return this.rolls.reduce((sum, { total }) => sum + total, 0);
  }
  toJSON() {
    return { ...this, rolls: this.rolls.map((roll) => roll.toJSON()) };
  }
}

/** These are JavaScript's, so halves round upwards. That is unconfirmed (check: diceArithmetic). */
export class FunctionTerm extends ParentheticalTerm {
  get expression() {
    return this.fn + super.expression;
  }
  get total() {
    return Math[this.fn](this.roll.total);
  }
}

/**
 * That a number after `x` or `r` limits the dice of the whole term is unconfirmed
 * (check: diceModifiers). (#10677; T: client/dice/terms/dice, client/dice/terms/die)
 */
export class Die extends RollTerm {
  constructor(data) {
    super({ number: 1, faces: 6, modifiers: [], results: [], ...data });
  }
  get expression() {
    return `${this.number}d${this.class === "FateDie" ? "F" : this.faces}${this.modifiers.join("")}`;
  }
  get #active() {
    return this.results.filter(({ active }) => active);
  }
  get total() {
    return this.#active.reduce((sum, { count, result }) => sum + (count ?? result), 0);
  }
  async evaluate() {
    if (this.number > 999)
      throw new Error("You may not evaluate a DiceTerm with more than 999 results");
    while (this.results.length < this.number) this.#roll();
    for (const modifier of this.modifiers) this.#modify(modifier);
    return super.evaluate();
  }

  #roll() {
    const result = this.class === "FateDie" ? nextFace(-1, 1) : nextFace(1, this.faces);
    this.results.push({ result, active: true });
  }

  #modify(modifier) {
    const [, name, limit, sign, digits] =
      /^([a-z]+)(?:(\d+)(?=[<>=]))?([<>]?=?)(\d*)$/.exec(modifier) ?? [];
    let left = Number(limit ?? Infinity);
    const number = digits ? Number(digits) : undefined;
    const matches = (die, usual) => comparisons[sign || "="](die.result, number ?? usual);
    if (/^(k[hl]?|d[hl]?)$/.test(name)) return this.#discard(name, number ?? 1);
    if (name === "r" || name === "rr") {
      for (let index = 0, rolled = this.results.length; index < rolled; index += 1) {
        const die = this.results[index];
        if (!die.active || !matches(die, 1) || left-- <= 0) continue;
        Object.assign(die, { active: false, rerolled: true });
        this.#roll();
        if (name === "rr") rolled += 1;
      }
    } else if (name === "x" || name === "xo") {
      for (const die of name === "x" ? this.results : [...this.results]) {
        if (!die.active || !matches(die, this.faces) || left-- <= 0) continue;
        die.exploded = true;
        this.#roll();
        if (this.results.length > 1000) throw new Error("Maximum recursion depth exceeded");
      }
    } else if (name === "df") {
      for (const die of this.results) if (matches(die, 1)) die.count = -1;
    } else if (name === "cs") {
      for (const die of this.results) {
        die.success = matches(die, this.faces);
        die.count = Number(die.success);
      }
    } else if (name === "min" || name === "max") {
      for (const die of this.results) {
        const count = Math[name === "min" ? "max" : "min"](die.result, number);
        if (count !== die.result) Object.assign(die, { count, rerolled: true });
      }
    } else unmodelled(`the modifier "${modifier}"`);
  }

  #discard(name, number) {
    const dice = this.#active.sort((a, b) => a.result - b.result);
    if (name === "kl" || name === "dh") dice.reverse();
    const dropped = name.startsWith("k") ? Math.max(0, dice.length - number) : number;
    for (const die of dice.slice(0, dropped))
      Object.assign(die, { active: false, discarded: true });
  }
}
