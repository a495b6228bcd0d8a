export function registerHost(): void {}
