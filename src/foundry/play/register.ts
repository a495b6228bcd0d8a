export function registerPlay(): void {}
