import { registerSettings } from "./settings.ts";

export function registerReadouts(): void {
  registerSettings();
}
