export function registerPools(): void {}
