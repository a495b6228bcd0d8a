import type { Design } from "../../tables/design.ts";
import type { Table } from "./family.ts";

interface Others {
  rollTable(table: Table): Promise<unknown>;
  rollDesign(design: Design): Promise<unknown>;
  addToHotbar(table: Table): Promise<unknown>;
  journalLink(table: Table): string;
  openAudit(table: Table): Promise<unknown>;
}

/** Rolling and the audit, found at build time for as long as they may be absent. */
export const { rollTable, rollDesign, addToHotbar, journalLink, openAudit } = Object.assign(
  {},
  ...Object.values(import.meta.glob(["../play/api.ts", "../audit/open.ts"], { eager: true })),
) as Others;
