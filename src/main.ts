import { registerAudit } from "./foundry/audit/register.ts";
import { registerFolderExport } from "./foundry/export-folder.ts";
import { registerHost } from "./foundry/host.ts";
import { postOdds } from "./foundry/odds/answer.ts";
import { openCalculator } from "./foundry/odds/calculator.ts";
import { registerOdds } from "./foundry/odds/register.ts";
import { registerPlay } from "./foundry/play/register.ts";
import { rollTable } from "./foundry/play/roller.ts";
import { registerPools } from "./foundry/pool/register.ts";
import { registerDialogs } from "./foundry/readout/dialogs.ts";
import { registerReadouts } from "./foundry/readout/register.ts";
import { registerSelfCheck } from "./foundry/self-check/register.ts";
import { createTable } from "./foundry/tables/create.ts";
import { openBuilder } from "./foundry/tables/open.ts";
import { registerTables } from "./foundry/tables/register.ts";
import * as library from "./index.ts";
import { registerCheckReader, registerReader } from "./systems/registry.ts";
import { MODULE_ID } from "./tables/native/flags.ts";

const api = Object.freeze({
  ...library,
  registerReader,
  registerCheckReader,
  openBuilder,
  createTable,
  rollTable,
  openCalculator,
  postOdds,
});

Hooks.once("init", () => {
  Object.assign(game.modules.get(MODULE_ID), { api });
  registerHost();
  registerTables();
  registerPlay();
  registerAudit();
  registerFolderExport();
  registerOdds();
  registerPools();
  registerReadouts();
  registerDialogs();
  registerSelfCheck();
});
