import { poolPanel } from "../ui/pool/panel.ts";
import { mountPanel } from "./mount.ts";
import { choose } from "./page-dice.ts";

export async function showPool(root: HTMLElement): Promise<void> {
  await mountPanel(
    root,
    poolPanel((faces) => choose(faces) + 1),
  );
}
