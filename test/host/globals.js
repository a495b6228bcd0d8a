import { Roll } from "./dice/roll.js";
import { PoolTerm } from "./dice/terms.js";
import { ApplicationV2 } from "./apps/application.js";
import { detached } from "./apps/detached.js";
import { DialogV2 } from "./apps/dialog.js";
import { enrichers, TextEditor } from "./apps/text-editor.js";
import { Application, Dialog, FormApplication } from "./apps/v1.js";
import { coreVersion, joined } from "./core/connection.js";
import { Hooks } from "./core/hooks.js";
import { i18n } from "./core/i18n.js";
import { settings } from "./core/settings.js";
import { socket } from "./core/socket.js";
import { strict } from "./core/strict.js";
import { utils } from "./core/utils.js";
import { documentClasses } from "./documents/classes.js";
import { Collection } from "./documents/collection.js";
import { CompendiumCollection, fromUuid, fromUuidSync } from "./documents/packs.js";
import { canvas } from "./screen/board.js";
import { keyboard } from "./screen/keyboard.js";
import { notifications } from "./screen/notifications.js";

const foundry = strict("foundry", {
  appv1: strict("foundry.appv1", {
    api: strict("foundry.appv1.api", { Application, Dialog, FormApplication }),
  }),
  applications: strict("foundry.applications", {
    api: strict("foundry.applications.api", { ApplicationV2, DialogV2 }),
    detached: joined.version >= 14 ? detached : undefined,
    ux: strict("foundry.applications.ux", { TextEditor }),
  }),
  dice: strict("foundry.dice", { Roll, terms: strict("foundry.dice.terms", { PoolTerm }) }),
  documents: strict("foundry.documents", {
    collections: strict("foundry.documents.collections", { CompendiumCollection }),
  }),
  utils,
});

/** What exists during `init`. The user and the documents come later. (T: client/game) */
const game = strict("game", {
  clipboard: strict("game.clipboard", {
    copyPlainText: (text) => navigator.clipboard.writeText(text),
  }),
  documentTypes: strict("game.documentTypes", { Actor: ["base", "character"] }),
  i18n,
  keyboard,
  modules: new Collection(),
  ready: false,
  release: strict("game.release", { generation: joined.version }),
  settings,
  socket,
  system: strict("game.system", { id: joined.system, version: "1.0.0" }),
  version: coreVersion,
});

const CONFIG = strict("CONFIG", {
  queries: {},
  // The global `RollTable` stays Foundry's own class. (T: client/config)
  RollTable: strict("CONFIG.RollTable", {
    compendiumIndexFields: [],
    get documentClass() {
      return documentClasses.RollTable;
    },
    set documentClass(Class) {
      documentClasses.RollTable = Class;
    },
  }),
  sounds: strict("CONFIG.sounds", { dice: "sounds/dice.wav" }),
  TextEditor: strict("CONFIG.TextEditor", { enrichers }),
});

const ui = strict("ui", { notifications, chat: undefined, context: undefined, tables: undefined });

// (T: common/primitives/math)
Math.clamp = (value, least, most) => Math.min(most, Math.max(value, least));

Object.assign(window, documentClasses, {
  canvas,
  CONFIG,
  CONST: strict("CONST", { GRID_TYPES: strict("CONST.GRID_TYPES", { HEXODDR: 2 }) }),
  foundry,
  fromUuid,
  fromUuidSync,
  game,
  Hooks,
  Roll,
  TokenDocument: documentClasses.Token,
  ui,
});
