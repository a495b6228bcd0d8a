export const TABLE_JOBS = {};
