import { ApplicationV2 } from "../apps/application.js";
import { menuItems, showMenu } from "../apps/menu.js";
import { Hooks } from "../core/hooks.js";
import { button, element, escapeHTML } from "../core/html.js";
import { strictClass } from "../core/strict.js";
import { saveDataToFile } from "../core/utils.js";
import { store } from "../documents/collection.js";
import { changes } from "../documents/writes.js";

const contextEntries = new WeakMap();

/** The hook fires once, when the menu is first built. (T: client/hooks) */
function openMenu(app, li, table) {
  if (!contextEntries.has(app)) {
    contextEntries.set(app, []);
    Hooks.callAll("getRollTableContextOptions", app, contextEntries.get(app));
  }
  const exportData = () => saveDataToFile(table.exportData(), "text/json", "table.json");
  const forGM = [
    { label: "Duplicate", choose: () => table.duplicate() },
    { label: "Export Data", choose: exportData },
    { label: "Delete", choose: () => table.delete() },
  ];
  showMenu(li.firstChild, [
    // It has been known to pass a `roll` that is no Roll. (#14624)
    { label: "Draw Result", choose: () => table.draw({ roll: true, displayChat: true }) },
    ...(game.user.isGM ? forGM : []),
    ...menuItems(contextEntries.get(app), li),
  ]);
}

const folderEntries = new WeakMap();

/**
 * All directories share one hook (#11985). Its name, and that an entry is given the folder's
 * header, are unconfirmed (check: folderMenu).
 */
function openFolderMenu(app, header) {
  if (!folderEntries.has(app)) {
    folderEntries.set(app, []);
    Hooks.callAll("getFolderContextOptions", app, folderEntries.get(app));
  }
  showMenu(header, menuItems(folderEntries.get(app), header));
}

function entry(app, table) {
  const li = element(
    `<li class="directory-item entry" draggable="true" data-entry-id="${table.id}"></li>`,
  );
  li.append(button(table.name, () => table.sheet.render({ force: true })));
  li.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    openMenu(app, li, table);
  });
  li.addEventListener("dragstart", (event) => {
    event.dataTransfer.setData("text/plain", JSON.stringify(table.toDragData()));
  });
  return li;
}

function list(app, pack, folder = null) {
  const inside = (it) => it.folder === folder;
  const ol = element(`<ol class="directory-list"></ol>`);
  for (const inner of store("Folder", pack).filter((it) => it.type === "RollTable" && inside(it))) {
    const li = element(`<li class="folder" data-folder-id="${inner.id}"><details>
      <summary class="folder-header">${escapeHTML(inner.name)}</summary></details></li>`);
    li.querySelector("summary").addEventListener("contextmenu", (event) => {
      event.preventDefault();
      openFolderMenu(app, event.currentTarget);
    });
    li.firstChild.append(list(app, pack, inner));
    ol.append(li);
  }
  for (const table of store("RollTable", pack))
    if (table.visible && inside(table)) ol.append(entry(app, table));
  return ol;
}

/** The header outlives a render, so a button added on each one would pile up. (T: client/hooks) */
export class RollTableDirectory {
  collection = store("RollTable");
  element = document.getElementById("tables");

  constructor() {
    const create = button("Create Roll Table", () => RollTable.create({ name: "New Roll Table" }));
    if (game.user.isGM) this.element.querySelector(".header-actions").append(create);
    for (const type of ["RollTable", "Folder"]) changes.addEventListener(type, () => this.render());
  }
  async render() {
    this.element.querySelector(".directory-list").replaceWith(list(this));
    Hooks.callAll("renderRollTableDirectory", this, this.element, {}, {});
  }
}
strictClass(RollTableDirectory);

/** (T: client/applications/sidebar/apps/compendium) */
export class Compendium extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["compendium-directory"], position: { width: 350 } };

  get collection() {
    return this.options.collection;
  }
  get title() {
    return this.collection.title;
  }
  async _renderHTML() {
    return list(this, this.collection.collection);
  }
}
