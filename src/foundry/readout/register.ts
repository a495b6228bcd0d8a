export function registerReadouts(): void {}
