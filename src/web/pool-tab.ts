import { fairChooser } from "../tables/play/dice.ts";
import { poolPanel } from "../ui/pool/panel.ts";
import { mountPanel } from "./mount.ts";

const choose = fairChooser(() => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0);

export async function showPool(root: HTMLElement): Promise<void> {
  await mountPanel(
    root,
    poolPanel((faces) => choose(faces) + 1),
  );
}
