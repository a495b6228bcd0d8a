import { ApplicationV2 } from "../apps/application.js";
import { enrichHTML } from "../apps/text-editor.js";
import { button, element, escapeHTML } from "../core/html.js";

const sheets = new WeakMap();

export function sheetOf(document, Sheet) {
  if (!sheets.has(document)) sheets.set(document, new Sheet({ document }));
  return sheets.get(document);
}

class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["sheet"], position: { width: 560 } };

  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
}

/** The class's name makes the hooks' names. (T: client/applications/sheets/roll-table-sheet) */
class RollTableSheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["roll-table-sheet"] };

  async _renderHTML() {
    const table = this.document;
    const rows = [];
    for (const row of table.results) {
      rows.push(`<tr data-result-id="${row.id}"><td>${[...new Set(row.range)].join("–")}</td>
        <td>${await row.getHTML()}</td><td>${row.weight}</td></tr>`);
    }
    const view = element(`<div class="standard-form"><p>Formula: ${escapeHTML(table.formula)}</p>
      <table><thead><tr><th>Range</th><th>Result</th><th>Weight</th></tr></thead>
      <tbody>${rows.join("")}</tbody></table></div>`);
    // Its animation needs the results before the card is posted. (T14: `_animateRoll`; #9506)
    // That it hands them to `draw` is unconfirmed (check: sheetDraws).
    const draw = button("Draw Result", async () => table.draw(await table.roll()));
    draw.dataset.action = "drawResult";
    view.append(draw);
    return view;
  }
}
export { RollTableSheet as TableSheet };

export class JournalSheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["journal-sheet"], position: { width: 720 } };

  async _renderHTML() {
    const pages = [];
    for (const page of this.document.pages) {
      const text = await enrichHTML(page.text.content ?? "", {
        relativeTo: page,
        secrets: page.isOwner,
      });
      pages.push(
        `<h2>${escapeHTML(page.name)}</h2><div class="journal-page-content">${text}</div>`,
      );
    }
    return element(`<article class="journal-entry-page" tabindex="0">${pages.join("")}</article>`);
  }
}
