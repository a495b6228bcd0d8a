import type { Design } from "../design.ts";

/** Apart from the state itself, which the module does not load at start-up. */
export function hasState({ tension, journey, flower }: Design): boolean {
  return Boolean(tension ?? journey ?? flower);
}
