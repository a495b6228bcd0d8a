import { auditTable } from "../../tables/audit/audit.ts";
import { auditReport } from "../../tables/audit/report.ts";

export const AUDIT_JOBS = {
  auditTable: { run: auditTable },
  auditReport: { run: auditReport },
};
