import { registerAudit } from "./foundry/audit/register.ts";
import { registerHost } from "./foundry/host.ts";
import { registerOdds } from "./foundry/odds/register.ts";
import { registerPlay } from "./foundry/play/register.ts";
import { registerPools } from "./foundry/pool/register.ts";
import { registerReadouts } from "./foundry/readout/register.ts";
import { registerTables } from "./foundry/tables/register.ts";

Hooks.once("init", () => {
  registerHost();
  registerTables();
  registerPlay();
  registerAudit();
  registerOdds();
  registerPools();
  registerReadouts();
});
