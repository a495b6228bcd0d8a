export const AUDIT_JOBS = {};
