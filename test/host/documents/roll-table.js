import { sheetOf, TableSheet } from "../screen/sheets.js";
import { enrichHTML } from "../apps/text-editor.js";
import { coreVersion } from "../core/connection.js";
import { escapeHTML } from "../core/html.js";
import { modeKey } from "../core/settings.js";
import { onlyKnown } from "../core/strict.js";
import { Roll } from "../dice/roll.js";
import { PoolTerm } from "../dice/terms.js";
import { applyMode, ChatMessage } from "./chat-message.js";
import { Document } from "./document.js";
import { fromUuid } from "./packs.js";

/** (T: client/documents/table-result) */
export class TableResult extends Document {
  /** The name goes in unescaped, as in #12253. That is unconfirmed (check: rowNameIsHtml). */
  getHTML() {
    const name = this.type === "document" ? `@UUID[${this.documentUuid}]{${this.name}}` : this.name;
    return enrichHTML(`${name && `<strong>${name}</strong>`} <div>${this.description}</div>`);
  }
}

/** As whoever draws, so it throws for a user who does not own the table. */
async function markDrawn(rows) {
  for (const row of rows) {
    if (!row.parent.replacement && !row.pack) await row.update({ drawn: true });
  }
}

/** (T: client/documents/roll-table) */
export class RollTable extends Document {
  get sheet() {
    return sheetOf(this, TableSheet);
  }

  /** Every row whose range holds the total; weights play no part. (#11901) */
  getResultsForRoll(total) {
    return this.results.filter(
      ({ range, drawn }) => !drawn && range[0] <= total && total <= range[1],
    );
  }

  /**
   * A roll that is passed in is rolled again, and so is a total in a gap. These and the limit are
   * unconfirmed (check: givenRollRolledAgain, gapRolledAgain, fiveLinksDeep). So is that a linked
   * table's own `roll` is called with `_depth` (check: linkGetsRows).
   */
  async roll({ roll, recursive = true, _depth = 0 } = {}) {
    if (_depth > 5) throw new Error(`Maximum recursion depth exceeded in RollTable ${this.id}`);
    if (!this.formula) await this.normalize();
    const formula = roll?.formula ?? this.formula;
    let results = [];
    for (let tries = 0; results.length === 0 && tries < 1000; tries += 1) {
      roll = await new Roll(formula).evaluate();
      results = this.getResultsForRoll(roll.total);
    }
    if (results.length === 0) ui.notifications.warn("No result of this table can be drawn.");
    if (!recursive) return { roll, results };
    const ends = [];
    for (const row of results) {
      // The rows of a linked table take the place of the link. (#10073)
      const linked = row.type === "document" ? await fromUuid(row.documentUuid) : null;
      if (linked instanceof RollTable)
        ends.push(...(await linked.roll({ _depth: _depth + 1 })).results);
      else ends.push(row);
    }
    return { roll, results: ends };
  }

  async draw({ roll, recursive, results = [], displayChat = true, ...rest } = {}) {
    // v14 still takes `rollMode`, until v16. (T14)
    onlyKnown("RollTable#draw", rest, [modeKey, "rollMode"]);
    if (results.length === 0) ({ roll, results } = await this.roll({ roll, recursive }));
    if (results.length === 0) return { roll, results };
    await markDrawn(results);
    if (displayChat) await this.toMessage(results, { roll, messageOptions: rest });
    return { roll, results };
  }

  /** One card, whose roll is a pool of all the rolls. It stops when nothing is left. */
  async drawMany(number, { roll, recursive, displayChat = true, ...rest } = {}) {
    onlyKnown("RollTable#drawMany", rest, [modeKey]);
    const draws = [];
    while (draws.length < number) {
      const draw = await this.roll({ roll, recursive });
      if (draw.results.length === 0) break;
      await markDrawn(draw.results);
      draws.push(draw);
    }
    const pool = Roll.fromTerms([PoolTerm.fromRolls(draws.map((draw) => draw.roll))]);
    const results = draws.flatMap((draw) => draw.results);
    if (displayChat && results[0])
      await this.toMessage(results, { roll: pool, messageOptions: rest });
    return { roll: pool, results };
  }

  /** The card holds the table's bare id and only the outer roll. (#10069) */
  async toMessage(results, { roll, messageData, messageOptions = {} } = {}) {
    const rows = [];
    for (const row of results)
      rows.push(`<li data-result-id="${row.id}">${await row.getHTML()}</li>`);
    const data = {
      flavor: `Draws a result from the ${escapeHTML(this.name)} table.`,
      speaker: ChatMessage.getSpeaker(),
      rolls: roll ? [roll] : [],
      flags: { core: { RollTable: this.id } },
      content: `<div class="table-draw" data-table-id="${this.id}">
        <div class="table-description">${await enrichHTML(this.description)}</div>
        ${this.displayRoll && roll ? await roll.render() : ""}
        <ul class="table-results">${rows.join("")}</ul></div>`,
      ...messageData,
    };
    return ChatMessage.create(applyMode(data, messageOptions[modeKey] ?? "roll"));
  }

  /** (#11901, #7854) */
  normalize() {
    let total = 0;
    const results = this.results.map(({ _id, weight }) => ({
      _id,
      range: [total + 1, (total += weight)],
    }));
    return this.update({ results, formula: `1d${total}` });
  }

  /** The sheet's Reset. It updates every row, drawn or not. (T: client/documents/roll-table) */
  resetResults() {
    const rows = this.results.map(({ _id }) => ({ _id, drawn: false }));
    return this.updateEmbeddedDocuments("TableResult", rows, { diff: false });
  }

  /** The sidebar's Duplicate. */
  duplicate() {
    return this.clone({ name: `${this.name} (Copy)` }, { save: true, addSource: true });
  }

  /** What Export Data writes. (T: client/documents/abstract/client-document, `toCompendium`) */
  exportData() {
    const data = this.toObject();
    for (const field of ["_id", "sort", "ownership"]) delete data[field];
    // (T: common/data/fields, `exportSource`)
    data._stats.exportSource = { worldId: "test", uuid: this.uuid };
    return JSON.stringify(data, null, 2);
  }

  /** Import Data overwrites a table. (T: common/abstract/document, `preserveOnImport`) */
  async importFromJSON(json) {
    const { results = [], _stats, ...data } = JSON.parse(json);
    // Without a version the data is migrated as older than v10 (#10100); a newer one is refused.
    if (!(parseFloat(_stats?.coreVersion) <= parseFloat(coreVersion))) {
      throw new Error(`Data of core version ${_stats?.coreVersion} cannot be imported.`);
    }
    for (const field of ["_id", "sort", "ownership", "folder"]) delete data[field];
    const dropped = Object.keys(this.flags).map((scope) => [`flags.-=${scope}`, null]);
    await this.update(Object.fromEntries(dropped));
    await this.deleteEmbeddedDocuments("TableResult", [...this.results.keys()]);
    await this.createEmbeddedDocuments("TableResult", results);
    // That it keeps the source is unconfirmed (check: exportSourceKept).
    const { exportSource } = _stats;
    await this.update({ ...data, ...(exportSource && { _stats: { exportSource } }) });
    return this;
  }
}
