export function registerOdds(): void {}
