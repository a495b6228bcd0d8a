export type { Chance } from "./dice/chance.ts";
export { checkChance } from "./dice/check.ts";
export { distribution, type Distribution } from "./dice/distribution.ts";
export type { Refusal } from "./refusal.ts";
export { readCheck, readRoll } from "./systems/registry.ts";
export { auditTable, type Finding } from "./tables/audit/audit.ts";
export type { Design } from "./tables/design/schema.ts";
export {
  drawTable,
  outcomeChances,
  tallyTable,
  toRollTables,
  type TableOptions,
} from "./tables/api.ts";
export { fitTable } from "./tables/fit/fit.ts";
export { journeyOdds } from "./tables/programmes/journey/odds.ts";
export { parseTable } from "./tables/read/parse-table.ts";
export { formatTable, type Format } from "./tables/write/format-table.ts";
export { poolOdds, pushOdds } from "./year-zero/odds.ts";
export type { GameId, Kind, Odds, Pool, RolledDie } from "./year-zero/rules.ts";
