import { Hooks } from "../core/hooks.js";
import { merge } from "../core/merge.js";
import { strict, unmodelled } from "../core/strict.js";
import { randomID } from "../core/utils.js";
import { Document } from "./document.js";

/** (T: client/documents/actor) */
export class Actor extends Document {
  getRollData() {
    return this.system;
  }
  /** (T: client/documents/abstract/client-document) */
  get hasPlayerOwner() {
    return game.users.contents.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
  /** It is not stored, so each of a batch gets the same number. (5e: module/canvas/token-placement) */
  async getTokenDocument(data, { parent }) {
    const { appendNumber, name = this.name, ...prototype } = this.prototypeToken;
    const numbered = appendNumber ? `${name} (1)` : name;
    return new Token({ ...prototype, name: numbered, actorId: this.id, ...data }, { parent });
  }
}

const GRIDLESS = 0;
const SQUARE = 1;
const HEX_ODD_ROWS = 2;

/** (T: client/documents/scene, common/grid/base) */
export class Scene extends Document {
  adopt(source) {
    super.adopt(source);
    const { type, size } = source.grid;
    if (type > HEX_ODD_ROWS) unmodelled(`the grid type ${type}`);
    this.grid = strict("a grid", { size, isHexagonal: type === HEX_ODD_ROWS });
    const [left, top] = [source.width, source.height].map(
      (length) => Math.ceil((length * source.padding) / size) * size,
    );
    const { width, height } = source;
    const sceneRect = strict("a rectangle", { x: left, y: top, width, height });
    this.dimensions = strict("a scene's dimensions", { sceneRect });
  }
}

/** (T: common/documents/token, client/documents/token) */
export class Token extends Document {
  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  /**
   * An unlinked token stores how its actor differs. That `updateActor` fires for it is
   * unconfirmed (check: tokenActor).
   */
  get actor() {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    const own = new Actor(merge(base.toObject(), this.delta), { parent: this });
    own.update = async (changes) => {
      await this.update({ delta: changes });
      Hooks.callAll("updateActor", this.actor, changes, {}, game.user.id);
    };
    own.createEmbeddedDocuments = async (_type, data) => {
      const made = data.map((item) => ({ ...item, _id: item._id ?? randomID() }));
      await this.update({ delta: { items: [...(this.delta.items ?? []), ...made] } });
      return made.map(({ _id }) => this.actor.items.get(_id));
    };
    own.deleteEmbeddedDocuments = async (_type, ids) => {
      await this.update({
        delta: { items: this.delta.items.filter(({ _id }) => !ids.includes(_id)) },
      });
      return ids.map((id) => own.items.get(id));
    };
    return own;
  }

  /** Across and down, from one space to the next. */
  get #steps() {
    const { size, isHexagonal } = this.parent.grid;
    if (isHexagonal && this.width * this.height !== 1) unmodelled("a large token on hexes");
    return [size, isHexagonal ? (size * Math.sqrt(3)) / 2 : size];
  }
  getSize() {
    const [across, down] = this.#steps;
    const height = this.parent.grid.isHexagonal ? (down * 4) / 3 : down * this.height;
    return { width: across * this.width, height };
  }
  #indent(row) {
    return this.parent.grid.isHexagonal && row % 2 === 0 ? -0.5 : 0;
  }
  #offsetAt({ x, y }) {
    const [across, down] = this.#steps;
    const i = Math.round(y / down);
    return { i, j: Math.round(x / across - this.#indent(i)) };
  }
  /** That on hexes it is the corner of the box around one is unconfirmed (check: tokensPlaced). */
  getSnappedPosition({ x, y }) {
    const { elevation } = this;
    if (this.parent._source.grid.type === GRIDLESS) return { x, y, elevation };
    const [across, down] = this.#steps;
    const { i, j } = this.#offsetAt({ x, y });
    return { x: (j + this.#indent(i)) * across, y: i * down, elevation };
  }
  getOccupiedGridSpaceOffsets() {
    if (this.parent._source.grid.type <= SQUARE) unmodelled("occupied spaces that are no hexes");
    return [this.#offsetAt(this)];
  }

  get inCombat() {
    return game.combats.some(({ combatants }) => combatants.some(isOf([this])));
  }
  /** A GM who has no combat gets a new one. */
  static async createCombatants(tokens) {
    const combat = game.combats.contents[0] ?? (await Combat.create({}));
    const data = tokens.map(({ id, hidden }) => ({ tokenId: id, hidden }));
    return combat.createEmbeddedDocuments("Combatant", data);
  }
}

const isOf = (tokens) => (combatant) => tokens.some(({ id }) => id === combatant.tokenId);

export class Combat extends Document {}
export class Combatant extends Document {}

// (T: client/documents/combat, `_onDeleteTokens`; #11295)
Hooks.on("deleteToken", (token, _options, userId) => {
  if (userId !== game.user.id) return;
  for (const { combatants } of game.combats) void combatants.find(isOf([token]))?.delete();
});
