export function registerAudit(): void {}
