import { button } from "../core/html.js";
import { changes } from "../documents/writes.js";

export function renderHotbar() {
  const macros = Object.values(game.user.hotbar).flatMap((id) => game.macros.get(id) ?? []);
  const slots = macros.map((macro) => button(macro.name, () => macro.execute()));
  document.getElementById("hotbar").replaceChildren(...slots);
}

for (const type of ["User", "Macro"]) changes.addEventListener(type, renderHotbar);
